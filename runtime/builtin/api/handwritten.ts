// Calls from Go into the handwritten packages of --gs-path. See docs/extending.md.

import { callHost, hostPanic, isAsync } from "./callbacks.ts"
import type { Signature } from "./calls.ts"
import { type Form, lazily, Mismatch } from "./form.ts"

export interface Import {
  signature: Signature
  run: Function
  /** Go waits for a promise only in the calls that have an async function as an argument. */
  withCallback?: boolean
}

export function imported(describe: () => Import): (...args: any[]) => any {
  const prepared = lazily(() => {
    const spec = describe()
    return { ...spec, plain: { ...spec.signature, wait: () => refusePromise(spec.signature.name) } }
  })
  return (...args) => {
    const { signature, plain, run, withCallback } = prepared()
    const waits = signature.wait !== undefined && (!withCallback || args.some(isAsync))
    return callHost(waits ? signature : plain, run, undefined, args)
  }
}

function refusePromise(name: string): never {
  const advice = 'list it under "async" in meta.json'
  throw hostPanic(new TypeError(`${name} returned a promise, which Go does not wait for; ${advice}`))
}

/** Calls a method of the first argument. */
export function methodOf(name: string): Function {
  return (self: any, ...args: unknown[]) => self[name](...args)
}

const objectOf = /*@__PURE__*/ new WeakMap<object, object>()
const structOf = /*@__PURE__*/ new WeakMap<object, object>()

function pair(struct: object, object: object): void {
  objectOf.set(struct, object)
  structOf.set(object, struct)
}

/** A pointer to a struct whose state is an instance of a handwritten class. A zero value gets a new one. */
export function handleForm(name: string, Struct: new () => object, Class: new (...args: any[]) => object): Form {
  return {
    toGo(object) {
      if (object === null || object === undefined) return null
      if (!(object instanceof Class)) throw new Mismatch("a " + name, object)
      if (!structOf.has(object)) pair(new Struct(), object)
      return structOf.get(object)
    },
    toJS(struct) {
      if (struct === null) return null
      if (!objectOf.has(struct)) pair(struct, new Class())
      return objectOf.get(struct)
    },
  }
}
