// Sizes and offsets, as Go has them on a 64-bit target.

import { addUint, andNotUint, mulUint } from "./int.ts"
import { Kind, type Type } from "./type.ts"

interface Layout {
  size: number
  align: number
  hasPointers: boolean
  /** Of a struct's fields. */
  offsets: number[]
}

// By kind. Arrays and structs are worked out.
const SIZES = [0, 1, 8, 1, 2, 4, 8, 8, 1, 2, 4, 8, 8, 4, 8, 8, 16, 0, 8, 8, 16, 8, 8, 24, 16, 0, 8]

const layouts: Layout[] = []

export function layoutOf(type: Type): Layout {
  return (layouts[type.id] ??= computeLayout(type))
}

function computeLayout(type: Type): Layout {
  if (type.kind === Kind.Array) {
    const { size, align, hasPointers } = layoutOf(type.elem!)
    return { size: mulUint(size, type.length), align, hasPointers: hasPointers && type.length > 0, offsets: [] }
  }
  if (type.kind !== Kind.Struct) {
    const size = SIZES[type.kind]
    const align = type.kind === Kind.Complex64 ? 4 : Math.min(size, 8)
    return { size, align, hasPointers: type.kind > Kind.Array, offsets: [] }
  }
  const layout: Layout = { size: 0, align: 1, hasPointers: false, offsets: [] }
  const roundUp = (size: number, align: number) => andNotUint(addUint(size, align - 1), align - 1)
  for (const field of type.fields) {
    const { size, align, hasPointers } = layoutOf(field.type)
    const offset = roundUp(layout.size, align)
    layout.offsets.push(offset)
    layout.size = addUint(offset, size)
    layout.align = Math.max(layout.align, align)
    layout.hasPointers ||= hasPointers
  }
  // Go pads an empty last field, so that its address stays inside the struct.
  if (layout.size > 0 && layout.offsets.at(-1) === layout.size) layout.size = addUint(layout.size, 1)
  layout.size = roundUp(layout.size, layout.align)
  return layout
}

export function sizeOf(type: Type | null): number {
  return layoutOf(type!).size
}

export function alignOf(type: Type | null): number {
  return layoutOf(type!).align
}

export function offsetOf(type: Type | null, field: number): number {
  return layoutOf(type!).offsets[field]
}
