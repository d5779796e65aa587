// Modal dialogs.

import { type Child, h } from "./dom.ts"
import { iconButton } from "./icons.ts"

export function showDialog(title: string, ...content: Child[]): HTMLDialogElement {
  const dialog: HTMLDialogElement = h(
    "dialog",
    {
      "aria-label": title,
      onclose: () => dialog.remove(),
      // Its children cover it, so only the backdrop is the dialog itself.
      onmousedown: (event: Event) => event.target === dialog && dialog.close(),
    },
    h(
      "header",
      {},
      h("h2", {}, title),
      iconButton("close", "Close", () => dialog.close()),
    ),
    h("div.dialog-body", {}, ...content),
  )
  document.body.append(dialog)
  dialog.showModal()
  return dialog
}

/** Asks until `problemWith` finds nothing to say. Does not call `accept` if the user cancels. */
export function askForName(
  title: string,
  initial: string,
  problemWith: (name: string) => string | undefined,
  accept: (name: string) => void,
): void {
  const input = h("input", { value: initial, "aria-label": "Name", autofocus: true, spellcheck: "false" })
  const message = h("p.error-text", { role: "alert" })
  const onsubmit = (event: Event) => {
    event.preventDefault()
    const name = input.value.trim()
    message.textContent = problemWith(name) ?? ""
    if (message.textContent !== "") return
    dialog.close()
    accept(name)
  }
  const dialog = showDialog(title, h("form.row", { onsubmit }, input, h("button.button.primary", {}, "OK")), message)
  input.setSelectionRange(0, initial.replace(/\.\w+$/, "").length)
}
