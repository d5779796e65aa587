// A position in Go code, which leads to the editor if the file is the user's.

import type { Editor } from "../editor/editor.ts"
import type { Place } from "../program/program.ts"
import { h } from "../ui/dom.ts"

export function placeLink(editor: Editor, place: Place & { column?: number }): HTMLElement {
  return editor.has(place.file)
    ? h("button.link.place", { onclick: () => editor.goTo(place) }, placeText(place))
    : h("span.muted.place", { title: place.file }, placeText(place))
}

export function placeText({ file, line }: Place): string {
  return `${file.split("/").slice(-2).join("/")}:${line}`
}
