// Each channel as a pipe: waiting senders, then the buffer, then waiting receivers.

import { type Child, fill, h } from "../ui/dom.ts"
import { andMore, card, goroutineChip } from "./parts.ts"
import type { Channel, Result } from "./protocol.ts"

const maxSlots = 12
const maxWaiters = 6

export class ChannelsView {
  private readonly body = h("div.card-body")
  readonly element = card("Channels", this.body, h("span.muted", {}, "senders → buffer → receivers"))

  show({ channels, total }: Result<"channels">): void {
    this.element.hidden = total === 0
    fill(this.body, ...channels.map(row), andMore(channels.length, total))
  }
}

function row({ names, type, capacity, length, closed, buffer, senders, receivers }: Channel): HTMLElement {
  // The oldest value is drawn next to the receivers.
  const slots = Array.from({ length: Math.min(capacity, maxSlots) }, (_, i) =>
    i < buffer.length ? h("span.slot.full", { title: buffer[i].text }, buffer[i].text) : h("span.slot"),
  ).reverse()
  const sending = senders.map(({ goroutine, value }) =>
    h("span.waiter", {}, goroutineChip(goroutine, "blocked"), h("code.clipped", { title: value.text }, value.text)),
  )
  return h(
    "div.channel",
    {},
    h(
      "div.row",
      {},
      names.length > 0 && h("code.name", {}, names.join(", ")),
      h("code.muted.clipped", {}, type),
      capacity > 0 && h("span.muted", {}, `${length} of ${capacity}`),
      closed && h("span.badge", {}, "closed"),
    ),
    h(
      "div.pipe",
      {},
      h("span.senders", {}, ...firstWaiters(sending).reverse()),
      h(
        "span.buffer",
        {},
        capacity > maxSlots && "…",
        ...slots,
        capacity === 0 && h("span.unbuffered", {}, "unbuffered"),
      ),
      h("span.receivers", {}, ...firstWaiters(receivers.map((id) => goroutineChip(id, "blocked")))),
    ),
  )
}

function firstWaiters(waiters: HTMLElement[]): Child[] {
  return [...waiters.slice(0, maxWaiters), waiters.length > maxWaiters && "…"]
}
