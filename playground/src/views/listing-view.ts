// Read-only generated text, whose lines know the Go lines that they came from.

import { EditorState, type Extension } from "@codemirror/state"
import { EditorView } from "@codemirror/view"
import type { GoLine } from "../compiler/messages.ts"
import { codeLook, scrollToLine, selectedLines } from "../editor/look.ts"
import { counterpartMarks, markCounterpart } from "../editor/marks.ts"
import { type Child, h } from "../ui/dom.ts"

export interface Text {
  text: string
  origins: (GoLine | null)[]
}

export class ListingView {
  readonly element: HTMLElement
  /** Gets the Go lines of what the user has selected here. */
  onSelect = (_origins: GoLine[]) => {}
  private origins: (GoLine | null)[] = []
  private readonly view: EditorView
  private readonly note = h("div.listing-note", { hidden: true })

  constructor(label: string, look: Extension, ...controls: Child[]) {
    this.view = new EditorView({
      extensions: [
        codeLook(label),
        look,
        counterpartMarks.field,
        EditorState.readOnly.of(true),
        EditorView.contentAttributes.of({ inputmode: "none" }),
        EditorView.updateListener.of(({ selectionSet, state }) => {
          if (!selectionSet) return
          const [first, last] = selectedLines(state)
          const origins = this.origins.slice(first - 1, last).filter((origin) => origin !== null)
          const keys = new Set(origins.map(({ file, line }) => `${file}:${line}`))
          this.onSelect(origins)
          this.mark(({ file, line }) => keys.has(`${file}:${line}`))
        }),
      ],
    })
    this.element = h("div.listing", {}, h("div.toolbar", {}, ...controls), this.note, this.view.dom)
  }

  show({ text, origins }: Text): void {
    this.origins = origins
    this.setStale(undefined)
    const { doc } = this.view.state
    if (text === doc.toString()) return
    const { scrollTop } = this.view.scrollDOM
    this.view.dispatch({ changes: { from: 0, to: doc.length, insert: text } })
    this.view.scrollDOM.scrollTop = scrollTop
  }

  /** Dims the text, which no longer matches the program, and says why. */
  setStale(reason: Child): void {
    if (reason) this.origins = []
    this.note.hidden = !reason
    this.note.replaceChildren(reason || "")
    this.element.classList.toggle("stale", Boolean(reason))
  }

  /** Highlights what some lines of Go became, and scrolls to it. */
  showCounterpart(file: string, [first, last]: [number, number]): void {
    const lines = this.mark((origin) => origin.file === file && origin.line >= first && origin.line <= last)
    if (lines.length > 0) scrollToLine(this.view, lines[0])
  }

  private mark(matches: (origin: GoLine) => boolean): number[] {
    const lines = this.origins.flatMap((origin, i) => (origin !== null && matches(origin) ? i + 1 : []))
    this.view.dispatch({ effects: markCounterpart(lines) })
    return lines
  }
}
