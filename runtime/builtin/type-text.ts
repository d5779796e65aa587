// A type's spelling, as reflect and run-time errors give it.

import { fromJSString } from "./string.ts"
import { type Field, Kind, type Type } from "./type.ts"

export function typeText(type: Type | null): string {
  const { name, kind, elem, key, length, spec } = type!
  if (name !== "") return name
  switch (kind) {
    case Kind.Array:
      return `[${length}]${typeText(elem)}`
    case Kind.Chan: {
      if (length !== 3) return (length === 1 ? "<-chan " : "chan<- ") + typeText(elem)
      const inner = typeText(elem)
      return inner.startsWith("<-") ? `chan (${inner})` : "chan " + inner
    }
    case Kind.Func:
      return funcText(type!)
    case Kind.Map:
      return `map[${typeText(key)}]${typeText(elem)}`
    case Kind.Pointer:
      return "*" + typeText(elem)
    case Kind.Slice:
      return "[]" + typeText(elem)
    case Kind.Struct:
      return type!.fields.length === 0 ? "struct {}" : `struct { ${type!.fields.map(fieldText).join("; ")} }`
    default:
      return spec.text!
  }
}

/** The Go name of the method with this key. */
export function methodName(key: string): string {
  return fromJSString(key.split("$")[0])
}

function funcText({ params, results, variadic }: Type): string {
  const inputs = params.map((p, i) => (variadic && i === params.length - 1 ? "..." + typeText(p.elem) : typeText(p)))
  const outputs = results.map(typeText).join(", ")
  const head = `func(${inputs.join(", ")})`
  return results.length === 0 ? head : results.length === 1 ? `${head} ${outputs}` : `${head} (${outputs})`
}

function fieldText({ name, type, tag, embedded }: Field): string {
  return (embedded ? "" : name + " ") + typeText(type) + (tag === "" ? "" : " " + quote(tag))
}

function quote(text: string): string {
  const escape = (c: string) => {
    const known = '\x07\b\f\n\r\t\v"\\'.indexOf(c)
    return "\\" + (known >= 0 ? 'abfnrtv"\\'[known] : "x" + c.charCodeAt(0).toString(16).padStart(2, "0"))
  }
  return `"${text.replace(/[\0-\x1f\x7f"\\]/g, escape)}"`
}

export function kindName(kind: number): string {
  const names =
    "invalid bool int int8 int16 int32 int64 uint uint8 uint16 uint32 uint64 uintptr float32 float64 " +
    "complex64 complex128 array chan func interface map ptr slice string struct unsafe.Pointer"
  return names.split(" ")[kind]
}
