// Why a program failed: a deadlock, a race, a panic or a fatal error, with its lines.

import type { Editor } from "../editor/editor.ts"
import type { Mark } from "../editor/marks.ts"
import type { Place } from "../program/program.ts"
import { h } from "../ui/dom.ts"
import { placeLink, placeText } from "../views/place-link.ts"
import { goroutineChip, goroutineName } from "./parts.ts"
import type { Report } from "./protocol.ts"

const maxParts = 5

export const reportTitles = { deadlock: "Deadlock", race: "Data race", panic: "Panic", fatal: "Fatal error" }

export function reportBanner(editor: Editor, { kind, message, parts }: Report): HTMLElement {
  const rows = parts
    .slice(0, maxParts)
    .map(({ goroutine, what, location }) =>
      h("li.row", {}, goroutineChip(goroutine, "blocked"), what, location && placeLink(editor, location)),
    )
  return h(
    "section.report",
    { role: "alert" },
    h(
      "p.headline",
      {},
      kind === "race" || kind === "deadlock" ? message : `${reportTitles[kind]}: ${message.slice(0, 500)}`,
    ),
    h("ul", {}, ...rows),
    parts.length > rows.length && h("p.more", {}, "and others"),
  )
}

/** One mark for each line, labelled with the goroutines that are there. */
export function reportMarks({ parts }: Report): (Mark & Place)[] {
  const byLine = Map.groupBy(
    parts.filter((part) => part.location),
    (part) => placeText(part.location!),
  )
  return [...byLine.values()].map((here) => {
    const labels = here.slice(0, 2).map(({ goroutine, what }) => `${goroutineName(goroutine)}: ${what}`)
    if (here.length > 2) labels.push("others")
    return { ...here[0].location!, kind: "fault", label: labels.join(", ") }
  })
}
