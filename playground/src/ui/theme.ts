// Light or dark: as the system says, until the user picks the other.

import { setting } from "../program/settings.ts"
import { iconButton } from "./icons.ts"

const chosen = setting("theme", "browser")
const systemIsDark = matchMedia("(prefers-color-scheme: dark)")

export function themeButton(): HTMLButtonElement {
  const { dataset } = document.documentElement
  dataset.theme = chosen.get() ?? "system"
  return iconButton("theme", "Switch between light and dark", () => {
    const [system, other] = systemIsDark.matches ? ["dark", "light"] : ["light", "dark"]
    dataset.theme = dataset.theme === "system" || dataset.theme === system ? other : "system"
    chosen.set(dataset.theme)
  })
}
