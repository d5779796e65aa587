// The intrinsics behind package syscall/js.

import { pointers } from "./elems.ts"
import { byteView } from "./files.ts"
import { Exit, Goexit, Panic } from "./panic.ts"
import { enter } from "./program.ts"
import type { Slice } from "./slice.ts"
import { fromJSString, toJSString } from "./string.ts"

/** Any JavaScript value. Go's nil stands for `undefined`, and `nullValue` for `null`. */
export type JsValue = {}

const nullValue = {}

function wrap(value: unknown): JsValue | null {
  return value === null ? nullValue : (value ?? null)
}

function unwrap(value: JsValue | null): any {
  return value === nullValue ? null : (value ?? undefined)
}

function unwrapAll(values: Slice<JsValue | null>): unknown[] {
  return Array.from({ length: values.len }, (_, i) => unwrap(values.array[values.offset + i]))
}

export function jsGlobal(): JsValue {
  return globalThis
}

export function jsNull(): JsValue {
  return nullValue
}

export function jsFromBool(b: boolean): JsValue {
  return b
}

export function jsFromNumber(n: number): JsValue {
  return n
}

export function jsFromString(s: string): JsValue {
  return toJSString(s)
}

export function jsTypeOf(value: JsValue | null): string {
  return value === nullValue ? "null" : typeof unwrap(value)
}

export function jsToBool(value: JsValue | null): boolean {
  return Boolean(unwrap(value))
}

export function jsToNumber(value: JsValue | null): number {
  return Number(unwrap(value))
}

export function jsToString(value: JsValue | null): string {
  return fromJSString(String(unwrap(value)))
}

export function jsGet(target: JsValue | null, key: JsValue | null): JsValue | null {
  return wrap(Reflect.get(unwrap(target), unwrap(key)))
}

export function jsSet(target: JsValue | null, key: JsValue | null, value: JsValue | null): void {
  Reflect.set(unwrap(target), unwrap(key), unwrap(value))
}

export function jsDelete(target: JsValue | null, key: JsValue | null): void {
  Reflect.deleteProperty(unwrap(target), unwrap(key))
}

export function jsInstanceOf(value: JsValue | null, type: JsValue | null): boolean {
  return unwrap(value) instanceof unwrap(type)
}

function outcomeOf(call: () => unknown): [JsValue | null, boolean] {
  try {
    return [wrap(call()), true]
  } catch (e) {
    // What Go code threw from a callback goes on unwinding Go code.
    if (e instanceof Panic || e instanceof Goexit || e instanceof Exit) throw e
    return [wrap(e), false]
  }
}

export function jsApply(
  callee: JsValue | null,
  receiver: JsValue | null,
  args: Slice<JsValue | null>,
): [JsValue | null, boolean] {
  return outcomeOf(() => Reflect.apply(unwrap(callee), unwrap(receiver), unwrapAll(args)))
}

export function jsConstruct(callee: JsValue | null, args: Slice<JsValue | null>): [JsValue | null, boolean] {
  return outcomeOf(() => Reflect.construct(unwrap(callee), unwrapAll(args)))
}

export function jsCopyBytes(array: JsValue | null, b: Slice<number>, toGo: boolean): number {
  if (!(array instanceof Uint8Array || array instanceof Uint8ClampedArray)) return -1
  const count = Math.min(array.length, b.len)
  if (toGo) byteView(b).set(array.subarray(0, count))
  else array.set(byteView(b).subarray(0, count))
  return count
}

export function jsFunction<V>(
  body: ((receiver: V, args: Slice<V>) => any) | null,
  accept: ((receiver: JsValue | null, args: Slice<JsValue | null>) => [V, Slice<V>, boolean]) | null,
  convert: ((result: any) => JsValue | null) | null,
): JsValue {
  const mayWait = Object.prototype.toString.call(body) === "[object AsyncFunction]"
  return function (this: unknown, ...values: unknown[]): unknown {
    const [receiver, args, live] = accept!(wrap(this), pointers.of(values.map(wrap)))
    if (!live) return undefined
    if (!mayWait) return unwrap(convert!(body!(receiver, args)))
    // In an array, so that a promise that it returns is awaited outside its goroutine.
    return enter(async () => [convert!(await body!(receiver, args))]).then(([result]) => unwrap(result))
  }
}
