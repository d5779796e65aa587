// Shows a program's link, and copies it.

import { LinkError, toFragment } from "../program/link.ts"
import type { Program } from "../program/program.ts"
import { showDialog } from "./dialog.ts"
import { h } from "./dom.ts"
import { notify } from "./notices.ts"

export async function showShareDialog(program: Program): Promise<void> {
  let link: string
  try {
    link = new URL(await toFragment(program), location.href).href
  } catch (error) {
    if (!(error instanceof LinkError)) throw error
    return notify(error.message, { error: true })
  }
  const input = h("input", { value: link, readonly: true, "aria-label": "Link", onfocus: () => input.select() })
  const note = h("p.muted", { role: "status" }, "The link holds the whole program. Nothing is uploaded.")
  const onclick = async () => {
    try {
      await navigator.clipboard.writeText(link)
      note.textContent = "Copied."
    } catch {
      input.focus()
      note.textContent = "The browser did not allow copying. The link is selected, so you can copy it yourself."
    }
  }
  const copy = h("button.button.primary", { autofocus: true, onclick }, "Copy")
  showDialog("Share this program", h("div.row", {}, input, copy), note)
}
