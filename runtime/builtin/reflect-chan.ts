// The intrinsics of internal/goscript/values.go that work on channels.

import { makeChan } from "./chan.ts"
import { sizeOf } from "./layout.ts"
import { type Raw, zeroValue } from "./memory.ts"
import { toArray } from "./reflect-type.ts"
import { onRecv, onSend, select, trySelect } from "./select.ts"
import type { Slice } from "./slice.ts"
import type { Type } from "./type.ts"

export const newChan = (elem: Type | null, capacity: number): Raw =>
  makeChan(capacity, () => zeroValue(elem), sizeOf(elem!))
export const sendCase = (chan: Raw, value: Raw): Raw => onSend(chan, value)
export const recvCase = (chan: Raw): Raw => onRecv(chan)
export const selectWaiting = (cases: Slice<Raw>): number | undefined => select(toArray(cases))
export const selectAtOnce = (cases: Slice<Raw>): number => trySelect(toArray(cases))
export const received = (chosen: Raw): [Raw, boolean] => [chosen.value, chosen.ok]
