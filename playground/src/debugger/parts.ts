// Small pieces that the debugger's views share.

import { type Child, h } from "../ui/dom.ts"
import type { Goroutine } from "./protocol.ts"

export function goroutineName(id: number): string {
  return id === 0 ? "timer" : `g${id}`
}

/** A goroutine's name, in the colour of its state. */
export function goroutineChip(id: number, state: Goroutine["state"]): HTMLElement {
  return h(`span.chip.${state}`, { title: id === 0 ? "A timer or a finalizer" : `goroutine ${id}` }, goroutineName(id))
}

export function card(title: string, body: HTMLElement, ...extras: Child[]): HTMLElement {
  return h("section.card", { "aria-label": title }, h("header", {}, h("h3", {}, title), ...extras), body)
}

/** Each key is a class that gives a colour, and its own label. */
export function legend(...keys: string[]): HTMLElement {
  return h("span.legend", {}, ...keys.map((key) => h("span", {}, h(`i.${key}`), key)))
}

export function andMore(shown: number, total: number): Child {
  return total > shown && h("p.more", {}, `and ${(total - shown).toLocaleString("en")} more`)
}

export function percent(share: number): string {
  return `${100 * share}%`
}
