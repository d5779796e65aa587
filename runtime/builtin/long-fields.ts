// Descriptors of 64-bit fields that are stored as a number or as two halves.
// Reflection reaches each through an accessor, as a bigint.

import { toInt, toUint } from "./int.ts"
import { highHalf, joinInt64, joinUint64, lastLowHalf, toInt64, toUint64 } from "./long.ts"
import { AS_BIGINT } from "./pointer.ts"
import { type FieldSpec, Kind, type StructClass } from "./type.ts"

type Accessor = { get(): bigint; set(value: bigint): void } & ThisType<any>

function withAccessor(struct: StructClass, field: FieldSpec, key: string, accessor: Accessor): FieldSpec {
  Object.defineProperty(struct.prototype, key + AS_BIGINT, { ...accessor, configurable: true })
  return { ...field, key: key + AS_BIGINT }
}

export function numberField(struct: StructClass, field: FieldSpec): FieldSpec {
  const key = field.key ?? field.name
  const signed = field.type.kind === Kind.Int64
  return withAccessor(struct, field, key, {
    get() {
      return signed ? toInt64(this[key]) : toUint64(this[key])
    },
    set(value) {
      this[key] = signed ? toInt(value) : toUint(value)
    },
  })
}

/** The key of the field is that of its low half. */
export function halvesField(struct: StructClass, field: FieldSpec, high: string): FieldSpec {
  const low = field.key!
  const join = field.type.kind === Kind.Int64 ? joinInt64 : joinUint64
  return withAccessor(struct, field, low, {
    get() {
      return join(this[high], this[low])
    },
    set(value) {
      this[high] = highHalf(value)
      this[low] = lastLowHalf()
    },
  })
}
