// What a user does with the page, and reads from it.

import type { BrowserContext, Locator, Page } from "playwright-core"

export class Playground {
  readonly page: Page
  readonly source: Locator
  readonly status: Locator

  static async open(context: BrowserContext, url: string): Promise<Playground> {
    const playground = new Playground(await context.newPage())
    await playground.page.goto(url)
    await playground.source.waitFor()
    return playground
  }

  private constructor(page: Page) {
    this.page = page
    this.source = page.getByLabel("Go source")
    this.status = page.locator(".run-status")
  }

  press(button: string): Promise<void> {
    return this.page.getByRole("button", { name: button, exact: true }).click()
  }

  async tab(name: string): Promise<void> {
    await this.page.getByRole("tab", { name }).click()
    await this.settle()
  }

  /** Waits until the compiler and the debugger have shown their results. */
  settle(): Promise<void> {
    return this.page.locator("[aria-busy=true]").first().waitFor({ state: "detached" })
  }

  /** Replaces the text of the open file. */
  async write(text: string): Promise<void> {
    await this.source.press("ControlOrMeta+a")
    await this.page.keyboard.insertText(text)
  }

  async text(): Promise<string> {
    return (await this.source.locator(".cm-line").allTextContents()).join("\n")
  }

  async open(title: string): Promise<void> {
    await this.press("Open")
    await this.page.locator(".entry", { hasText: title }).first().click()
  }

  async addFile(name: string): Promise<void> {
    await this.press("Add a file")
    await this.page.getByLabel("Name", { exact: true }).fill(name)
    await this.press("OK")
  }

  async start(engine: "TypeScript" | "VM"): Promise<void> {
    await this.page.getByRole("radio", { name: engine }).check()
    await this.press("Run")
  }

  /** Gives the output once the program has ended. */
  async run(engine: "TypeScript" | "VM"): Promise<string> {
    await this.start(engine)
    await this.page.locator(".run-status:is([data-tone=good], [data-tone=bad])").waitFor()
    return this.output()
  }

  async output(): Promise<string> {
    return (await this.page.locator(".output pre").allTextContents()).join("")
  }

  async step(button: string): Promise<void> {
    await this.press(button)
    await this.settle()
  }

  toggleBreakpoint(line: number): Promise<void> {
    return this.page.locator(".editor .cm-lineNumbers").getByText(String(line), { exact: true }).last().click()
  }

  /** The text of the lines that have a kind of mark. */
  async marked(kind: string, within = this.source): Promise<string[]> {
    return (await within.locator(`.line-${kind}`).allTextContents()).map((line) => line.trim())
  }

  card(title: string): Locator {
    return this.page.getByRole("region", { name: title, exact: true })
  }

  variable(name: string): Promise<string | null> {
    const row = this.card("Variables").locator(".variable", { has: this.page.locator(`.name:text-is("${name}")`) })
    return row.locator(".value").textContent()
  }

  async shareLink(): Promise<string> {
    await this.press("Share")
    const link = await this.page.getByLabel("Link").inputValue()
    await this.press("Close")
    return link
  }

  async notice(): Promise<string> {
    return (await this.page.locator(".notice").textContent()) ?? ""
  }
}

/** A main package, whose `body` starts at line 6. */
export function program(imports: string[], body: string): string {
  return `package main\n\nimport (${imports.map((name) => `"${name}"`).join("; ")})\n\nfunc main() {\n${body}\n}\n`
}
