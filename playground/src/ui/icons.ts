// Line icons on a grid of 16, and the buttons that carry them.

import { h } from "./dom.ts"

const paths = {
  run: "M4.5 2.8v10.4L13 8z",
  stop: "M4 4h8v8H4z",
  pause: "M5.5 3.5v9M10.5 3.5v9",
  resume: "M3.5 3.5v9M7 3.5v9L13.5 8z",
  reverse: "M12.5 3.5v9M9 3.5v9L2.5 8z",
  over: "M2.5 9a5.6 5.6 0 0 1 10.6-1.6M13.5 3.8v3.9H9.6M8 12.5h.01",
  back: "M10.5 8h-8M5.5 4.8L2.3 8l3.2 3.2M13.8 8h.01",
  backOver: "M13.5 9A5.6 5.6 0 0 0 2.9 7.4M2.5 3.8v3.9h3.9M8 12.5h.01",
  into: "M8 2v8M4.8 7L8 10.2 11.2 7M8 13.8h.01",
  out: "M8 10.5v-8M4.8 5.5L8 2.3l3.2 3.2M8 13.8h.01",
  switch: "M2 4.5h3.5c2.5 0 1.5 7 4 7H14M11.5 9L14 11.5 11.5 14M9.5 4.5H14",
  collect: "M2.5 2.5H7V7H2.5zM9 9h4.5v4.5H9zM2.5 9H7v4.5H2.5zM9.5 3l3.5 3.5M13 3L9.5 6.5",
  restart: "M3 8a5 5 0 1 0 1.6-3.7L3 5.8M3 2.6v3.2h3.2",
  debug:
    "M5 6.5h6V10a3 3 0 0 1-6 0zM6 6.5V5a2 2 0 0 1 4 0v1.5M2 9h3M11 9h3M2.8 4.8L5 6.5M13.2 4.8L11 6.5M3 13.5l2.3-2M13 13.5l-2.3-2",
  share: "M8 10V2.5M5.2 5L8 2.2 10.8 5M3 8.5v5h10v-5",
  open: "M2 3.5h4.2l1.5 1.7H14v7.3H2z",
  theme: "M13.5 9.6A5.8 5.8 0 1 1 6.4 2.5a4.8 4.8 0 0 0 7.1 7.1z",
  help: "M5.6 5.6a2.4 2.4 0 1 1 3.6 2.1C8.4 8.2 8 8.7 8 9.7M8 12.7h.01",
  add: "M8 3.5v9M3.5 8h9",
  close: "M4 4l8 8M12 4l-8 8",
  rename: "M3 13l.6-3 7-7L13 5.4l-7 7z",
  remove: "M3 4.5h10M6.5 4.5v-2h3v2M4.5 4.5l.5 9h6l.5-9",
}

export type IconName = keyof typeof paths

function icon(name: IconName): SVGElement {
  const namespace = "http://www.w3.org/2000/svg"
  const svg = document.createElementNS(namespace, "svg")
  svg.setAttribute("viewBox", "0 0 16 16")
  svg.setAttribute("aria-hidden", "true")
  svg.classList.add("icon")
  svg.appendChild(document.createElementNS(namespace, "path")).setAttribute("d", paths[name])
  return svg
}

/** A narrow screen may hide the text, so the label is an attribute too. */
export function button(name: IconName, label: string, onclick: () => void, keys?: string): HTMLButtonElement {
  const title = keys === undefined ? label : `${label} (${keys})`
  return h("button.button", { type: "button", "aria-label": label, title, onclick }, icon(name), h("span", {}, label))
}

export function iconButton(name: IconName, label: string, onclick: () => void, keys?: string): HTMLButtonElement {
  const element = button(name, label, onclick, keys)
  element.className = "icon-button"
  element.lastChild!.remove()
  return element
}
