// Shows how much of the compiler and the standard library has arrived.

import { h } from "../ui/dom.ts"
import { byteSize } from "../ui/format.ts"

export class DownloadProgress {
  private readonly bar = h("progress", { "aria-label": "Downloading the compiler" })
  private readonly text = h("span", {})
  readonly element = h("div.download", { hidden: true }, "Loading the compiler", this.bar, this.text)

  show(loaded: number, total: number): void {
    this.element.hidden = loaded >= total
    this.bar.value = loaded / Math.max(total, 1)
    this.text.textContent = `${byteSize(loaded)} of ${byteSize(total)}`
  }
}
