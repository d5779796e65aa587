// The intrinsics behind runtime.GC, runtime.AddCleanup and package weak.

import { callLater, host, nodeProcess } from "./host.ts"
import { ArrayRef, ElemRef, FieldRef } from "./pointer.ts"
import { holdForHost } from "./program.ts"
import { currentGoroutine, park, ready } from "./scheduler.ts"

export type Weak = WeakRef<object>
export type Cleanup = { action: () => void }

const weakRefs = /*@__PURE__*/ new WeakMap<object, Weak>()
let cleanups: FinalizationRegistry<Cleanup> | undefined
let collect: (() => void) | undefined

/** Whether a pointer is its variable, and not a description of where that is. */
function isVariable(pointer: object): boolean {
  return !(pointer instanceof FieldRef || pointer instanceof ElemRef || pointer instanceof ArrayRef)
}

export function makeWeak(pointer: object | null): Weak | null {
  if (pointer === null || !isVariable(pointer)) return null
  if (!weakRefs.has(pointer)) weakRefs.set(pointer, new WeakRef(pointer))
  return weakRefs.get(pointer)!
}

export function weakTarget(weak: Weak | null): any {
  return weak!.deref() ?? null
}

export function addCleanup(pointer: object | null, action: (() => void) | null): Cleanup | null {
  if (!isVariable(pointer!)) return null
  const cleanup = { action: action! }
  cleanups ??= new FinalizationRegistry(({ action }) => action())
  cleanups.register(pointer!, cleanup, cleanup)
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
