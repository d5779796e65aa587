// A divider between two panes, moved by dragging or by the arrow keys.

import { setting } from "../program/settings.ts"
import { h } from "./dom.ts"

/** Sets the CSS variable `--NAME` to the first pane's share of the divider's parent. */
export function splitter(name: string, orientation: "vertical" | "horizontal", initial: number): HTMLElement {
  const stored = setting(name, "browser")
  let share = Number(stored.get()) || initial
  const resize = (percent: number) => {
    share = Math.min(85, Math.max(15, percent))
    element.ariaValueNow = share.toFixed()
    document.documentElement.style.setProperty(`--${name}`, `${share}%`)
    stored.set(String(share))
  }
  const element = h(`div.splitter.${orientation}`, {
    role: "separator",
    tabindex: 0,
    "aria-label": "Resize the panes",
    "aria-orientation": orientation,
    onpointerdown(event: PointerEvent) {
      event.preventDefault()
      element.setPointerCapture(event.pointerId)
    },
    onpointermove({ pointerId, x, y }: PointerEvent) {
      if (!element.hasPointerCapture(pointerId)) return
      const box = element.parentElement!.getBoundingClientRect()
      resize(100 * (orientation === "vertical" ? (x - box.x) / box.width : (y - box.y) / box.height))
    },
    onkeydown({ key }: KeyboardEvent) {
      resize(share + ({ ArrowLeft: -2, ArrowUp: -2, ArrowRight: 2, ArrowDown: 2 }[key] ?? 0))
    },
  })
  resize(share)
  return element
}
