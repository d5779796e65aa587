// The types of the VM's protocol.

export type * from "../../../npm/compiler/src/debug-protocol.ts"
