// Strings with addresses, for programs that take them. The pass view-strings calls these.
//
// A view has the type `string` in generated code, which only moves it.

import type { Integer, int } from "./int.ts"
import { ElemRef, type Ref } from "./pointer.ts"
import { Slice } from "./slice.ts"
import { bytesToString, substring } from "./string.ts"
import { stringType, type Type, uint8Type } from "./type.ts"
import { unsafeTo } from "./unsafe-cast.ts"
import { unsafeAdd, unsafeFrom, type UnsafePointer } from "./unsafe-pointer.ts"
import { copyOfText, stringCasts, unsafeSlice, unsafeSliceData, unsafeString } from "./unsafe-slice.ts"

export class StringView {
  declare readonly text: string
  /** The string that this is a part of, or null if it is a whole one. */
  declare readonly whole: StringView | string | null
  declare readonly offset: number
  /** Where a whole string's bytes are, once that is asked for. */
  declare data: Ref<number> | null

  constructor(text: string, whole: StringView | string | null, offset: number, data: Ref<number> | null) {
    this.text = text
    this.whole = whole
    this.offset = offset
    this.data = data
  }

  // In an interface, it is its own box.

  get $type(): Type {
    return stringType()
  }

  get $value(): this {
    return this
  }

  toString(): string {
    return this.text
  }
}

type Text = StringView | string

function view(text: string, whole: Text | null, offset: number, data: Ref<number> | null): string {
  return new StringView(text, whole, offset, data) as unknown as string
}

export function textOf(s: Text): string {
  return typeof s === "string" ? s : s.text
}

export function holdsString(boxed: unknown): boolean {
  return typeof boxed === "string" || boxed instanceof StringView
}

/** A string with bytes of its own. */
export function newView(text: string): string {
  return text === "" ? text : view(text, null, 0, null)
}

/** For `string(bytes)`, where Go has a table of the strings of one byte. */
export function viewOfCopy(text: string): string {
  return text.length === 1 ? text : newView(text)
}

export function joinViews(a: string, b: string): string {
  const [left, right] = [textOf(a), textOf(b)]
  return left === "" ? b : right === "" ? a : view(left + right, null, 0, null)
}

export function subview(s: Text, low: int, high?: int): string {
  const text = substring(textOf(s), low, high)
  // Go leaves an empty part at the start, so that it cannot point past the end.
  const skipped = text === "" ? 0 : low
  if (typeof s === "string" || s.whole === null) return view(text, s, skipped, null)
  return view(text, s.whole, s.offset + skipped, null)
}

/** Go returns the string itself if nothing in it changes. */
const changed = (s: string, text: string) => (text === textOf(s) ? s : newView(text))
export const lowerView = (s: string): string => changed(s, textOf(s).toLowerCase())
export const upperView = (s: string): string => changed(s, textOf(s).toUpperCase())

// Plain strings are constants, or come from JavaScript. Equal ones share bytes.
// A library may be given any number, so past a budget they are held weakly.
const shared = /*@__PURE__*/ new Map<string, Pick<WeakRef<Ref<number>>, "deref">>()
let budget = 1 << 22
let forgetter: FinalizationRegistry<string> | undefined

function sharedData(text: string): Ref<number> {
  const known = shared.get(text)?.deref()
  if (known !== undefined) return known
  const data = copyOfText(text)
  if ((budget -= text.length + 64) > 0) {
    shared.set(text, { deref: () => data })
  } else {
    forgetter ??= new FinalizationRegistry((text) => shared.get(text)?.deref() ?? shared.delete(text))
    shared.set(text, new WeakRef(data))
    forgetter.register(data, text)
  }
  return data
}

export function viewData(s: Text): Ref<number> | null {
  if (typeof s === "string") return s === "" ? null : sharedData(s)
  if (s.whole === null) return (s.data ??= copyOfText(s.text))
  const start = viewData(s.whole)
  if (s.offset === 0) return start
  if (start instanceof ElemRef) return new ElemRef(start.array, start.offset + s.offset)
  return unsafeTo(unsafeAdd(unsafeFrom(start, uint8Type()), s.offset), uint8Type())
}

/** Its text is read now, which is sound because Go forbids changing the bytes. */
export function viewAt(data: Ref<number> | null, length: Integer): string {
  const text = unsafeString(data, length)
  return data === null ? text : view(text, null, 0, data)
}

export function viewOfBytes(s: Slice<number>): string {
  const data = unsafeSliceData(s, uint8Type())
  return data === null ? "" : view(bytesToString(s), null, 0, data)
}

export function bytesOfView(s: string): Slice<number> {
  return unsafeSlice(viewData(s), textOf(s).length, uint8Type())
}

/** The slice that has this header. */
export function bytesAt(data: UnsafePointer | null, len: int, cap: int): Slice<number> {
  const whole = unsafeSlice<number>(unsafeTo(data, uint8Type()), data === null ? 0 : len > cap ? len : cap, uint8Type())
  return data === null ? whole : new Slice(whole.array, whole.offset, len, whole.cap)
}

const viewedStrings = { located: true, data: viewData, at: viewAt, ofBytes: viewOfBytes, bytes: bytesOfView }

/** Its operand, which is about to be cast. From now on, casts make and read views. */
export function withViews<P>(pointer: P): P {
  if (!stringCasts.located) Object.assign(stringCasts, viewedStrings)
  return pointer
}
