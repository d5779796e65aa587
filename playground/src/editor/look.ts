// What the editor and the read-only listings share. The colours are in ../styles/code.css.

import { defaultKeymap } from "@codemirror/commands"
import { syntaxHighlighting } from "@codemirror/language"
import { searchKeymap } from "@codemirror/search"
import { EditorState, type Extension } from "@codemirror/state"
import { drawSelection, EditorView, highlightSpecialChars, keymap } from "@codemirror/view"
import { tagHighlighter, tags } from "@lezer/highlight"

const highlighter = tagHighlighter([
  { tag: tags.keyword, class: "syntax-keyword" },
  { tag: [tags.string, tags.character], class: "syntax-string" },
  { tag: [tags.number, tags.bool, tags.null, tags.atom], class: "syntax-constant" },
  { tag: [tags.comment, tags.meta], class: "syntax-comment" },
  { tag: [tags.typeName, tags.className], class: "syntax-type" },
  { tag: [tags.function(tags.variableName), tags.function(tags.propertyName)], class: "syntax-function" },
])

export function codeLook(label: string): Extension {
  return [
    highlightSpecialChars(),
    drawSelection(),
    syntaxHighlighting(highlighter),
    EditorState.tabSize.of(4),
    EditorView.contentAttributes.of({ "aria-label": label }),
    keymap.of([...defaultKeymap, ...searchKeymap]),
  ]
}

/** The first and last lines of the selection. */
export function selectedLines({ doc, selection }: EditorState): [number, number] {
  const { from, to } = selection.main
  return [doc.lineAt(from).number, doc.lineAt(Math.max(from, to - 1)).number]
}

/** Scrolls the view, but never the page around it. */
export function scrollToLine(view: EditorView, line: number): void {
  view.requestMeasure({
    read: ({ state: { doc } }) => view.lineBlockAt(doc.line(Math.min(Math.max(line, 1), doc.lines)).from),
    write({ top, bottom }, { scrollDOM }) {
      const { scrollTop, clientHeight } = scrollDOM
      if (top < scrollTop || bottom + 24 > scrollTop + clientHeight) scrollDOM.scrollTop = top - clientHeight / 3
    },
  })
}
