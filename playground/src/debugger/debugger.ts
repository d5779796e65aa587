// Runs a program in the VM. A plain run is a session without breakpoints, so its end can be stepped back from.

import { type CompilerClient, toFiles } from "../compiler/client.ts"
import type { Result } from "../compiler/messages.ts"
import type { Editor } from "../editor/editor.ts"
import { h } from "../ui/dom.ts"
import { button } from "../ui/icons.ts"
import type { OutputView } from "../views/output-view.ts"
import { placeText } from "../views/place-link.ts"
import { Controls } from "./controls.ts"
import type { Motion, Movement, Status } from "./protocol.ts"
import { reportTitles } from "./report-view.ts"
import { Session } from "./session.ts"
import { Settings } from "./settings.ts"
import { StateView } from "./state-view.ts"

type Task = (session: Session) => Promise<void>

const redrawInterval = 50

export class Debugger {
  readonly element: HTMLElement
  readonly settings = new Settings()
  onCompiled = (_result: Result) => {}
  /** The program has ended with a deadlock, a race or a panic. */
  onFailure = () => {}
  /** `isLive` may have changed. */
  onChange = () => {}

  private readonly compiler: CompilerClient
  private readonly editor: Editor
  private readonly output: OutputView
  private readonly state: StateView
  private readonly controls: Controls
  private readonly welcome: HTMLElement
  private readonly runningNote = h("p.welcome.muted", {}, "The program is running. Pause it to look inside.")
  private session: Session | undefined
  private mode: "run" | "debug" = "run"
  /** The session's tasks run one after another. */
  private queue = Promise.resolve()
  private pending = 0
  private running = false
  /** The program was edited while it ran, so its lines are not the editor's. */
  private outdated = false
  private seekTarget: number | undefined
  private lastRedraw = 0

  constructor(compiler: CompilerClient, editor: Editor, output: OutputView, onDebug: () => void) {
    this.compiler = compiler
    this.editor = editor
    this.output = output
    this.state = new StateView(editor)
    this.controls = new Controls({
      move: (direction, motion) => this.move(direction, motion),
      seek: (position) => this.seek(position),
      pause: () => this.session?.pause(),
    })
    this.state.timeline.onSeek = (position) => this.seek(position)
    this.state.goroutines.onChoose = (id, frame) => this.enqueue((session) => this.state.showStack(session, id, frame))

    const start = button("debug", "Start debugging", onDebug)
    start.classList.add("primary")
    this.welcome = h(
      "div.welcome",
      {},
      h("h2", {}, "Step through a run, in either direction"),
      h(
        "p",
        {},
        "Watch goroutines, channels and the heap as the program runs on the VM. Click a line's number to set a breakpoint.",
      ),
      start,
    )
    this.element = h(
      "div.debugger",
      {},
      h("div.toolbar", {}, this.settings.element),
      this.controls.element,
      h("div.scroller", {}, this.welcome, this.runningNote, this.state.element),
    )
    this.showPanels(false)
  }

  /** Whether there is a program that has not ended. */
  isLive(): boolean {
    return this.session !== undefined && this.session.status?.reason !== "exit"
  }

  start(mode: "run" | "debug"): void {
    this.stop()
    this.session = new Session(this.compiler)
    this.mode = mode
    this.running = true
    this.output.replace()
    this.output.setStatus("Compiling", "busy")
    this.onChange()
    const files = toFiles(this.editor.files())
    this.enqueue(async (session) => {
      const result = await session.compile(files)
      if (session !== this.session) return
      if (!result.ok) this.stop()
      this.onCompiled(result)
      if (!result.ok) return
      await session.start(this.settings.get())
      const hasBreakpoints = mode === "debug" && (await this.sendBreakpoints(session))
      await this.forward(session, mode === "run" || hasBreakpoints ? "continue" : "into")
    })
  }

  restart(): void {
    if (this.session !== undefined) this.start(this.mode)
  }

  stop(): void {
    this.session?.close()
    this.session = this.seekTarget = undefined
    this.queue = Promise.resolve()
    this.pending = 0
    this.running = this.outdated = false
    this.element.ariaBusy = "false"
    this.editor.setMarks([])
    this.showPanels(false)
    this.onChange()
  }

  programEdited(): void {
    if (this.session === undefined) return
    if (this.running && this.mode === "run") {
      this.outdated = true
      return this.showPanels(false)
    }
    if (this.isLive()) this.output.setStatus("Stopped by an edit")
    this.stop()
  }

  breakpointsChanged(): void {
    const { session } = this
    // This does not wait in the queue, so that a new breakpoint stops a running program.
    if (session?.status !== undefined && this.mode === "debug") this.sendBreakpoints(session).catch(() => {})
  }

  /** Moves the editor's breakpoints to lines that have code. Says whether there are any. */
  private async sendBreakpoints(session: Session): Promise<boolean> {
    const wanted = this.editor.breakpoints()
    const { breakpoints } = await session.request("breakpoints", { breakpoints: wanted })
    if (session === this.session && JSON.stringify(wanted) === JSON.stringify(this.editor.breakpoints())) {
      this.editor.setBreakpoints(breakpoints.map((place, i) => place ?? wanted[i]))
    }
    return breakpoints.some((place) => place !== null)
  }

  private enqueue(task: Task): void {
    const { session } = this
    if (session === undefined) return
    this.pending++
    this.element.ariaBusy = "true"
    this.queue = this.queue.then(async () => {
      try {
        if (session === this.session) await task(session)
      } catch (error) {
        if (session !== this.session) return
        this.stop()
        this.output.fail(error)
      }
      if (session === this.session) this.element.ariaBusy = String(--this.pending > 0)
    })
  }

  private move(direction: "forward" | "back", motion: Motion): void {
    // A key that is held down must not pile up steps.
    if (this.pending > 2) return
    this.enqueue(async (session) => {
      if (this.mode === "run") await this.sendBreakpoints(session)
      this.mode = "debug"
      if (direction === "forward") return this.forward(session, motion)
      await session.back(this.movement(motion))
      await this.showStop(session)
    })
  }

  /** While the slider is dragged, only its latest position matters. */
  private seek(position: number): void {
    if (this.running) return
    const isQueued = this.seekTarget !== undefined
    this.seekTarget = position
    if (isQueued) return
    this.enqueue(async (session) => {
      const target = this.seekTarget!
      this.seekTarget = undefined
      await session.seek(target)
      await this.showStop(session)
    })
  }

  private movement(motion: Motion): Movement {
    return { motion, goroutine: motion === "over" || motion === "out" ? this.state.chosen : undefined }
  }

  private async forward(session: Session, motion: Motion): Promise<void> {
    if (session.status!.reason === "exit") return
    await session.forward(this.movement(motion), () => this.showProgress(session))
    await this.showStop(session)
    if (session === this.session && session.status!.report !== undefined) this.onFailure()
  }

  private showProgress(session: Session): void {
    if (session !== this.session) return
    this.running = true
    if (performance.now() - this.lastRedraw < redrawInterval) return
    this.output.replace(session.output())
    this.output.setStatus("Running on the VM", "busy")
    this.controls.show(session.status!, true)
    this.controls.element.hidden = this.outdated
    this.welcome.hidden = !this.outdated
    this.runningNote.hidden = this.outdated || !this.state.element.hidden
    this.state.element.inert = true
    this.editor.setMarks([])
    this.lastRedraw = performance.now()
  }

  private async showStop(session: Session): Promise<void> {
    if (session !== this.session) return
    if (!this.outdated) await this.state.show(session)
    if (session !== this.session) return
    const status = session.status!
    this.running = false
    this.output.replace(session.output())
    if (status.report !== undefined) this.output.setStatus(reportTitles[status.report.kind], "bad")
    else if (status.reason === "exit") this.output.setExit(status.exitCode ?? 0, "on the VM")
    else this.output.setStatus(pauseText(status))
    if (this.outdated) return this.stop()
    this.controls.show(status, false)
    this.showPanels(true)
    this.onChange()
  }

  private showPanels(hasState: boolean): void {
    this.welcome.hidden = hasState
    this.controls.element.hidden = this.state.element.hidden = !hasState
    this.runningNote.hidden = true
    this.state.element.inert = false
  }
}

function pauseText({ location, position }: Status): string {
  if (location !== undefined) return `Paused at ${placeText(location)}`
  return position === 0 ? "Paused at the start" : "Paused in the standard library"
}
