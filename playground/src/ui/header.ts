// The bar at the top of the page.

import { type Engine, maxTitleLength } from "../program/program.ts"
import { h } from "./dom.ts"
import { button, type IconName, iconButton } from "./icons.ts"
import { addShortcut, modifier, showHelpDialog } from "./shortcuts.ts"
import { themeButton } from "./theme.ts"

type Actions = Record<"open" | "rename" | "chooseEngine" | "run" | "debug" | "stop" | "share", () => void>

export class Header {
  readonly element: HTMLElement
  readonly title: HTMLInputElement
  readonly stop: HTMLButtonElement
  private readonly engines = ["TypeScript", "VM"].map((value) => h("input", { type: "radio", name: "engine", value }))

  constructor(actions: Actions) {
    const command = (name: keyof Actions & IconName, label: string, keys: string) => {
      addShortcut(keys, label, actions[name])
      return button(name, label, actions[name], keys)
    }
    const run = command("run", "Run", `${modifier}+Enter`)
    run.classList.add("primary")
    const debug = command("debug", "Debug", `${modifier}+Shift+Enter`)
    this.stop = command("stop", "Stop", `${modifier}+.`)
    this.title = h("input.title", { "aria-label": "Program name", maxlength: maxTitleLength, oninput: actions.rename })
    const engines = h(
      "div.segments",
      { role: "radiogroup", "aria-label": "Run with", onchange: actions.chooseEngine },
      ...this.engines.map((input) => h("label", {}, input, input.value)),
    )
    this.engine = "TypeScript"
    this.element = h(
      "header.top",
      {},
      h(
        "h1",
        {},
        h("img", { src: "icon.svg", alt: "" }),
        h("span", {}, "GoScript ", h("span.muted", {}, "Playground")),
      ),
      h("div.row.program", {}, command("open", "Open", `${modifier}+O`), this.title),
      h("div.row.actions", {}, run, engines, debug, this.stop),
      h(
        "div.row.extras",
        {},
        command("share", "Share", `${modifier}+S`),
        themeButton(),
        iconButton("help", "Help", showHelpDialog),
      ),
    )
  }

  get engine(): Engine {
    return this.engines.find((input) => input.checked)!.value as Engine
  }

  set engine(engine: Engine) {
    for (const input of this.engines) input.checked = input.value === engine
  }
}
