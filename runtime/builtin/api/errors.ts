// Go's errors as JavaScript's, and JavaScript's objects as Go's interface values.

import { interfaceEqual, isComparable } from "../equal.ts"
import { typeOf, valueOf } from "../interface.ts"
import { fromJSString, toJSString } from "../string.ts"
import { type MethodTable, pointerType, structType, type Type } from "../type.ts"
import { inGo } from "./calls.ts"
import { type Form, lazily, Mismatch } from "./form.ts"
import { construct, standsForPointer, type StructForm, type StructSpec } from "./structs.ts"

/** A JavaScript value in a Go interface. Go sees a pointer to an empty struct. */
export class Foreign {
  declare $js: any

  clone(): Foreign {
    return this
  }

  assign(): void {}
}

/** Makes a Go type with these methods, and returns what gives a value that type. */
export function foreignType(methods: MethodTable): (value: any) => Foreign {
  const Class = class extends Foreign {}
  const hasMethods = Object.keys(methods).length > 0
  pointerType(
    structType({
      name: "js.Object",
      pkg: "js",
      class: () => Class,
      fields: () => [],
      pointerMethods: hasMethods ? () => methods : undefined,
    })(),
  )
  const known = new WeakMap<object, Foreign>()
  return (value) => {
    let foreign = known.get(value)
    if (foreign === undefined) {
      foreign = new Class()
      foreign.$js = value
      if (Object(value) === value) known.set(value, foreign)
    }
    return foreign
  }
}

/** A public class whose instances an interface can hold. */
export interface Implementer {
  form: StructForm
  /** The type of a pointer to the struct. */
  type: Type
  /** Whether no method needs a pointer. */
  byValue?: boolean
}

export function instanceToGo(known: Implementer[], value: any): any {
  const match = known.find(({ form }) => form.owns(value))
  if (match === undefined) return undefined
  if (match.byValue && !standsForPointer(value)) return match.type.elem!.box(value.$go.clone())
  return match.type.box(value.$go)
}

export function instanceToJS(known: Implementer[], boxed: any): any {
  const type = typeOf(boxed)
  const match = known.find((candidate) => candidate.type === type || candidate.type.elem === type)
  if (match === undefined || valueOf(boxed) === null) return undefined
  return match.type === type ? match.form.view(valueOf(boxed)) : match.form.toJS(valueOf(boxed))
}

/** An error from Go. What it wraps is its `cause`, or if there are several, its `errors`. */
export class GoError extends Error {
  declare readonly errors?: Error[]
  declare protected readonly $boxed: unknown

  override get name(): string {
    return "GoError"
  }

  /** Go's errors.Is. */
  is(target: Error | null): boolean {
    const goal = errorToGo(target)
    const matches = (error: any): boolean =>
      error !== null &&
      ((isComparable(typeOf(goal) ?? typeOf(error)) && interfaceEqual(error, goal)) ||
        error.Is?.(goal) === true ||
        wrappedBy(error).some(matches))
    return goal !== null && inGo(() => matches(this.$boxed))
  }
}

// The emitter gives these methods their keys first: `Unwrap$1` returns a slice.
function wrappedBy(error: any): any[] {
  const several = error.Unwrap$1?.()
  const all = several?.len > 0 ? Array.from({ length: several.len }, (_, i) => several.array[several.offset + i]) : []
  return [...all, error.Unwrap?.()].filter((inner) => inner?.$type !== undefined)
}

function messageOf(boxed: any): string {
  const text = inGo(() => boxed.Error())
  return text instanceof Promise ? boxed.$type.name : toJSString(text)
}

function hide(object: object, key: string, value: unknown): void {
  Object.defineProperty(object, key, { value, writable: true, configurable: true })
}

const errorTwins = /*@__PURE__*/ new WeakMap<object, GoError>()

function fillIn(error: GoError, boxed: any, known: Implementer[]): GoError {
  hide(error, "$boxed", boxed)
  errorTwins.set(boxed, error)
  const inner = inGo(() => wrappedBy(boxed)).map((wrapped) => errorToJS(wrapped, known))
  if (inner.length > 0) hide(error, "cause", inner[0])
  if (boxed.Unwrap$1) hide(error, "errors", inner)
  return error
}

function errorToJS(boxed: any, known: Implementer[]): Error | null {
  if (boxed === null) return null
  if (boxed instanceof Foreign) return boxed.$js
  return errorTwins.get(boxed) ?? fillIn(instanceToJS(known, boxed) ?? new GoError(messageOf(boxed)), boxed, known)
}

const foreignError = /*@__PURE__*/ lazily(() =>
  foreignType({
    Error(this: Foreign) {
      return fromJSString(String(this.$js?.message ?? this.$js))
    },
    Unwrap(this: Foreign) {
      return this.$js?.cause instanceof Error ? errorToGo(this.$js.cause) : null
    },
  }),
)

/** Takes anything that can be thrown. */
export function thrownToGo(thrown: any): any {
  return thrown?.$boxed ?? foreignError()(thrown)
}

function errorToGo(value: any): any {
  if (value === null || value === undefined) return null
  if (!(value instanceof Error)) throw new Mismatch("an Error", value)
  return thrownToGo(value)
}

export function errorForm(implementers: () => Implementer[] = () => []): Form {
  const known = lazily(implementers)
  return { toGo: errorToGo, toJS: (boxed) => errorToJS(boxed, known()) }
}

/** The `wrap` of a struct that is an error. */
export function errorWrapper(type: Type, byValue: boolean): (go: any, spec: StructSpec) => any {
  return (go, spec) => {
    const boxed = byValue ? type.elem!.box(go.clone()) : type.box(go)
    const error = Reflect.construct(Error, [messageOf(boxed)], spec.class!)
    hide(error, "$go", go)
    hide(error, "$boxed", boxed)
    hide(error, "name", spec.name)
    return error
  }
}

/** The base of the class for a struct that is an error. */
export class GoErrorObject extends GoError {
  constructor(form: StructForm, fields?: object) {
    super()
    const { stack: _, ...state } = Object.getOwnPropertyDescriptors(form.spec().wrap!(construct(form, fields), form.spec()))
    Object.defineProperties(this, state)
  }
}
