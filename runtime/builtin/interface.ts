// Interface values: boxing, type tests and assertions.

import { type Panic, typeAssertionError } from "./panic.ts"
import { boolType, intType, stringType, type Type } from "./type.ts"
import { methodName, typeText } from "./type-text.ts"

export function box(type: Type | null, value: unknown): any {
  return type!.box(value)
}

/** The dynamic type, or null for a nil interface. */
export function typeOf(boxed: any): Type | null {
  if (typeof boxed === "object") return boxed === null ? null : boxed.$type
  return typeof boxed === "string" ? stringType() : typeof boxed === "boolean" ? boolType() : intType()
}

/** The borrowed value in an interface that is not nil. */
export function valueOf(boxed: any): any {
  return typeof boxed === "object" ? boxed.$value : boxed
}

export function isInt(boxed: any): boolean {
  return typeof boxed === "number" || typeof boxed === "bigint"
}

export function implementsType(boxed: any, iface: Type): boolean {
  if (typeof boxed !== "object") return iface.keys.length === 0
  return boxed !== null && typeImplements(boxed.$type, iface)
}

export function typeImplements(type: Type | null, iface: Type | null): boolean {
  const verdicts = iface!.verdicts
  const id = type!.id
  if (id < verdicts.length && verdicts[id] >= 0) return verdicts[id] === 1
  while (verdicts.length <= id) verdicts.push(-1)
  verdicts[id] = missingKey(type!, iface!) === undefined ? 1 : 0
  return verdicts[id] === 1
}

function missingKey(type: Type, iface: Type): string | undefined {
  return iface.keys.find((key) => !type.keys.includes(key))
}

export function assertType<T = any>(boxed: any, type: Type, staticType: string = "interface {}"): T {
  // Spelled out, so that each numbered copy learns the few types that it sees.
  if (typeof boxed === "object" && boxed !== null && boxed.$type === type) return boxed.$value
  if (typeOf(boxed) === type) return boxed
  throw wrongType(typeOf(boxed), type, staticType)
}

export function assertInterface<T = any>(boxed: any, iface: Type, _staticType?: string): T {
  if (implementsType(boxed, iface)) return boxed
  const actual = typeOf(boxed)
  if (actual === null) throw wrongType(null, iface, "interface")
  const missing = methodName(missingKey(actual, iface)!)
  throw typeAssertionError(
    `interface conversion: ${typeText(actual)} is not ${typeText(iface)}: missing method ${missing}`,
  )
}

function wrongType(actual: Type | null, wanted: Type, staticType: string): Panic {
  const actualText = actual === null ? "nil" : typeText(actual)
  let text = `interface conversion: ${staticType} is ${actualText}, not ${typeText(wanted)}`
  if (actual !== null && actualText === typeText(wanted)) {
    text += ` (types from different ${packageOf(actual) === packageOf(wanted) ? "scopes" : "packages"})`
  }
  return typeAssertionError(text)
}

/** The package that declares a type, or else one of its fields or methods. */
function packageOf({ pkg, fields, spec }: Type): string | undefined {
  return [pkg, ...fields.map((field) => field.pkg), ...(spec.packages ?? [])].find((path) => path !== "")
}
