// @goscript/builtin, which generated code imports as `$`. See docs/runtime.md.

export * from "./alone.ts"
export * from "./bytes.ts"
export * from "./complex.ts"
export * from "./complex-elems.ts"
export * from "./crash.ts"
export * from "./defer.ts"
export * from "./elems.ts"
export * from "./empty-elems.ts"
export * from "./engine.ts"
export * from "./equal.ts"
export * from "./evicting-map.ts"
export * from "./float.ts"
export { objectAddress, objectAddress as sliceAddress } from "./identity.ts"
export * from "./halves.ts"
export * from "./int.ts"
export * from "./interface.ts"
export { typeOf as peekType, valueOf as peekValue } from "./interface.ts"
export * from "./layout.ts"
export * from "./long.ts"
export * from "./long-fields.ts"
export * from "./map.ts"
export * from "./memory.ts"
export * from "./number-longs.ts"
export * from "./panic.ts"
export * from "./pointer.ts"
export * from "./print.ts"
export * from "./reflect-chan.ts"
export * from "./reflect-type.ts"
export * from "./reflect-value.ts"
export * from "./slice.ts"
export * from "./sort.ts"
export * from "./string.ts"
export * from "./string-view.ts"
export * from "./string-view-keys.ts"
export { unpackNumbers, unpackRows, unpackStructs } from "./tables.ts"
export * from "./type.ts"
export * from "./type-text.ts"
export * from "./unsafe-address.ts"
export * from "./unsafe-cast.ts"
export * from "./unsafe-pointer.ts"
export * from "./unsafe-slice.ts"

export { Chan, ChanOp, chanCap, chanLen, close, makeChan, recv, recvOk, send } from "./chan.ts"
export * from "./collector.ts"
export * from "./deferred.ts"
export * from "./files.ts"
export * from "./js.ts"
export * from "./library.ts"
export * from "./process.ts"
export * from "./program.ts"
export {
  currentGoroutine,
  go,
  goexit,
  Goroutine,
  goroutineCount,
  goroutineId,
  park,
  ready,
  readyLast,
  spin,
  wait,
  waitUntilIdle,
  yieldNow,
} from "./scheduler.ts"
export * from "./select.ts"
export { callers, frameAt, frameCounter, withName } from "./stack.ts"
export * from "./time.ts"
export * from "./words.ts"
export * from "./api/index.ts"
