// Builds elements. Strings always become text, never markup.

export type Child = Node | string | false | undefined
type Attributes = Record<string, string | number | boolean | undefined | ((event: any) => void)>

/** `tag` may have classes, as in "div.card.wide". An attribute called onX is a listener. */
export function h<K extends keyof HTMLElementTagNameMap>(
  tag: K | `${K}.${string}`,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[K] {
  const [name, ...classes] = tag.split(".")
  const element = document.createElement(name as K)
  if (classes.length > 0) element.className = classes.join(" ")
  for (const [key, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(key.slice(2), value)
    else if (value !== undefined && value !== false) element.setAttribute(key, value === true ? "" : String(value))
  }
  fill(element, ...children)
  return element
}

export function fill(element: Element, ...children: Child[]): void {
  element.replaceChildren(...children.filter((child) => child !== false && child !== undefined))
}

/** A labelled drop-down list of values and their texts. */
export function choice(label: string, options: [string, string][], onchange: () => void): HTMLSelectElement {
  const select = h("select", { "aria-label": label, onchange })
  setOptions(select, options)
  return select
}

/** Keeps the chosen value if it is still offered. */
export function setOptions(select: HTMLSelectElement, options: [string, string][]): void {
  const chosen = select.value
  fill(select, ...options.map(([value, text]) => h("option", { value, selected: value === chosen }, text)))
}

export function placeholder(text: string): HTMLElement {
  return h("p.placeholder", {}, text)
}
