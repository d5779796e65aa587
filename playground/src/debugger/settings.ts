// The VM's settings: the seed, the heap's size and the race detector.

import { heapSizes, maxSeed } from "../program/program.ts"
import { choice, h } from "../ui/dom.ts"
import { byteSize } from "../ui/format.ts"
import type { StartOptions } from "./protocol.ts"

const defaultHeapSize = 256 << 20

export class Settings {
  readonly element: HTMLElement
  onChange = () => {}
  private readonly seed = h("input", { type: "number", min: 1, max: maxSeed, placeholder: "none" })
  private readonly race = h("input", { type: "checkbox" })
  private readonly heapSize = choice(
    "Heap",
    heapSizes.map((size) => [String(size), byteSize(size)]),
    () => {},
  )

  constructor() {
    const onchange = () => {
      // Shows the seed that is used in place of one out of range.
      this.set(this.get())
      this.onChange()
    }
    this.element = h(
      "div.row.settings",
      { onchange },
      h("label", { title: "Picks an interleaving. The same seed repeats a run exactly." }, "Seed", this.seed),
      h("label", { title: "The most that the heap may hold" }, "Heap", this.heapSize),
      h("label", { title: "Stops at the first data race" }, this.race, "Find races"),
    )
  }

  get(): StartOptions {
    const seed = Math.min(Math.max(Math.trunc(this.seed.valueAsNumber), 1), maxSeed) || undefined
    return { seed, heapSize: Number(this.heapSize.value), race: this.race.checked }
  }

  set({ seed, heapSize = defaultHeapSize, race = false }: StartOptions): void {
    this.seed.value = String(seed ?? "")
    this.heapSize.value = String(heapSize)
    this.race.checked = race
  }
}
