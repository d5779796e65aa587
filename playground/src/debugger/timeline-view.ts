// When each goroutine ran, was ready and was blocked. A click goes to that moment.

import { fill, h, placeholder } from "../ui/dom.ts"
import { byteSize } from "../ui/format.ts"
import { placeText } from "../views/place-link.ts"
import { andMore, card, goroutineName, legend, percent } from "./parts.ts"
import type { Result, Span, Status } from "./protocol.ts"

const maxLanes = 32
const maxCollections = 200

export class TimelineView {
  private readonly body = h("div.card-body.timeline")
  readonly element = card("Timeline", this.body, legend("running", "runnable", "blocked", "collection"))
  onSeek = (_position: number) => {}

  /** The axis reaches to the furthest position, so that it stands still while the user goes back. */
  show({ spans, collections }: Result<"timeline">, { position, furthest }: Status): void {
    if (spans.length === 0) return fill(this.body, placeholder("Nothing has run yet."))
    // A long run keeps only its latest spans, though a wait may have begun long before those.
    const start = (spans.filter(({ state }) => state === "running").toSorted((a, b) => a.from - b.from)[0] ?? spans[0])
      .from
    const width = Math.max(furthest - start, 1)
    const place = (element: HTMLElement, from: number, to = from) => {
      element.style.left = percent((Math.max(from, start) - start) / width)
      element.style.width = percent((to - Math.max(from, start)) / width)
      return element
    }

    const lanes = [
      ...Map.groupBy(
        spans.filter(({ to }) => to >= start),
        (span) => span.goroutine,
      ),
    ]
    const shown = lanes.sort(([a], [b]) => a - b).slice(0, maxLanes)
    const bar = (span: Span) => place(h(`i.${span.state}`, { title: describe(span) }), span.from, span.to)
    const ticks = collections
      .filter((collection) => collection.position >= start)
      .slice(-maxCollections)
      .map(({ position, freedBytes, keptBytes }) => {
        const title = `A collection freed ${byteSize(freedBytes)} and kept ${byteSize(keptBytes)}`
        return place(h("i.collection", { title }), position)
      })
    const onclick = ({ x }: MouseEvent) => {
      const box = tracks.getBoundingClientRect()
      this.onSeek(Math.round(start + width * Math.min(1, Math.max(0, (x - box.x) / box.width))))
    }
    const tracks = h(
      "div.tracks",
      { onclick },
      ...shown.map(([, own]) => h("div.lane", {}, ...own.map(bar))),
      ...ticks,
      place(h("i.now"), position),
    )
    const names = h("div.lane-names", {}, ...shown.map(([id]) => h("div", {}, goroutineName(id))))
    fill(this.body, h("div.chart", {}, names, tracks), andMore(shown.length, lanes.length))
  }
}

function describe({ goroutine, state, reason, location }: Span): string {
  return `${goroutineName(goroutine)}: ${reason ?? state}${location ? ` at ${placeText(location)}` : ""}`
}
