// Reads the state of a paused program, and shows it in the debugger's views and in the editor.

import type { Editor } from "../editor/editor.ts"
import type { Mark } from "../editor/marks.ts"
import type { Place } from "../program/program.ts"
import { fill, h } from "../ui/dom.ts"
import { ChannelsView } from "./channels-view.ts"
import { GoroutinesView } from "./goroutines-view.ts"
import { HeapView } from "./heap-view.ts"
import { goroutineName } from "./parts.ts"
import { reportBanner, reportMarks } from "./report-view.ts"
import type { Session } from "./session.ts"
import { TimelineView } from "./timeline-view.ts"
import { VariablesView } from "./variables-view.ts"

export class StateView {
  readonly goroutines = new GoroutinesView()
  readonly timeline = new TimelineView()
  private readonly variables = new VariablesView()
  private readonly channels = new ChannelsView()
  private readonly heap = new HeapView()
  private readonly report = h("div")
  readonly element = h(
    "div.snapshot",
    {},
    this.report,
    h("div.cards.steady", {}, this.goroutines.element, this.variables.element),
    this.timeline.element,
    h("div.cards", {}, this.channels.element, this.heap.element),
  )
  /** The goroutine whose stack is shown, and that a step follows. */
  chosen: number | undefined
  private readonly editor: Editor

  constructor(editor: Editor) {
    this.editor = editor
  }

  async show(session: Session): Promise<void> {
    const status = session.status!
    const [timeline, channels, heap] = await Promise.all([
      session.request("timeline", {}),
      session.request("channels", {}),
      session.request("heap", {}),
    ])
    await this.showStack(session, status.report?.parts[0]?.goroutine ?? status.goroutine)
    fill(this.report, status.report && reportBanner(this.editor, status.report))
    this.timeline.show(timeline, status)
    this.channels.show(channels)
    this.heap.show(session, heap, status)
  }

  async showStack(session: Session, wanted: number | undefined, frameIndex?: number): Promise<void> {
    const status = session.status!
    const list = await session.request("goroutines", {})
    const isListed = list.total > list.goroutines.length || list.goroutines.some(({ id }) => id === wanted)
    const goroutine = isListed ? wanted : list.goroutines[0]?.id
    const stack = goroutine === undefined ? { frames: [], total: 0 } : await session.request("frames", { goroutine })
    const innermost = stack.frames.find(({ library }) => !library)
    const frame = frameIndex === undefined ? innermost : stack.frames[frameIndex]
    const focus = goroutine === undefined ? undefined : { goroutine, frame: frame?.index ?? -1 }
    const locals = focus && frame ? (await session.request("variables", focus)).variables : []
    const globals = (await session.request("globals", {})).variables
    await this.variables.show(session, frame?.function ?? "", locals, globals)
    this.goroutines.show(list, stack, focus)
    this.chosen = goroutine

    const marks: (Mark & Place)[] = status.report ? reportMarks(status.report) : []
    const isMarked = ({ file, line }: Place) => marks.some((mark) => mark.file === file && mark.line === line)
    if (status.reason !== "exit" && status.location !== undefined && status.goroutine !== undefined) {
      marks.push({ ...status.location, kind: "current", label: goroutineName(status.goroutine) })
    }
    if (focus && frame?.location && !isMarked(frame.location)) {
      marks.push({ ...frame.location, kind: "caller", label: goroutineName(focus.goroutine) })
    }
    this.editor.setMarks(marks)
    if (frame?.location) this.editor.reveal(frame.location)
  }
}
