// Decides which program is open, and keeps its edits. An example or a link becomes a draft at its first edit.

import { notify } from "../ui/notices.ts"
import { type Draft, listDrafts, loadDraft, saveDraft } from "./drafts.ts"
import { type Example, examples } from "./examples.ts"
import { fromFragment, isProgramFragment, LinkError } from "./link.ts"
import type { Program } from "./program.ts"
import { setting } from "./settings.ts"

/** The id of the draft or example that a reload opens. */
const lastOpened = setting("open", "tab")

export class Workspace {
  draft: Draft | undefined
  /** Whether there are edits that storage refused. */
  private unsaved = false
  private readonly show: (program: Program) => void

  constructor(show: (program: Program) => void) {
    this.show = show
    addEventListener("hashchange", () => this.openLink())
    addEventListener("beforeunload", (event) => {
      if (this.unsaved) event.preventDefault()
    })
  }

  async start(): Promise<void> {
    if (await this.openLink()) return
    const id = lastOpened.get() ?? ""
    const program = examples.find((example) => example.id === id) ?? loadDraft(id) ?? listDrafts()[0] ?? examples[0]
    this.replace(program)
  }

  open(program: Program | Example | Draft): void {
    if (!this.mayLeave()) return
    forgetLink()
    this.replace(program)
  }

  save(program: Program): void {
    try {
      const base = this.draft
      this.draft = saveDraft(program, base)
      this.unsaved = false
      lastOpened.set(this.draft.id)
      forgetLink()
      if (base !== undefined && base.id !== this.draft.id && loadDraft(base.id) !== undefined) {
        notify("Another tab changed this program, so your edits here are kept as a copy. Both are under Open.")
      }
    } catch {
      if (!this.unsaved) {
        notify("Your edits are not saved: the browser's storage is full or turned off. Use Share to keep them.", {
          error: true,
        })
      }
      this.unsaved = true
    }
  }

  private async openLink(): Promise<boolean> {
    if (!isProgramFragment(location.hash)) return false
    try {
      const program = await fromFragment(location.hash)
      if (!this.mayLeave()) return false
      this.replace(program)
      notify("This is a shared program. It runs only when you ask. Your own programs are under Open.")
      return true
    } catch (error) {
      if (!(error instanceof LinkError)) throw error
      notify(error.message, { error: true })
      return false
    }
  }

  private replace(program: Program | Example | Draft): void {
    this.draft = "revision" in program ? program : undefined
    this.unsaved = false
    if ("id" in program) lastOpened.set(program.id)
    this.show(program)
  }

  private mayLeave(): boolean {
    return !this.unsaved || confirm("Your edits could not be saved. Open the other program and lose them?")
  }
}

/** Otherwise a reload would bring the link's program back. */
function forgetLink(): void {
  if (location.hash !== "") history.replaceState(null, "", location.pathname + location.search)
}
