// One message at a time, at the foot of the page.

import { fill, h } from "./dom.ts"
import { iconButton } from "./icons.ts"

export const notices = h("div.notices", { role: "status" })
let timer: number | undefined

export function dismissNotice(): void {
  fill(notices)
}

/** An error, or an offer to undo, stays until it is dismissed. */
export function notify(text: string, { error = false, undo }: { error?: boolean; undo?: () => void } = {}): void {
  const onclick = () => {
    dismissNotice()
    undo?.()
  }
  fill(
    notices,
    h(
      error ? "div.notice.error" : "div.notice",
      {},
      h("span", {}, text),
      undo && h("button.button", { onclick }, "Undo"),
      iconButton("close", "Dismiss", dismissNotice),
    ),
  )
  clearTimeout(timer)
  if (!error && undo === undefined) timer = window.setTimeout(dismissNotice, 10_000)
}
