// What the page and the compiler's worker say to each other.

import type { Compiler, Files, Pass, Result } from "../../../npm/compiler/src/browser/types.ts"
import type { Request, Response } from "../../../npm/compiler/src/debug-protocol.ts"

export type * from "../../../npm/compiler/src/browser/types.ts"

export interface Calls extends Pick<Compiler, "check" | "compile" | "gsir" | "bytecode" | "asyncReport"> {
  passes(): Promise<readonly Pass[]>
  /** The page chooses the `id` of a session. */
  openSession(id: number, files: Files): Promise<Result>
  request(id: number, request: Request): Promise<Response>
  closeSession(id: number): Promise<void>
  /** Answers unless the worker is stuck. */
  ping(): Promise<void>
}

export interface CallMessage {
  id: number
  name: keyof Calls
  args: unknown[]
  baseUrl: string
}

export type ReplyMessage =
  | { id: number; result: unknown }
  | { id: number; error: string }
  | { loaded: number; total: number }
