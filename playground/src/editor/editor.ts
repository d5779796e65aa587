// The Go editor: a tab for each file, each with its own text, history and breakpoints.

import { history, historyKeymap, indentWithTab } from "@codemirror/commands"
import { goLanguage } from "@codemirror/lang-go"
import { bracketMatching, indentOnInput, indentUnit } from "@codemirror/language"
import { setDiagnostics } from "@codemirror/lint"
import { Compartment, EditorState, type Text, type TransactionSpec } from "@codemirror/state"
import { EditorView, highlightActiveLine, highlightActiveLineGutter, keymap } from "@codemirror/view"
import type { Diagnostic } from "../compiler/messages.ts"
import { fileNameProblem, type Place, type SourceFile } from "../program/program.ts"
import { askForName } from "../ui/dialog.ts"
import { h } from "../ui/dom.ts"
import { iconButton } from "../ui/icons.ts"
import { notify } from "../ui/notices.ts"
import { TabList } from "../ui/tabs.ts"
import { breakpointLines, breakpoints, setBreakpoints } from "./breakpoints.ts"
import { codeLook, scrollToLine, selectedLines } from "./look.ts"
import { counterpartMarks, type Mark, markCounterpart, runMarks } from "./marks.ts"

const language = new Compartment()

interface OpenFile {
  name: string
  state: EditorState
}

export class Editor {
  readonly element: HTMLElement
  onEdit = () => {}
  onSelect = () => {}
  onBreakpoints = () => {}

  private opened: OpenFile[] = []
  private current: OpenFile = { name: "", state: EditorState.create() }
  private withErrors: string[] = []
  private readonly view = new EditorView()
  private readonly tabs = new TabList("Files", (name) => this.switchTo(this.find(name)!))
  private readonly removeButton = iconButton("remove", "Delete this file", () => this.removeFile())

  constructor() {
    const bar = h(
      "div.bar",
      {},
      this.tabs.element,
      iconButton("add", "Add a file", () => this.addFile()),
      h("span.gap"),
      iconButton("rename", "Rename this file", () => this.renameFile()),
      this.removeButton,
    )
    this.element = h("section.pane.editor", { "aria-label": "Editor" }, bar, this.view.dom)
  }

  load(files: SourceFile[]): void {
    this.opened = files.map((file) => this.open(file))
    this.withErrors = []
    this.switchTo(this.opened[0])
  }

  files(): SourceFile[] {
    return this.opened.map(({ name, state }) => ({ name, text: state.doc.toString() }))
  }

  has(name: string): boolean {
    return this.find(name) !== undefined
  }

  selection(): { file: string; lines: [number, number] } {
    return { file: this.current.name, lines: selectedLines(this.current.state) }
  }

  breakpoints(): Place[] {
    return this.opened.flatMap(({ name, state }) => breakpointLines(state).map((line) => ({ file: name, line })))
  }

  setBreakpoints(places: Place[]): void {
    this.updateEach(places, (own) => ({ effects: setBreakpoints.of(own.map(({ line }) => line)) }))
  }

  /** Replaces the debugger's marks. */
  setMarks(wanted: (Mark & Place)[]): void {
    this.updateEach(wanted, (own) => ({ effects: runMarks.set.of(own) }))
  }

  showCounterpart(places: Place[]): void {
    if (places.length > 0) this.reveal(places[0])
    this.updateEach(places, (own) => ({ effects: markCounterpart(own.map(({ line }) => line)) }))
  }

  setDiagnostics(diagnostics: Diagnostic[]): void {
    const placed = diagnostics.flatMap(({ range, message, severity }) => (range ? { ...range, message, severity } : []))
    this.withErrors = placed.filter(({ severity }) => severity === "error").map(({ file }) => file)
    this.showTabs()
    this.updateEach(placed, (own, state) =>
      setDiagnostics(
        state,
        own
          .filter(({ to }) => to <= state.doc.length)
          .map((each) => ({ ...each, severity: each.severity === "error" ? "error" : "warning" })),
      ),
    )
  }

  /** Brings a line into view. Does nothing for a file that is not the user's. */
  reveal({ file, line }: Place): void {
    const found = this.find(file)
    if (found === undefined) return
    if (found !== this.current) this.switchTo(found)
    scrollToLine(this.view, line)
  }

  /** Puts the cursor there, too. */
  goTo(place: Place & { column?: number }): void {
    if (!this.has(place.file)) return
    this.reveal(place)
    const anchor = offsetOf(this.view.state.doc, place.line, place.column)
    this.view.dispatch({ selection: { anchor }, scrollIntoView: true })
    this.view.focus()
  }

  private find(name: string): OpenFile | undefined {
    return this.opened.find((file) => file.name === name)
  }

  private open({ name, text }: SourceFile): OpenFile {
    const extensions = [
      breakpoints(() => this.onBreakpoints()),
      codeLook("Go source"),
      language.of(languageOf(name)),
      history(),
      indentOnInput(),
      indentUnit.of("\t"),
      bracketMatching(),
      highlightActiveLine(),
      highlightActiveLineGutter(),
      runMarks.field,
      counterpartMarks.field,
      keymap.of([...historyKeymap, indentWithTab]),
      EditorView.updateListener.of(({ docChanged, selectionSet }) => {
        this.current.state = this.view.state
        if (docChanged) this.onEdit()
        if (selectionSet) this.onSelect()
      }),
    ]
    return { name, state: EditorState.create({ doc: text, extensions }) }
  }

  private switchTo(file: OpenFile): void {
    this.current = file
    this.view.setState(file.state)
    this.view.scrollDOM.scrollTo(0, 0)
    scrollToLine(this.view, selectedLines(file.state)[0])
    this.showTabs()
    this.onSelect()
  }

  private showTabs(): void {
    this.tabs.show(this.namesExcept(), this.current.name, this.withErrors)
    this.removeButton.disabled = this.opened.length === 1
  }

  private namesExcept(omitted?: OpenFile): string[] {
    return this.opened.filter((file) => file !== omitted).map((file) => file.name)
  }

  /** Gives each file those of `items` that belong to it. */
  private updateEach<T extends { file: string }>(
    items: T[],
    change: (own: T[], state: EditorState) => TransactionSpec,
  ) {
    for (const file of this.opened) {
      const own = items.filter((item) => item.file === file.name)
      const transaction = file.state.update(change(own, file.state))
      file.state = transaction.state
      if (file === this.current) this.view.dispatch(transaction)
    }
  }

  private insert(file: OpenFile, index: number): void {
    this.opened.splice(index, 0, file)
    this.switchTo(file)
    this.onEdit()
  }

  private addFile(): void {
    const problemWith = (name: string) => fileNameProblem(name, this.namesExcept())
    askForName("Add a file", "util.go", problemWith, (name) => {
      this.insert(this.open({ name, text: startingText(name) }), this.opened.length)
      this.goTo({ file: name, line: Infinity })
    })
  }

  private renameFile(): void {
    const file = this.current
    const problemWith = (name: string) => fileNameProblem(name, this.namesExcept(file))
    askForName("Rename this file", file.name, problemWith, (name) => {
      file.name = name
      this.view.dispatch({ effects: language.reconfigure(languageOf(name)) })
      this.showTabs()
      this.onEdit()
    })
  }

  private removeFile(): void {
    const { current: file, opened } = this
    const index = opened.indexOf(file)
    opened.splice(index, 1)
    this.switchTo(opened[Math.max(0, index - 1)])
    this.onEdit()
    const undo = () => {
      const problem = fileNameProblem(file.name, this.namesExcept())
      if (problem === undefined) this.insert(file, index)
      else notify(problem, { error: true, undo })
    }
    notify(`Deleted ${file.name}.`, { undo })
  }
}

function languageOf(name: string) {
  return name.endsWith(".go") ? goLanguage : []
}

function startingText(name: string): string {
  if (name === "go.mod") return "module play\n\ngo 1.26\n"
  return name.endsWith(".go") ? `package ${name.split("/").at(-2) ?? "main"}\n\n` : ""
}

/** The compiler's columns count bytes of UTF-8. */
function offsetOf(doc: Text, line: number, column = 1): number {
  if (line > doc.lines) return doc.length
  const { from, text } = doc.line(Math.max(line, 1))
  const before = new TextEncoder().encode(text).subarray(0, column - 1)
  return from + new TextDecoder("utf-8", { ignoreBOM: true }).decode(before).length
}
