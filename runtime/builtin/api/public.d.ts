// The part of the runtime that a library's index.d.ts refers to.

export interface Channel<T> extends AsyncIterable<T> {
  send(value: T): Promise<void>
  close(): void
}

export declare class GoObject {
  protected readonly $go: unknown
}

/** An error from Go. What it wraps is its `cause`, or if there are several, its `errors`. */
export declare class GoError extends Error {
  readonly errors?: Error[]
  protected readonly $boxed: unknown
  /** Go's errors.Is. */
  is(target: Error | null): boolean
}

export declare class GoErrorObject extends GoError {}

/** A panic that reached JavaScript. */
export declare class GoPanic extends Error {}
