// The variables of a frame and of the user's packages, as a tree that stays open from step to step.

import { type Child, fill, h, placeholder } from "../ui/dom.ts"
import { andMore, card } from "./parts.ts"
import type { Value } from "./protocol.ts"
import type { Session } from "./session.ts"

export class VariablesView {
  private readonly body = h("div.card-body.variables")
  private readonly scope = h("code.muted.clipped")
  readonly element = card("Variables", this.body, this.scope)
  /** The paths of the values that are open. */
  private readonly opened = new Set<string>()

  async show(session: Session, scope: string, locals: Value[], globals: Value[]): Promise<void> {
    const localRows = await this.rows(session, locals, scope)
    const globalRows = await this.rows(session, globals, "")
    this.scope.textContent = scope
    fill(
      this.body,
      ...localRows,
      locals.length === 0 && placeholder("No local variables."),
      globals.length > 0 && h("h4", {}, "Package"),
      ...globalRows,
    )
  }

  private rows(session: Session, values: Value[], parent: string): Promise<HTMLElement[]> {
    return Promise.all(values.map((value) => this.row(session, value, `${parent}\n${value.name}`)))
  }

  private async row(session: Session, { name, type, text, ref }: Value, path: string): Promise<HTMLElement> {
    const line = [
      h("span.name", { title: `${name} ${type}` }, name),
      h("span.value", { title: text }, text),
      !text.includes(type.replace(/^\*/, "&")) && h("span.type", { title: type }, type),
    ]
    if (ref === undefined) return h("div.variable", {}, ...line)

    const children = h("div.children")
    const load = async () => {
      let rows: Child[]
      try {
        const { variables, total } = await session.request("expand", { ref })
        rows = [...(await this.rows(session, variables, path)), andMore(variables.length, total)]
      } catch (error) {
        rows = [placeholder((error as Error).message)]
      }
      fill(children, ...rows)
    }
    const ontoggle = () => {
      if (details.open === this.opened.has(path)) return
      if (!this.opened.delete(path)) this.opened.add(path)
      if (details.open) load()
    }
    const open = this.opened.has(path)
    const details = h("details", { open, ontoggle }, h("summary.variable", {}, ...line), children)
    if (open) await load()
    return details
  }
}
