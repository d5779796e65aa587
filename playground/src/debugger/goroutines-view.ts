// The goroutines, with the stack of the chosen one.

import { fill, h, placeholder } from "../ui/dom.ts"
import { placeText } from "../views/place-link.ts"
import { andMore, card, goroutineChip } from "./parts.ts"
import type { Frame, Goroutine, Result } from "./protocol.ts"

export interface Focus {
  goroutine: number
  frame: number
}

export class GoroutinesView {
  private readonly body = h("div.card-body")
  readonly element = card("Goroutines", this.body)
  /** Without a frame, it means the innermost one of the user's code. */
  onChoose = (_goroutine: number, _frame?: number) => {}

  show({ goroutines, total }: Result<"goroutines">, stack: Result<"frames">, focus: Focus | undefined): void {
    const hadFocus = this.body.contains(document.activeElement)
    const items = goroutines.map((goroutine) => {
      const chosen = goroutine.id === focus?.goroutine
      const frames = chosen ? stack.frames.map((frame) => this.frameRow(frame, focus)) : []
      return h("li", {}, this.goroutineRow(goroutine, chosen), ...frames, chosen && andMore(frames.length, stack.total))
    })
    const list = h("ul", {}, ...items)
    fill(this.body, total === 0 ? placeholder("No goroutine is left.") : list, andMore(items.length, total))
    if (hadFocus) [...list.querySelectorAll<HTMLElement>("[aria-current=true]")].at(-1)?.focus()
  }

  private goroutineRow({ id, state, reason, location, function: name }: Goroutine, chosen: boolean): HTMLElement {
    return h(
      "button.list-row.goroutine",
      { "aria-current": String(chosen), onclick: () => this.onChoose(id) },
      goroutineChip(id, state),
      h("code.clipped", { title: `Started in ${name}` }, location ? placeText(location) : name),
      h(`span.state.${state}`, {}, reason ?? state),
    )
  }

  private frameRow({ index, library, location, function: name }: Frame, focus: Focus): HTMLElement {
    return h(
      library ? "button.list-row.frame.muted" : "button.list-row.frame",
      { "aria-current": String(index === focus.frame), onclick: () => this.onChoose(focus.goroutine, index) },
      h("code.clipped", { title: name }, name),
      h("span.muted.place", {}, location && placeText(location)),
    )
  }
}
