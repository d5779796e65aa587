// The forms of slices, arrays and maps. They are copied, apart from bytes, and
// what Go changes in an argument is copied back when the call ends.

import { type Elems, MAX_BYTES } from "../elems.ts"
import { byteView } from "../files.ts"
import type { GoMap } from "../map.ts"
import { nilSlice, Slice, type Store } from "../slice.ts"
import { type Form, isSame, Mismatch, within, writeBacks } from "./form.ts"

function isList(value: any): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value)
}

function listToGo(value: ArrayLike<unknown>, elem: Form): unknown[] {
  const items = new Array<unknown>(value.length)
  let i = 0
  try {
    for (; i < items.length; i++) items[i] = elem.toGo(value[i])
  } catch (e) {
    throw within(e, `[${i}]`)
  }
  return items
}

function listToJS(array: Store<unknown>, offset: number, length: number, elem: Form): unknown[] {
  const items = new Array<unknown>(length)
  for (let i = 0; i < length; i++) items[i] = elem.toJS(array[offset + i])
  return items
}

export function sliceForm(kind: Elems<any>, elem: Form): Form {
  return {
    toGo(value) {
      if (value === null || value === undefined) return nilSlice
      if (!isList(value)) throw new Mismatch("an array", value)
      const s = kind.of(listToGo(value, elem))
      if (writeBacks !== null) {
        const inPlace = elem.inPlace ?? elem.asElement
        const { array, offset, len } = s
        const before = (array as unknown[]).slice(offset, offset + len)
        if (inPlace !== undefined) for (let i = 0; i < len; i++) before[i] = inPlace.copy(before[i])
        writeBacks.push(() => {
          for (let i = 0; i < len; i++) {
            const now = array[offset + i]
            const same = inPlace === undefined ? Object.is(now, before[i]) : inPlace.same(now, before[i])
            if (!same) Reflect.set(value, i, elem.toJS(now))
          }
        })
      }
      return s
    },
    toJS: (s) => listToJS(s.array, s.offset, s.len, elem),
  }
}

function bytesToGo(value: unknown): Uint8Array {
  if (!(value instanceof Uint8Array)) throw new Mismatch("a Uint8Array", value)
  // The methods of a subclass, such as Node's Buffer, differ.
  return value.constructor === Uint8Array ? value : new Uint8Array(value.buffer, value.byteOffset, value.length)
}

/** Go works in the caller's own bytes. What it gives back is a copy. */
export const bytesForm: Form = {
  toGo(value) {
    if (value === null || value === undefined) return nilSlice
    const array = bytesToGo(value)
    if (array.length > MAX_BYTES) throw new RangeError("Go takes at most 2^32-1 bytes")
    return new Slice(array, 0, array.length, array.length)
  },
  toJS: (s) => byteView(s).slice(),
  view: byteView,
}

export function arrayForm(kind: Elems<any>, length: number, elem: Form, ofBytes: boolean = false): Form {
  return {
    toGo(value) {
      if (!isList(value) || value.length !== length) {
        throw new Mismatch(`${ofBytes ? "a Uint8Array" : "an array"} of length ${length}`, value)
      }
      return kind.arrayOf(length, listToGo(value, elem))
    },
    toJS: (array) => (ofBytes ? array.slice() : listToJS(array, 0, length, elem)),
    inPlace: {
      copy: (array) => kind.cloneArray(array),
      assign: (to, from) => kind.assignArray(to, from),
      same: (a, b) => Array.prototype.every.call(a, (item, i) => isSame(elem, item, b[i])),
    },
  }
}

export function mapForm(make: () => GoMap<any, any>, key: Form, elem: Form): Form {
  const entries = (map: GoMap<any, any>) => Array.from({ [Symbol.iterator]: () => map.entries() })
  return {
    toGo(value) {
      if (value === null || value === undefined) return null
      if (!(value instanceof Map)) throw new Mismatch("a Map", value)
      const map = make()
      const given: [unknown, unknown, unknown][] = []
      for (const [k, v] of value) {
        let step = " (a key)"
        try {
          const goKey = key.toGo(k)
          step = `[${typeof k === "object" ? "..." : String(k)}]`
          map.set(goKey, elem.toGo(v))
          if (writeBacks !== null) given.push([k, goKey, map.get(goKey)])
        } catch (e) {
          throw within(e, step)
        }
      }
      writeBacks?.push(() => {
        const known = make()
        for (const [k, goKey, before] of given) {
          const now = map.get(goKey)
          known.set(goKey, true)
          if (Object.is(now, before)) continue
          if (now === undefined) value.delete(k)
          else value.set(k, elem.toJS(now))
        }
        for (const [k, v] of entries(map)) if (known.get(k) === undefined) value.set(key.toJS(k), elem.toJS(v))
      })
      return map
    },
    toJS: (map) => new Map(map === null ? [] : entries(map).map(([k, v]) => [key.toJS(k), elem.toJS(v)])),
  }
}
