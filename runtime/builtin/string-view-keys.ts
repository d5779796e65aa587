// Equality, hashing and maps for values that may hold views of strings.
//
// A map only ever has plain keys. Those that were views are kept beside it, for `range`.

import { hash, valueEqual } from "./equal.ts"
import { HashMap } from "./hash-map.ts"
import { type GoMap, mapEntries, mapSet } from "./map.ts"
import { copyValue, type Raw } from "./memory.ts"
import { makeMap, mapFind } from "./reflect-value.ts"
import { StringView, textOf } from "./string-view.ts"
import { Kind, type Type } from "./type.ts"

/** The value itself, or a copy that has text in place of each view. */
function plainValue(value: Raw, type: Type): Raw {
  if (type.kind === Kind.String) return textOf(value)
  if (type.kind === Kind.Interface) return plainInterface(value)
  const isStruct = type.kind === Kind.Struct
  if (!isStruct && (type.kind !== Kind.Array || type.elem!.kind < Kind.Array)) return value
  let result = value
  for (let i = 0; i < (isStruct ? type.fields.length : type.length); i++) {
    const key = isStruct ? type.fields[i].key : i
    const part = plainValue(value[key], isStruct ? type.fields[i].type : type.elem!)
    if (Object.is(part, value[key])) continue
    if (result === value) result = copyValue(value, type)
    result[key] = part
  }
  return result
}

export function plainInterface(boxed: any): any {
  if (typeof boxed !== "object" || boxed === null) return boxed
  const type: Type = boxed.$type
  if (type.kind === Kind.Pointer) return boxed
  const value = plainValue(boxed.$value, type)
  return value === boxed.$value ? boxed : type.box(value)
}

export function viewEqual(a: Raw, b: Raw, type: Type | null): boolean {
  return valueEqual(plainValue(a, type!), plainValue(b, type!), type)
}

export function hashView(boxed: any): number {
  return hash(plainInterface(boxed))
}

interface ViewMap extends GoMap<Raw, Raw> {
  /** From a plain key to the key that was stored. */
  $viewKeys?: GoMap<Raw, Raw>
}

function plainKey(map: ViewMap | null, key: Raw): Raw {
  return key instanceof StringView ? key.text : map instanceof HashMap ? plainValue(key, map.keyType) : key
}

function emptyLike(map: ViewMap): ViewMap {
  return map instanceof HashMap ? makeMap(map.keyType) : new (map.constructor as MapConstructor)()
}

function keepViewKeys(map: ViewMap): ViewMap {
  const kept = (map.$viewKeys = emptyLike(map))
  const { delete: remove, clear } = map
  map.delete = (key) => [remove.call(map, key), kept.delete(key)]
  map.clear = () => [clear.call(map), kept.clear()]
  return kept
}

export function setViewKey(map: ViewMap | Raw, key: Raw, value: Raw): void {
  const plain = plainKey(map, key)
  mapSet(map, plain, value)
  if (Object.is(plain, key)) map.$viewKeys?.delete(plain)
  else (map.$viewKeys ?? keepViewKeys(map)).set(plain, key)
}

export function deleteViewKey(map: ViewMap | Raw, key: Raw): void {
  map?.delete(plainKey(map, key))
}

export function findViewKey(map: Raw, key: Raw, type: Type | null): [Raw, boolean] {
  return mapFind(map, plainValue(key, type!), type)
}

function* storedKeys(map: ViewMap): Iterator<Raw> {
  for (const [key] of iterateViewKeys(map)) yield key
}

export function* iterateViewKeys(map: ViewMap | Raw): Raw {
  for (const [key, value] of mapEntries(map)) yield [map.$viewKeys?.get(key) ?? key, value]
}

/** As much of a map as `range` uses, with the keys as they were stored. */
export function withViewKeys<M extends ViewMap | null>(map: M): M {
  if (map?.$viewKeys === undefined) return map
  return { size: map.size, keys: () => storedKeys(map), entries: () => iterateViewKeys(map) } as M
}

/** It also takes a map that a literal has just filled with views. */
export function cloneViewMap<M extends ViewMap | null>(map: M): M {
  if (map === null) return map
  const clone = emptyLike(map)
  for (const [key, value] of iterateViewKeys(map)) setViewKey(clone, key, value)
  return clone as M
}
