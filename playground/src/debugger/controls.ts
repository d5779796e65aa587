// The debugger's buttons and its slider.

import { h } from "../ui/dom.ts"
import { type IconName, iconButton } from "../ui/icons.ts"
import { addShortcut } from "../ui/shortcuts.ts"
import type { Motion, Status } from "./protocol.ts"

export interface Actions {
  move(direction: "forward" | "back", motion: Motion): void
  seek(position: number): void
  pause(): void
}

const moves: [IconName, string, "forward" | "back", Motion, keys?: string][] = [
  ["reverse", "Continue backwards", "back", "continue", "Shift+F8"],
  ["backOver", "Step back over calls", "back", "over"],
  ["back", "Step back", "back", "into", "Shift+F10"],
  ["over", "Step over", "forward", "over", "F10"],
  ["into", "Step into", "forward", "into", "F11"],
  ["out", "Step out", "forward", "out", "Shift+F11"],
  ["resume", "Continue", "forward", "continue", "F8"],
  ["switch", "To the next goroutine", "forward", "switch"],
  ["collect", "To the next collection", "forward", "collection"],
]

export class Controls {
  readonly element: HTMLElement
  private readonly buttons: [HTMLButtonElement, "forward" | "back" | "pause"][] = []
  private readonly slider = h("input", { type: "range", min: 0, "aria-label": "Position in the run" })
  private readonly position = h("span.muted.position")

  constructor(actions: Actions) {
    // A button that is `disabled` would lose the keyboard's focus with each step.
    const add = (name: IconName, label: string, kind: "forward" | "back" | "pause", act: () => void, keys?: string) => {
      const button = iconButton(name, label, () => button.ariaDisabled === "true" || act(), keys)
      this.buttons.push([button, kind])
      if (keys !== undefined)
        addShortcut(
          keys,
          label,
          () => button.click(),
          () => !this.element.hidden,
        )
    }
    for (const [name, label, direction, motion, keys] of moves) {
      add(name, label, direction, () => actions.move(direction, motion), keys)
    }
    add("pause", "Pause", "pause", actions.pause)
    this.slider.oninput = () => actions.seek(this.slider.valueAsNumber)
    const buttons = h("div.buttons", {}, ...this.buttons.map(([button]) => button))
    this.element = h(
      "div.toolbar.controls",
      { role: "group", "aria-label": "Stepping" },
      buttons,
      this.slider,
      this.position,
    )
  }

  show({ position, furthest, reason }: Status, running: boolean): void {
    const allowed = { forward: !running && reason !== "exit", back: !running && position > 0, pause: running }
    for (const [button, kind] of this.buttons) button.ariaDisabled = String(!allowed[kind])
    this.slider.max = String(furthest)
    if (!this.slider.matches(":active")) this.slider.value = String(position)
    this.slider.disabled = running
    this.position.textContent = position.toLocaleString("en")
    this.position.title = `${position} instructions have run, of the ${furthest} seen so far`
  }
}
