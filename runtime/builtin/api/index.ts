// What a library's index.ts uses. See docs/library.md.

export { callHost, funcForm, interfaceForm, onceAsync, waitForHost } from "./callbacks.ts"
export { asPanic, type Call, exported, GoPanic, once, overloaded, snapshot } from "./calls.ts"
export * from "./collections.ts"
export { anyForm, opaqueForm, parameterForm } from "./dynamic.ts"
export { errorForm, errorWrapper, GoError, GoErrorObject } from "./errors.ts"
export { type Form, lazyForm } from "./form.ts"
export * from "./handwritten.ts"
export * from "./scalars.ts"
export { type Channel, chanForm, contextForm, pausable, rangeOver, seqForm, type Steps, stepsOf } from "./streams.ts"
export {
  arrayPointers, GoObject, refForm, type StructForm, structForm, structPointerForm, structPointers,
} from "./structs.ts"
