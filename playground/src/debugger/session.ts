// One program in the VM: its position, its output, and the movements along its run.

import type { CompilerClient } from "../compiler/client.ts"
import type { Files, Result as Compiled } from "../compiler/messages.ts"
import { OutputTail, type Tail } from "../run/output.ts"
import type { Command, Commands, Movement, Output, Request, Result, StartOptions, Status } from "./protocol.ts"

/** How long the VM runs before the worker looks at its other messages. */
const sliceMilliseconds = 40
const maxLoggedWrites = 20_000
const maxLoggedCharacters = 2_000_000

let lastId = 0

export class Session {
  status: Status | undefined
  private readonly id = ++lastId
  private readonly compiler: CompilerClient
  private budget = 200_000
  private pausing = false
  /** The latest writes, including those after the current position. */
  private log: Output[] = []
  private logIsCut = false

  constructor(compiler: CompilerClient) {
    this.compiler = compiler
  }

  compile(files: Files): Promise<Compiled> {
    return this.compiler.call("openSession", this.id, files)
  }

  close(): void {
    // A worker that has gone took its sessions with it.
    this.compiler.call("closeSession", this.id).catch(() => {})
  }

  async request<C extends Command>(command: C, fields: Commands[C][0]): Promise<Result<C>> {
    const response = await this.compiler.call("request", this.id, { command, ...fields } as Request)
    if ("error" in response) throw new Error(response.error)
    return response as Result<C>
  }

  async start(options: StartOptions): Promise<void> {
    this.arrive(await this.request("start", options))
  }

  /** Calls `onProgress` between slices of a long movement. */
  async forward(movement: Movement, onProgress: () => void): Promise<void> {
    this.pausing = false
    this.arrive(await this.request("forward", { ...movement, budget: this.budget }))
    while (this.status!.reason === "budget" && !this.pausing) {
      onProgress()
      const began = performance.now()
      this.arrive(await this.request("resume", { budget: this.budget }))
      const scale = Math.min(2, sliceMilliseconds / (performance.now() - began))
      this.budget = Math.round(Math.min(5e7, Math.max(1e5, this.budget * scale)))
    }
  }

  pause(): void {
    this.pausing = true
  }

  async back(movement: Movement): Promise<void> {
    this.arrive(await this.request("back", movement))
  }

  async seek(position: number): Promise<void> {
    this.arrive(await this.request("seek", { position }))
  }

  /** What had been written at the current position. */
  output(): Tail {
    const tail = new OutputTail()
    tail.join({ chunks: this.log.filter(({ position }) => position <= this.status!.position), dropped: this.logIsCut })
    return tail.read()
  }

  private arrive(status: Status): void {
    this.status = status
    const log = this.log.concat(status.output)
    let first = log.length
    for (let size = 0; first > 0 && size < maxLoggedCharacters && log.length - first < maxLoggedWrites; ) {
      size += log[--first].text.length
    }
    this.log = log.slice(first)
    this.logIsCut ||= first > 0
  }
}
