// A form converts the values of one Go type to and from those of the public API.
// See docs/library.md.

export interface Form {
  /** Throws a Mismatch for a value that the Go type cannot hold. */
  toGo(value: any): any
  toJS(value: any): any
  /** For a struct or an array, which is stored in place. */
  inPlace?: InPlace
  /** For a complex number, which is stored in place only as an element. */
  asElement?: Omit<InPlace, "assign">
  /** Like `toJS`, but it shares the Go value's storage where it can. */
  view?(value: any): any
}

export interface InPlace {
  copy(value: any): any
  assign(to: any, from: any): void
  same(a: any, b: any): boolean
}

/** Says what is wrong with a value, while the way to it is being unwound. */
export class Mismatch {
  path = ""
  readonly expected: string
  readonly value: unknown
  readonly outOfRange: boolean

  constructor(expected: string, value: unknown, outOfRange: boolean = false) {
    this.expected = expected
    this.value = value
    this.outOfRange = outOfRange
  }
}

/** Adds a step to the front of a mismatch's path. */
export function within(thrown: unknown, step: string): unknown {
  if (thrown instanceof Mismatch) thrown.path = step + thrown.path
  return thrown
}

function describe(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.length > 40 ? value.slice(0, 40) + "..." : value)
  if (typeof value === "bigint") return value + "n"
  if (typeof value === "function") return "a function"
  if (typeof value !== "object" || value === null) return String(value)
  return Array.isArray(value) ? "an array" : `an object (${value.constructor?.name ?? "Object"})`
}

/** The error that a caller sees for a mismatch in `subject`. */
export function explain(thrown: unknown, subject: string): unknown {
  if (!(thrown instanceof Mismatch)) return thrown
  const text = `${subject}${thrown.path} must be ${thrown.expected}, not ${describe(thrown.value)}`
  return thrown.outOfRange ? new RangeError(text) : new TypeError(text)
}

export function lazily<T>(make: () => T): () => T {
  let made: T | undefined
  return () => (made ??= make())
}

/** The form of a type that may contain itself. */
export function lazyForm(make: () => Form): Form {
  const form = lazily(make)
  return {
    toGo: (value) => form().toGo(value),
    toJS: (value) => form().toJS(value),
    view: (value) => viewOf(form(), value),
    get inPlace() {
      return form().inPlace
    },
  }
}

export function viewOf(form: Form, value: unknown): unknown {
  return form.view === undefined ? form.toJS(value) : form.view(value)
}

export function copyOf(form: Form, value: unknown): unknown {
  return form.inPlace === undefined ? value : form.inPlace.copy(value)
}

export function isSame(form: Form, a: unknown, b: unknown): boolean {
  return (form.inPlace ?? form.asElement)?.same(a, b) ?? Object.is(a, b)
}

export function storeIn(holder: any, key: string | number, form: Form, value: unknown): void {
  if (form.inPlace === undefined) holder[key] = value
  else form.inPlace.assign(holder[key], value)
}

/** What one call does, once it ends, to show Go's changes in its arguments. */
export type WriteBacks = (() => void)[]

/** Those of the call whose arguments are being converted, if one's are. */
export let writeBacks: WriteBacks | null = null

/** Returns the list that was in use. */
export function collectWriteBacks(list: WriteBacks | null): WriteBacks | null {
  const outer = writeBacks
  writeBacks = list
  return outer
}
