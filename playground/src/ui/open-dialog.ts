// The list of examples and of the user's own programs.

import { type Draft, deleteDraft, listDrafts } from "../program/drafts.ts"
import { emptyProgram, examples } from "../program/examples.ts"
import type { Program } from "../program/program.ts"
import type { Workspace } from "../program/workspace.ts"
import { showDialog } from "./dialog.ts"
import { h, placeholder } from "./dom.ts"
import { count } from "./format.ts"
import { button, iconButton } from "./icons.ts"

export function showOpenDialog(workspace: Workspace): void {
  const open = (program: Program) => {
    dialog.close()
    workspace.open(program)
  }
  const entry = (program: Program, detail: string) =>
    h("button.entry", { onclick: () => open(program) }, h("strong", {}, program.title), h("span", {}, detail))

  const draftRow = (draft: Draft) => {
    const saved = new Date(draft.saved).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" })
    const lines = draft.files.reduce((sum, file) => sum + file.text.trimEnd().split("\n").length, 0)
    const remove = iconButton("remove", `Delete ${draft.title}`, () => {
      if (!confirm(`Delete “${draft.title}” from this browser?`)) return
      deleteDraft(draft.id)
      row.remove()
    })
    const isOpen = draft.id === workspace.draft?.id
    const row = h(
      "li",
      {},
      entry(draft, `${saved} · ${count(lines, "line")}`),
      isOpen ? h("span.badge", {}, "open") : remove,
    )
    return row
  }

  const drafts = listDrafts()
  const dialog = showDialog(
    "Open a program",
    h("h3", {}, "Examples"),
    h("ul.entries.examples", {}, ...examples.map((example) => h("li", {}, entry(example, example.summary)))),
    h(
      "div.row.spread",
      {},
      h("h3", {}, "Your programs"),
      button("add", "New program", () => open(emptyProgram)),
    ),
    drafts.length === 0
      ? placeholder("Whatever you edit is kept here, in this browser.")
      : h("ul.entries.drafts", {}, ...drafts.map(draftRow)),
  )
  dialog.classList.add("wide")
  dialog.querySelector<HTMLElement>(".entry")!.focus()
}
