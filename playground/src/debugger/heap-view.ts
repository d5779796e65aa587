// A map of the heap. Each split halves a rectangle, so a block lies beside the buddy that it can merge with.

import { fill, h } from "../ui/dom.ts"
import { byteSize, count } from "../ui/format.ts"
import { card, legend, percent } from "./parts.ts"
import type { Block, Result, Status } from "./protocol.ts"
import type { Session } from "./session.ts"

/** A heap up to this size is drawn whole. Of a larger one, only the part in use is. */
const wholeHeapLimit = 64 << 10

export class HeapView {
  private readonly summary = h("p.muted")
  private readonly detail = h("p.block-detail", { "aria-live": "polite" })
  private readonly map = h("div.heap-map", {
    tabindex: 0,
    role: "group",
    "aria-label": "Heap blocks. The arrow keys choose one.",
    onkeydown: (event) => this.moveChoice(event),
  })
  readonly element = card(
    "Heap",
    h("div.card-body.heap", {}, this.summary, this.map, this.detail),
    legend("live", "garbage", "free"),
  )
  private session: Session | undefined
  private drawn = new Map<Block, HTMLElement>()
  private chosen: Block | undefined

  show(session: Session, { size, used, blocks, total }: Result<"heap">, { collections }: Status): void {
    const before = new Set(session === this.session ? [...this.drawn.keys()].map(identity) : blocks.map(identity))
    this.session = session
    const last = blocks.findLast(({ state }) => state !== "free")
    const end = size <= wholeHeapLimit ? size : Math.max(last ? last.offset + last.size : 0, 1024)
    const extent = 2 ** Math.ceil(Math.log2(end))

    this.drawn = new Map()
    for (const block of blocks.filter(({ offset }) => offset < extent)) {
      const element = h(`div.${block.state}`, { title: describe(block), onclick: () => this.choose(block) })
      element.classList.toggle("changed", !before.has(identity(block)))
      Object.assign(element.style, rectangle(block, extent))
      if (block.size * 64 >= extent) element.append(byteSize(Math.min(block.size, extent)))
      this.drawn.set(block, element)
    }
    fill(this.map, ...this.drawn.values())

    const part = total > blocks.length ? count(blocks.length, "block") : byteSize(extent)
    const shown = total > blocks.length || extent < size ? ` · first ${part} shown` : ""
    this.summary.textContent = `${byteSize(used)} of ${byteSize(size)} · ${count(collections, "collection")}${shown}`
    const { chosen } = this
    this.choose(chosen && blocks.find((block) => identity(block) === identity(chosen)))
  }

  private async choose(block: Block | undefined): Promise<void> {
    this.chosen = block
    for (const [each, element] of this.drawn) {
      element.classList.toggle("chosen", each === block)
      element.classList.toggle("pointed-at", block?.pointers?.includes(each.offset) ?? false)
    }
    fill(
      this.detail,
      block ? describe(block) : h("span.muted", {}, "Choose a block to see what it holds and points to."),
    )
    if (block === undefined || block.state === "free") return
    // The request fails if the program has moved on, and then the map is about to be drawn again.
    const content = await this.session?.request("block", { offset: block.offset }).catch(() => undefined)
    if (content !== undefined && this.chosen === block) this.detail.append(h("code", {}, content.value.text))
  }

  private moveChoice(event: KeyboardEvent): void {
    const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key]
    if (step === undefined) return
    event.preventDefault()
    const blocks = [...this.drawn.keys()]
    this.choose(blocks.at((blocks.indexOf(this.chosen!) + step) % blocks.length))
  }
}

/** The same for a block until it is allocated, freed, split or merged. */
function identity({ offset, size, type }: Block): string {
  return `${offset} ${size} ${type}`
}

function describe({ offset, size, state, type, root }: Block): string {
  const place = `${byteSize(size)} at 0x${offset.toString(16)}`
  return state === "free" ? `Free, ${place}` : `${type}, ${place}, ${root ? "a root" : state}`
}

/** Each bit of the offset, from the highest, picks a half: by turns left or right, and top or bottom. */
function rectangle({ offset, size }: Block, extent: number) {
  const corner = [0, 0]
  const sides = [1, 1]
  for (let half = extent / 2, axis = 0; half >= size; half /= 2, axis ^= 1) {
    sides[axis] /= 2
    if (Math.floor(offset / half) % 2 === 1) corner[axis] += sides[axis]
  }
  return { left: percent(corner[0]), top: percent(corner[1]), width: percent(sides[0]), height: percent(sides[1]) }
}
