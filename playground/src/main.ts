// Builds the page, and connects its parts.

import "./styles/base.css"
import "./styles/layout.css"
import "./styles/code.css"
import "./styles/debugger.css"
import { CompilerClient, toFiles } from "./compiler/client.ts"
import { Debugger } from "./debugger/debugger.ts"
import { Editor } from "./editor/editor.ts"
import type { Program } from "./program/program.ts"
import { Workspace } from "./program/workspace.ts"
import { TypeScriptRun } from "./run/typescript-run.ts"
import { fill, h } from "./ui/dom.ts"
import { Header } from "./ui/header.ts"
import { dismissNotice, notices } from "./ui/notices.ts"
import { showOpenDialog } from "./ui/open-dialog.ts"
import { showShareDialog } from "./ui/share-dialog.ts"
import { splitter } from "./ui/splitter.ts"
import { TabbedPanels } from "./ui/tabs.ts"
import { Inspector } from "./views/inspector.ts"
import { OutputView } from "./views/output-view.ts"
import { ProblemsView } from "./views/problems-view.ts"

const compiler = new CompilerClient()
const workspace = new Workspace(showProgram)
const editor = new Editor()
const output = new OutputView(editor)
const problems = new ProblemsView(editor)
const results = new TabbedPanels("Results", { Output: output.element, Problems: problems.element })
const typeScript = new TypeScriptRun(compiler, output)
const header = new Header({
  run,
  debug,
  stop,
  rename: save,
  chooseEngine: saveSettings,
  open: () => showOpenDialog(workspace),
  share: () => showShareDialog(program()),
})
const vm = new Debugger(compiler, editor, output, debug)
const inspector = new Inspector(compiler, editor, problems, vm.element)

function program(): Program {
  const run = { engine: header.engine, ...vm.settings.get() }
  return { title: header.title.value.trim() || "Untitled", files: editor.files(), run }
}

function save(): void {
  workspace.save(program())
}

/** A change of settings alone does not turn an example or a link into a draft. */
function saveSettings(): void {
  if (workspace.draft !== undefined) save()
}

function showProgram(opened: Program): void {
  endRuns()
  dismissNotice()
  header.title.value = opened.title
  header.engine = opened.run?.engine ?? header.engine
  vm.settings.set(opened.run ?? {})
  editor.load(opened.files)
  problems.programChanged()
  problems.show([])
  output.reset()
  results.select("Output")
  inspector.reset()
}

function endRuns(): void {
  typeScript.stop()
  vm.stop()
}

function prepareRun(): void {
  endRuns()
  results.select("Output")
  const showProblems = problems.awaitRun()
  vm.onCompiled = typeScript.onCompiled = (result) => {
    showProblems(result)
    if (result.ok) return
    output.setStatus("Did not compile", "bad")
    results.select("Problems")
  }
}

function run(): void {
  prepareRun()
  if (header.engine === "VM") vm.start("run")
  else typeScript.start(toFiles(editor.files()))
}

function debug(): void {
  prepareRun()
  inspector.tabs.select("Debugger")
  vm.start("debug")
}

function stop(): void {
  if (header.stop.disabled) return
  endRuns()
  compiler.replaceIfStuck()
  output.setStatus("Stopped")
}

editor.onEdit = () => {
  save()
  problems.programChanged()
  inspector.refreshAfterTyping()
  vm.programEdited()
}
editor.onSelect = () => {
  inspector.followEditor()
  editor.showCounterpart([])
}
editor.onBreakpoints = () => vm.breakpointsChanged()
inspector.onCounterpart = (lines) => editor.showCounterpart(lines)
problems.summary.onclick = () => results.select("Problems")
vm.settings.onChange = () => {
  saveSettings()
  vm.restart()
}
vm.onFailure = () => inspector.tabs.select("Debugger")
vm.onChange = typeScript.onChange = () => {
  header.stop.disabled = !vm.isLive() && !typeScript.isLive()
}

const resultsBar = h("div.bar", {}, results.list.element, problems.summary, h("span.gap"), output.status)
const source = h(
  "div.source",
  {},
  editor.element,
  splitter("editor-height", "horizontal", 68),
  h("section.pane.results", { "aria-label": "Results" }, resultsBar, results.body),
)
await workspace.start()
fill(
  document.body,
  header.element,
  h("main", {}, source, splitter("source-width", "vertical", 48), inspector.element),
  notices,
)
