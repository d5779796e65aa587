// Coloured lines, with a label at the end if they need one.

import { StateEffect, StateField } from "@codemirror/state"
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view"

export interface Mark {
  line: number
  kind: "counterpart" | "current" | "caller" | "fault"
  label?: string
}

/** `set` replaces the layer's marks. An edit clears them, since they describe the text as it was. */
function markLayer() {
  const set = StateEffect.define<Mark[]>()
  const field = StateField.define<DecorationSet>({
    create: () => Decoration.none,
    update(old, { effects, docChanged, newDoc }) {
      const wanted = effects.find((effect) => effect.is(set))?.value as Mark[] | undefined
      if (wanted === undefined) return docChanged ? Decoration.none : old
      const ranges = wanted
        .filter(({ line }) => line >= 1 && line <= newDoc.lines)
        .map(({ line, kind, label }) => {
          const attributes = label === undefined ? undefined : { "data-label": label }
          return Decoration.line({ class: `line-${kind}`, attributes }).range(newDoc.line(line).from)
        })
      return Decoration.set(ranges, true)
    },
    provide: (field) => EditorView.decorations.from(field),
  })
  return { set, field }
}

export const runMarks = markLayer()
export const counterpartMarks = markLayer()

export function markCounterpart(lines: number[]): StateEffect<Mark[]> {
  return counterpartMarks.set.of([...new Set(lines)].map((line) => ({ line, kind: "counterpart" })))
}
