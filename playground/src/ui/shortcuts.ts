// Keys that work anywhere on the page, and the dialog that lists them.

import { showDialog } from "./dialog.ts"
import { h } from "./dom.ts"

export const modifier = /Mac|iPhone|iPad/.test(navigator.platform) ? "⌘" : "Ctrl"

/** Keys that the editor handles itself. */
const editorKeys = [
  ["F9", "Set or clear a breakpoint"],
  [`${modifier}+F`, "Find and replace"],
  [`${modifier}+/`, "Comment lines out or in"],
  ["Esc, Tab", "Leave the editor"],
]

const shortcuts = new Map<string, { label: string; action(): void; applies(): boolean }>()

/** `keys` is written as in "Ctrl+Shift+Enter". While it does not apply, the browser gets the key. */
export function addShortcut(keys: string, label: string, action: () => void, applies = () => true): void {
  shortcuts.set(keys, { label, action, applies })
}

addEventListener(
  "keydown",
  (event) => {
    const held = [(event.ctrlKey || event.metaKey) && modifier, event.altKey && "Alt", event.shiftKey && "Shift"]
    const key = event.key?.length === 1 ? event.key.toUpperCase() : event.key
    const shortcut = shortcuts.get([...held, key].filter(Boolean).join("+"))
    if (!shortcut?.applies() || document.querySelector("dialog") !== null) return
    event.preventDefault()
    event.stopPropagation()
    shortcut.action()
  },
  { capture: true },
)

export function showHelpDialog(): void {
  const rows = [...[...shortcuts].map(([keys, { label }]) => [keys, label]), ...editorKeys]
  showDialog(
    "Help",
    h("p", {}, "The compiler and its virtual machine run in this page. Your programs stay in this browser."),
    h("dl.keys", {}, ...rows.flatMap(([keys, label]) => [h("dt", {}, label), h("dd", {}, h("kbd", {}, keys))])),
  )
}
