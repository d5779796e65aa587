// The gutter of breakpoints, which follow their lines through edits.

import { type EditorState, type Extension, RangeSet, StateEffect, StateField } from "@codemirror/state"
import { type BlockInfo, type EditorView, GutterMarker, gutter, keymap, lineNumbers } from "@codemirror/view"
import { h } from "../ui/dom.ts"

export const setBreakpoints = StateEffect.define<number[]>()

const dot = new (class extends GutterMarker {
  toDOM = () => h("div.breakpoint")
})()

/** The offset of the first token of each line, which moves down with it when a line break is typed before it. */
const offsets = StateField.define<number[]>({
  create: () => [],
  update(old, { effects, changes, newDoc }) {
    const lines = effects.find((effect) => effect.is(setBreakpoints))?.value as number[] | undefined
    if (lines === undefined) return old.map((offset) => changes.mapPos(offset, 1))
    return lines.map((number) => newDoc.line(number)).map(({ from, text }) => from + text.search(/\S|$/))
  },
})

export function breakpointLines(state: EditorState): number[] {
  return [...new Set(state.field(offsets).map((offset) => state.doc.lineAt(offset).number))].sort((a, b) => a - b)
}

export function breakpoints(onToggle: () => void): Extension {
  const toggle = (view: EditorView, offset: number) => {
    const lines = new Set(breakpointLines(view.state))
    const line = view.state.doc.lineAt(offset).number
    if (!lines.delete(line)) lines.add(line)
    view.dispatch({ effects: setBreakpoints.of([...lines]) })
    onToggle()
    return true
  }
  const domEventHandlers = { mousedown: (view: EditorView, line: BlockInfo) => toggle(view, line.from) }
  return [
    offsets,
    gutter({
      class: "breakpoint-gutter",
      markers: ({ state }) => RangeSet.of(breakpointLines(state).map((line) => dot.range(state.doc.line(line).from))),
      renderEmptyElements: true,
      domEventHandlers,
    }),
    lineNumbers({ domEventHandlers }),
    keymap.of([{ key: "F9", run: (view) => toggle(view, view.state.selection.main.head) }]),
  ]
}
