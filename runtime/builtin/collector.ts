// The intrinsics behind runtime.GC, runtime.AddCleanup and package weak.

import { callLater, host, nodeProcess } from "./host.ts"
import { ArrayRef, ElemRef, FieldRef } from "./pointer.ts"
import { holdForHost } from "./program.ts"
import { currentGoroutine, park, ready } from "./scheduler.ts"

/** Holds the object around a variable weakly, and can make the pointer again. */
export type Weak = { holder: WeakRef<object>; place: Place; kind: new (holder: any, place: any) => object }
export type Cleanup = { action: () => void }
/** The key of a field or the index of an element; null for a whole variable. */
type Place = PropertyKey | null

const weakPointers = /*@__PURE__*/ new WeakMap<object, Map<Place, Weak>>()
let cleanups: FinalizationRegistry<Cleanup> | undefined
let collect: (() => void) | undefined

/** The object that lives as long as a pointer's variable does, and where that is in it. */
function locate(pointer: object): [object, Place] {
  if (pointer instanceof FieldRef) return [pointer.object, pointer.key]
  return pointer instanceof ElemRef || pointer instanceof ArrayRef ? [pointer.array, pointer.offset] : [pointer, null]
}

export function makeWeak(pointer: object | null): Weak | null {
  if (pointer === null) return null
  const [holder, place] = locate(pointer)
  // A pointer to an array is not one to its first element.
  const key = pointer instanceof ArrayRef ? `[${pointer.offset}]` : place
  let known = weakPointers.get(holder)
  if (known === undefined) weakPointers.set(holder, (known = new Map()))
  if (!known.has(key)) known.set(key, { holder: new WeakRef(holder), place, kind: pointer.constructor as Weak["kind"] })
  return known.get(key)!
}

export function weakTarget(weak: Weak | null): any {
  const holder = weak!.holder.deref()
  if (holder === undefined) return null
  return weak!.place === null ? holder : new weak!.kind(holder, weak!.place)
}

export function addCleanup(pointer: object | null, action: (() => void) | null): Cleanup | null {
  const cleanup = { action: action! }
  cleanups ??= new FinalizationRegistry(({ action }) => action())
  cleanups.register(locate(pointer!)[0], cleanup, cleanup)
  return cleanup
}

export function stopCleanup(cleanup: Cleanup | null): void {
  if (cleanup !== null) cleanups!.unregister(cleanup)
}

function findCollector(): () => void {
  if (host.Bun !== undefined) return () => host.Bun!.gc(true)
  try {
    const load = (name: string) => nodeProcess()!.getBuiltinModule!(name) as Record<string, (text: string) => any>
    load("node:v8").setFlagsFromString("--expose-gc")
    return load("node:vm").runInNewContext("gc")
  } catch {
    return () => {}
  }
}

export function collectGarbage(): undefined {
  const caller = currentGoroutine()
  holdForHost(1)
  // The host keeps weak targets until the turn ends, and runs cleanups in a later one.
  callLater(() => {
    ;(collect ??= findCollector())()
    callLater(() => {
      holdForHost(-1)
      ready(caller)
    }, 0)
  }, 0)
  return park("wait for GC cycle")
}

export const heapHistory = (): [number, number, number, number, number] => [0, 0, 0, 0, 0]

export function setFinalizer(_target: unknown, _finalizer: unknown): void {}
