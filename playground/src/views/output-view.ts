// Shows a program's output as text, in which mentions of the user's lines can be clicked.

import type { Editor } from "../editor/editor.ts"
import { type Chunk, OutputTail, type Tail } from "../run/output.ts"
import { type Child, fill, h, placeholder } from "../ui/dom.ts"

const maxLinks = 200

export class OutputView {
  readonly status = h("span.run-status", { role: "status" })
  readonly element = h("div.scroller.output", { tabindex: 0 })
  private tail = new OutputTail()
  private readonly editor: Editor

  constructor(editor: Editor) {
    this.editor = editor
    this.reset()
  }

  reset(): void {
    this.tail = new OutputTail()
    this.setStatus("")
    fill(this.element, placeholder("Run the program to see its output."))
  }

  setStatus(text: string, tone: "plain" | "busy" | "good" | "bad" = "plain"): void {
    this.status.textContent = text
    this.status.dataset.tone = tone
  }

  /** `how` is as in "on the VM". */
  setExit(code: number, how: string): void {
    this.setStatus(code === 0 ? `Finished ${how}` : `Exit status ${code} ${how}`, code === 0 ? "good" : "bad")
  }

  /** Reports a failure of the playground, as opposed to one of the program. */
  fail(error: unknown): void {
    this.element.append(h("p.error-text", { role: "alert" }, (error as Error).message))
    this.setStatus("Could not run", "bad")
  }

  replace(output: Tail = { chunks: [], dropped: false }): void {
    this.tail = new OutputTail()
    this.append(output)
  }

  append(output: Tail): void {
    this.tail.join(output)
    const { chunks, dropped } = this.tail.read()
    const { element } = this
    const follows = element.scrollHeight - element.scrollTop - element.clientHeight < 30
    const links = { left: maxLinks }
    fill(
      element,
      dropped && h("p.muted", {}, "Earlier output is not shown."),
      h("pre", {}, ...chunks.map((chunk) => h(`span.${chunk.stream}`, {}, ...this.linked(chunk, links)))),
    )
    if (follows) element.scrollTop = element.scrollHeight
  }

  /** Go's stack traces put each position after white space, at the start of a line. */
  private linked({ stream, text }: Chunk, links: { left: number }): Child[] {
    const parts: Child[] = []
    let done = 0
    for (const match of stream === "stderr" ? text.matchAll(/^([\t ]{1,8})([^\s:][^:\n]{0,99}):(\d+)/gm) : []) {
      const [whole, indent, file, line] = match
      if (!this.editor.has(file) || links.left-- <= 0) continue
      const onclick = () => this.editor.goTo({ file, line: Number(line) })
      parts.push(text.slice(done, match.index) + indent, h("button.link", { onclick }, `${file}:${line}`))
      done = match.index + whole.length
    }
    return [...parts, text.slice(done)]
  }
}
