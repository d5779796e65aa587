// The compiler's errors and warnings as a list.

import type { Diagnostic, Result } from "../compiler/messages.ts"
import type { Editor } from "../editor/editor.ts"
import { fill, h, placeholder } from "../ui/dom.ts"
import { count } from "../ui/format.ts"
import { placeLink } from "./place-link.ts"

const maxShown = 200

export class ProblemsView {
  readonly element = h("div.scroller", { tabindex: 0 })
  /** Sits in the tab bar, so that problems are noticed from the other tab. */
  readonly summary = h("button.badge.bad", { hidden: true })
  private readonly editor: Editor
  private edits = 0
  /** An engine may refuse what the open view accepts, so a run's errors stay until the program changes. */
  private runFailed = false

  constructor(editor: Editor) {
    this.editor = editor
  }

  /** Gives the function that shows the result of a run's compile, unless the program has changed by then. */
  awaitRun(): (result: Result) => void {
    const { edits } = this
    return ({ ok, diagnostics }) => {
      if (edits !== this.edits) return
      this.runFailed = false
      this.show(diagnostics)
      this.runFailed = !ok
    }
  }

  programChanged(): void {
    this.edits++
    this.runFailed = false
  }

  show(diagnostics: Diagnostic[]): void {
    if (this.runFailed) return
    const shown = diagnostics.slice(0, maxShown)
    this.editor.setDiagnostics(shown)
    this.summary.hidden = shown.length === 0
    this.summary.textContent = count(diagnostics.length, "problem")
    const list = h("ul.problems", {}, ...shown.map((diagnostic) => this.item(diagnostic)))
    fill(this.element, shown.length === 0 ? placeholder("No problems.") : list)
  }

  private item({ severity, message, file, line, column, notes = [] }: Diagnostic): HTMLElement {
    return h(
      `li.${severity}`,
      {},
      file !== undefined && line !== undefined && placeLink(this.editor, { file, line, column }),
      h("span", {}, message),
      notes.length > 0 && h("ul", {}, ...notes.map((note) => this.item(note))),
    )
  }
}
