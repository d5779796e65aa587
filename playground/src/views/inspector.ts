// The pane beside the editor. As the program changes, it compiles what its open tab shows, and so finds errors.

import { EditorView, lineNumbers } from "@codemirror/view"
import { type CompilerClient, toFiles } from "../compiler/client.ts"
import type { Files, GoLine, Listing, Result } from "../compiler/messages.ts"
import type { Editor } from "../editor/editor.ts"
import { choice, h, setOptions } from "../ui/dom.ts"
import { button } from "../ui/icons.ts"
import { TabbedPanels } from "../ui/tabs.ts"
import { GeneratedFiles } from "./generated-files.ts"
import { ListingView } from "./listing-view.ts"
import type { ProblemsView } from "./problems-view.ts"
import { DownloadProgress } from "./progress.ts"
import { bytecodeSyntax, gsirSyntax, reportSyntax, typeScriptSyntax } from "./syntax.ts"

type Tab = "TypeScript" | "GSIR" | "Bytecode" | "Async" | "Debugger"

const typingPause = 200
/** After this long, a compile of an older text is not worth waiting for. */
const patience = 10_000

export class Inspector {
  readonly element: HTMLElement
  readonly tabs: TabbedPanels<Tab>
  /** Gets the Go lines that match the selection in a listing. */
  onCounterpart = (_lines: GoLine[]) => {}

  private readonly compiler: CompilerClient
  private readonly editor: Editor
  private readonly problems: ProblemsView
  private readonly listings: Record<Exclude<Tab, "Debugger">, ListingView>
  private readonly file = choice("Generated file", [], () => this.showFile())
  private readonly pass = choice("Pass", [["", "lowering"]], () => this.refresh())
  private readonly passSummary = h("span.muted.clipped")
  private readonly progress = new DownloadProgress()
  private generated: GeneratedFiles | undefined
  /** Counts changes, so that the result for an older program or tab is dropped. */
  private version = 0
  private compilingSince: number | undefined
  private timer: number | undefined

  constructor(compiler: CompilerClient, editor: Editor, problems: ProblemsView, debuggerPanel: HTMLElement) {
    this.compiler = compiler
    this.editor = editor
    this.problems = problems
    const hint = (text: string) => h("span.muted.clipped", {}, text)
    this.listings = {
      TypeScript: new ListingView("TypeScript", [typeScriptSyntax, lineNumbers()], h("label", {}, "File", this.file)),
      GSIR: new ListingView("GSIR", gsirSyntax, h("label", {}, "After", this.pass), this.passSummary),
      Bytecode: new ListingView("Bytecode", bytecodeSyntax, hint("The instructions that the VM runs")),
      Async: new ListingView(
        "Async report",
        [reportSyntax, EditorView.lineWrapping],
        hint("Which functions become async, and why"),
      ),
    }
    const { TypeScript, GSIR, Bytecode, Async } = this.listings
    this.tabs = new TabbedPanels("Views", {
      TypeScript: TypeScript.element,
      GSIR: GSIR.element,
      Bytecode: Bytecode.element,
      Async: Async.element,
      Debugger: debuggerPanel,
    })
    this.tabs.onSelect = () => this.refresh()
    for (const listing of Object.values(this.listings)) listing.onSelect = (lines) => this.onCounterpart(lines)
    const bar = h("div.bar", {}, this.tabs.list.element)
    this.element = h(
      "section.pane.inspector",
      { "aria-label": "Inspector" },
      bar,
      this.progress.element,
      this.tabs.body,
    )
    compiler.onProgress = (loaded, total) => this.progress.show(loaded, total)
  }

  /** Forgets the previous program. */
  reset(): void {
    this.generated = undefined
    setOptions(this.file, [])
    for (const listing of Object.values(this.listings)) {
      listing.show({ text: "", origins: [] })
      listing.setStale("Compiling…")
    }
    this.refresh()
  }

  refreshAfterTyping(): void {
    this.version++
    this.element.ariaBusy = "true"
    clearTimeout(this.timer)
    this.timer = window.setTimeout(() => this.refresh(), typingPause)
  }

  /** Highlights what the editor's selection became. */
  followEditor(): void {
    const { file, lines } = this.editor.selection()
    const path = this.generated?.pathOf(file)
    if (path !== undefined && path !== this.file.value) {
      this.file.value = path
      this.showFile()
    }
    this.listing()?.showCounterpart(file, lines)
  }

  private listing(): ListingView | undefined {
    return this.tabs.selected === "Debugger" ? undefined : this.listings[this.tabs.selected]
  }

  private showFile(): void {
    if (this.generated !== undefined) this.listings.TypeScript.show(this.generated.read(this.file.value))
  }

  private async refresh(): Promise<void> {
    const version = ++this.version
    if (this.compilingSince !== undefined) {
      if (performance.now() - this.compilingSince > patience) this.compiler.replaceIfStuck()
      return
    }
    this.compilingSince = performance.now()
    this.element.ariaBusy = "true"
    let show: () => void
    try {
      show = await this.compile(toFiles(this.editor.files()))
    } catch (error) {
      const retry = button("restart", "Try again", () => this.refresh())
      show = () => this.listing()?.setStale(h("div.row.spread", { role: "alert" }, (error as Error).message, retry))
    }
    this.compilingSince = undefined
    if (version !== this.version) return this.refresh()
    this.element.ariaBusy = "false"
    this.progress.element.hidden = true
    show()
  }

  /** Gives the function that shows the result. */
  private async compile(files: Files): Promise<() => void> {
    const showing = (result: Result, show: () => void) => () => {
      this.problems.show(result.diagnostics)
      if (result.ok) {
        show()
        this.followEditor()
      } else {
        this.generated = undefined
        this.listing()?.setStale("The program has errors. This view follows when they are fixed.")
      }
    }
    const listed = (listing: Listing) => showing(listing, () => this.listing()?.show(listing))

    switch (this.tabs.selected) {
      case "TypeScript": {
        const result = await this.compiler.call("compile", files, { trimpath: false })
        return showing(result, () => {
          this.generated = new GeneratedFiles(result.files, Object.keys(files))
          const paths = this.generated.list()
          setOptions(
            this.file,
            paths.map((path) => [path, path.replace("@goscript/", "")]),
          )
          this.showFile()
        })
      }
      case "GSIR": {
        const passes = await this.compiler.call("passes")
        setOptions(this.pass, [["", "lowering"], ...passes.map(({ name }): [string, string] => [name, name])])
        const pass = passes.find(({ name }) => name === this.pass.value)
        this.passSummary.textContent = this.passSummary.title = pass?.summary ?? "The program before any pass"
        return listed(await this.compiler.call("gsir", files, { after: pass?.name }))
      }
      case "Bytecode":
        return listed(await this.compiler.call("bytecode", files))
      case "Async":
        return listed(await this.compiler.call("asyncReport", files))
      case "Debugger":
        return showing(await this.compiler.call("check", files), () => {})
    }
  }
}
