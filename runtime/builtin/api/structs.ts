// The forms of structs and pointers. A struct is a plain object if it is only
// data, and otherwise an instance of a class that holds the Go value in `$go`.

import { ArrayRef, loadArray, type Ref, VarRef } from "../pointer.ts"
import type { Elems } from "../elems.ts"
import {
  collectWriteBacks, copyOf, explain, type Form, isSame, lazily, Mismatch, storeIn, viewOf, within, writeBacks,
} from "./form.ts"

export interface StructSpec {
  name: string
  /** The class of the Go value. */
  struct: new () => any
  /** The public class, unless the struct is only data. */
  class?: Function
  /** Makes an instance of the class, where `Object.create` cannot. */
  wrap?: (go: any, spec: StructSpec) => any
  /** The exported fields. */
  fields: Record<string, Form>
  /** Runs the initialisers that converting the fields needs. */
  ready?: () => void
}

export interface StructForm extends Form {
  readonly spec: () => StructSpec
  /** Whether the value holds a Go value of this type. */
  owns(value: any): boolean
  /** The object that stands for a pointer to the Go value. */
  view(go: any): any
}

const inspect = /*@__PURE__*/ Symbol.for("nodejs.util.inspect.custom")

/** The object that stands for each Go pointer. */
const twins = /*@__PURE__*/ new WeakMap<object, any>()

export function standsForPointer(value: { $go: object }): boolean {
  return twins.get(value.$go) === value
}

/** Converts a value that Go keeps beyond the current call. */
export function keptToGo(form: Form, value: unknown, subject: string): any {
  const outer = collectWriteBacks(null)
  try {
    return form.toGo(value)
  } catch (e) {
    throw explain(e, subject)
  } finally {
    collectWriteBacks(outer)
  }
}

function accessors({ name, fields }: StructSpec): PropertyDescriptorMap {
  const all: PropertyDescriptorMap = {}
  for (const [key, form] of Object.entries(fields)) {
    all[key] = {
      enumerable: true,
      configurable: true,
      get(this: any) {
        return viewOf(form, this.$go[key])
      },
      set(this: any, value) {
        storeIn(this.$go, key, form, keptToGo(form, value, `${name}.${key}`))
      },
    }
  }
  return all
}

function readFields({ name, struct, fields }: StructSpec, value: any, go: any = new struct()): any {
  if (typeof value !== "object" || value === null || Array.isArray(value)) {
    throw new Mismatch(`an object with the fields of ${name}`, value)
  }
  for (const key in fields) {
    try {
      const form = fields[key]
      const given = value[key]
      if (given !== undefined) storeIn(go, key, form, form.toGo(given))
    } catch (e) {
      throw within(e, "." + key)
    }
  }
  return go
}

function fieldsToJS({ fields }: StructSpec, go: any): object {
  const plain: Record<string, unknown> = {}
  for (const key in fields) plain[key] = fields[key].toJS(go[key])
  return plain
}

function sameFields({ fields }: StructSpec, a: any, b: any): boolean {
  for (const key in fields) if (!isSame(fields[key], a[key], b[key])) return false
  return true
}

export function structForm(describe: () => StructSpec): StructForm {
  const properties = lazily(() => accessors(spec()))
  const spec = lazily(() => {
    const made = describe()
    if (made.class !== undefined) {
      const toJSON = function (this: any) {
        return fieldsToJS(made, this.$go)
      }
      const show = function (this: any, _: number, options: object, format: Function) {
        return this instanceof Error ? this.stack : `${made.name} ${format(toJSON.call(this), options)}`
      }
      Object.defineProperties(made.class.prototype, {
        ...accessors(made),
        toJSON: { value: toJSON, configurable: true },
        [inspect]: { value: show, configurable: true },
      })
    }
    return made
  })
  const wrap = (go: any) => {
    const { class: type, wrap } = spec()
    if (wrap !== undefined) return wrap(go, spec())
    if (type !== undefined) return Object.assign(Object.create(type.prototype), { $go: go })
    const hidden = { $go: { value: go }, [inspect]: { value: () => fieldsToJS(spec(), go) } }
    return Object.defineProperties({}, { ...properties(), ...hidden })
  }
  const owns = (value: any) => {
    const { class: type, struct } = spec()
    return type === undefined ? value?.$go instanceof struct : value instanceof type
  }
  return {
    spec,
    owns,
    toGo(value) {
      if (owns(value)) return value.$go.clone()
      if (spec().class !== undefined && value?.$go !== undefined) throw new Mismatch("a " + spec().name, value)
      return readFields(spec(), value)
    },
    toJS: (go) => (spec().class === undefined ? fieldsToJS(spec(), go) : wrap(go.clone())),
    view(go) {
      let twin = twins.get(go)
      if (adopted.has(twin)) adopted.get(twin)!.writeBack()
      else if (!owns(twin)) twins.set(go, (twin = wrap(go)))
      return twin
    },
    inPlace: {
      copy: (go) => go.clone(),
      assign: (to, from) => to.assign(from),
      same: (a, b) => sameFields(spec(), a, b),
    },
  }
}

/** The Go value of a new instance. */
export function construct(form: StructForm, fields: object = {}): any {
  form.spec().ready?.()
  return keptToGo(form, fields, `new ${form.spec().name}: fields`)
}

/** The base of the class for a struct. */
export class GoObject {
  declare protected readonly $go: unknown

  constructor(form: StructForm, fields?: object) {
    this.$go = construct(form, fields)
  }
}

/** A caller's plain object that Go has a pointer to. They agree at each crossing. */
class Adoption {
  readonly go: any
  private readonly object: object
  private readonly spec: StructSpec
  private agreed: any
  private busy = false

  constructor(object: object, spec: StructSpec) {
    this.object = object
    this.spec = spec
    this.go = new spec.struct()
    this.agreed = this.go.clone()
  }

  read(): void {
    if (this.busy) return
    this.writeBack()
    this.busy = true
    try {
      const fresh = readFields(this.spec, this.object)
      for (const [key, form] of Object.entries(this.spec.fields)) storeIn(this.go, key, form, fresh[key])
    } finally {
      this.busy = false
    }
    this.agreed = this.go.clone()
    writeBacks?.push(() => this.writeBack())
  }

  writeBack(): void {
    const before = this.agreed
    this.agreed = this.go.clone()
    for (const [key, form] of Object.entries(this.spec.fields)) {
      if (!isSame(form, this.go[key], before[key])) Reflect.set(this.object, key, form.toJS(this.go[key]))
    }
  }
}

const adopted = /*@__PURE__*/ new WeakMap<object, Adoption>()

export function structPointerForm(form: StructForm): Form {
  return {
    toGo(value) {
      if (value === null || value === undefined) return null
      if (form.owns(value)) {
        if (!twins.has(value.$go)) twins.set(value.$go, value)
        return value.$go
      }
      if (typeof value !== "object" || value.$go !== undefined) return form.toGo(value)
      const spec = form.spec()
      let adoption = adopted.get(value)
      if (!(adoption?.go instanceof spec.struct)) {
        adopted.set(value, (adoption = new Adoption(value, spec)))
        if (spec.class === undefined) twins.set(adoption.go, value)
      }
      adoption!.read()
      return adoption!.go
    },
    toJS: (go) => (go === null ? null : form.view(go)),
  }
}

/** How to make, read and write one kind of pointer. */
export interface Pointers {
  make(value: any): any
  load(pointer: any): any
  store(pointer: any, value: any): void
}

const variables: Pointers = {
  make: (value) => new VarRef(value),
  load: (pointer: Ref<unknown>) => pointer.value,
  store: (pointer: Ref<unknown>, value) => void (pointer.value = value),
}

export const structPointers: Pointers = {
  make: (value) => value,
  load: (pointer) => pointer,
  store: (pointer, value) => pointer.assign(value),
}

export function arrayPointers(kind: Elems<any>, length: number): Pointers {
  return {
    make: (array) => new ArrayRef(array, 0),
    load: (pointer) => loadArray(pointer, length),
    store: (pointer, array) => kind.storeArray(pointer, array),
  }
}

/** The pointer behind each object that `refForm` has made or been given. */
const pointerOf = /*@__PURE__*/ new WeakMap<object, { pointer: object; isLive: boolean }>()

/** Any other pointer is an object with a `value`. */
export function refForm(elem: Form, kind: Pointers = variables): Form {
  return {
    toGo(ref) {
      if (ref === null || ref === undefined) return null
      const known = pointerOf.get(ref)
      if (known?.isLive) return known.pointer
      if (typeof ref !== "object" || !("value" in ref)) throw new Mismatch("an object with a value", ref)
      let value: unknown
      try {
        value = elem.toGo(ref.value)
      } catch (e) {
        throw within(e, ".value")
      }
      const before = copyOf(elem, value)
      const pointer = known?.pointer ?? kind.make(value)
      if (known !== undefined) kind.store(pointer, value)
      pointerOf.set(ref, { pointer, isLive: false })
      twins.set(pointer, ref)
      writeBacks?.push(() => {
        const now = kind.load(pointer)
        if (!isSame(elem, now, before)) Reflect.set(ref, "value", elem.toJS(now))
      })
      return pointer
    },
    toJS(pointer) {
      if (pointer === null) return null
      let ref = twins.get(pointer)
      if (ref === undefined) {
        ref = {
          get value() {
            return elem.toJS(kind.load(pointer))
          },
          set value(value) {
            kind.store(pointer, keptToGo(elem, value, "value"))
          },
        }
        twins.set(pointer, ref)
        pointerOf.set(ref, { pointer, isLive: true })
      } else if (!pointerOf.get(ref)!.isLive) {
        Reflect.set(ref, "value", elem.toJS(kind.load(pointer)))
      }
      return ref
    },
  }
}
