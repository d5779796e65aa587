// A row of tabs that the arrow keys move through.

import { fill, h } from "./dom.ts"

export class TabList {
  readonly element: HTMLElement
  private names: string[] = []
  private readonly onSelect: (name: string) => void

  constructor(label: string, onSelect: (name: string) => void) {
    this.onSelect = onSelect
    this.element = h("div.tabs", { role: "tablist", "aria-label": label, onkeydown: (event) => this.move(event) })
  }

  /** `flagged` tabs get a mark of error. */
  show(names: string[], selected: string, flagged: string[] = []): void {
    if (names.join("\n") !== this.names.join("\n")) {
      fill(this.element, ...names.map((name) => h("button", { role: "tab", onclick: () => this.onSelect(name) }, name)))
    }
    this.names = names
    for (const [i, tab] of this.tabs().entries()) {
      tab.ariaSelected = String(names[i] === selected)
      tab.tabIndex = names[i] === selected ? 0 : -1
      tab.classList.toggle("flagged", flagged.includes(names[i]))
    }
  }

  private tabs(): HTMLElement[] {
    return [...this.element.children] as HTMLElement[]
  }

  private move(event: KeyboardEvent): void {
    const at = this.tabs().indexOf(event.target as HTMLElement)
    const target = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key]
    if (target === undefined) return
    event.preventDefault()
    const tab = this.tabs().at(target % this.names.length)!
    tab.click()
    tab.focus()
  }
}

/** Tabs with a panel each, of which one shows. */
export class TabbedPanels<Name extends string> {
  readonly list: TabList
  readonly body: HTMLElement
  selected: Name
  onSelect = () => {}
  private readonly panels: Record<Name, HTMLElement>

  constructor(label: string, panels: Record<Name, HTMLElement>) {
    this.panels = panels
    this.list = new TabList(label, (name) => this.select(name as Name))
    this.body = h("div.panels", {}, ...Object.values<HTMLElement>(panels))
    this.selected = Object.keys(panels)[0] as Name
    this.select(this.selected)
  }

  select(name: Name): void {
    this.selected = name
    this.list.show(Object.keys(this.panels), name)
    for (const [key, panel] of Object.entries<HTMLElement>(this.panels)) {
      panel.role = "tabpanel"
      panel.ariaLabel = key
      panel.hidden = key !== name
    }
    this.onSelect()
  }
}
