// The requests and responses of the virtual machine's debugger, as JSON.
//
// A run is a numbered sequence of instructions, and a `position` counts those
// that have run. A session moves along that sequence in both directions.

/** Lines and columns count from 1, and a column counts bytes. */
export interface Location {
  file: string;
  line: number;
  column: number;
}

export interface StartOptions {
  /** Picks an interleaving. Without one, goroutines run in Go's usual order. */
  seed?: number;
  /** Caps the heap, in bytes. */
  heapSize?: number;
  /** Ends the run with a report at its first data race. */
  race?: boolean;
  maxSteps?: number;
  /** Forces a collection after this many allocations. */
  gcEvery?: number;
  stdin?: string;
  /** `os.Args[1:]`. */
  args?: string[];
}

/**
 * Where a movement stops, besides at breakpoints and at either end of the run.
 * Only `instruction` and `collection` stop in the standard library.
 *
 * - `instruction`, `into`: the next instruction or line, of whichever goroutine runs.
 * - `over`: the goroutine's next line that is not in a function that it calls.
 * - `out`: where the goroutine returns to its caller.
 * - `switch`: the next line of another goroutine.
 * - `collection`: just after the next collection.
 * - `continue`: nowhere else.
 */
export type Motion =
  | "instruction"
  | "into"
  | "over"
  | "out"
  | "switch"
  | "collection"
  | "continue";

export interface Movement {
  motion: Motion;
  /** Stops only in this goroutine. For `over` and `out`, the default is the current one. */
  goroutine?: number;
}

export interface Output {
  stream: "stdout" | "stderr";
  text: string;
  /** It has been written once the session is at this position. */
  position: number;
}

export interface StackEntry {
  function: string;
  /** Code that the machine made has none. */
  location?: Location;
  /** It is in the standard library. */
  library: boolean;
}

/** Why a program failed. Go's text for it is in the output as well. */
export interface Report {
  kind: "deadlock" | "race" | "panic" | "fatal";
  message: string;
  /** Each goroutine of a deadlock, the two accesses of a race, or else the one that failed. */
  parts: {
    goroutine: number;
    /** As in "chan receive", "write" or "previous read". */
    what: string;
    /** The innermost line of the user's code. */
    location?: Location;
    stack: StackEntry[];
    createdAt?: Location;
  }[];
}

export interface Status {
  /** After `budget` the movement is not over: send `resume` to go on with it. */
  reason: "start" | "step" | "breakpoint" | "budget" | "exit";
  position: number;
  /** The highest position that the session has reached. */
  furthest: number;
  /** The virtual clock, in nanoseconds since the start. */
  time: number;
  collections: number;
  /** The goroutine that runs next, or that ended the run. */
  goroutine?: number;
  /** That goroutine's innermost line of the user's code. */
  location?: Location;
  /** What is new. Passing a position again does not repeat its output. */
  output: Output[];
  exitCode?: number;
  report?: Report;
}

export interface Goroutine {
  /** Zero for one that runs a timer's action or a finalizer. */
  id: number;
  state: "running" | "runnable" | "blocked";
  /** Why it is blocked, in Go's words. */
  reason?: string;
  /** The function that it started with. */
  function: string;
  /** Its innermost line of the user's code. */
  location?: Location;
  createdAt?: Location;
  /** The channels that it waits on. */
  channels: number[];
}

export interface Frame extends StackEntry {
  /** Zero is the innermost. */
  index: number;
  /** The number of its current instruction in the function's listing. */
  instruction: number;
}

export interface Value {
  name: string;
  type: string;
  /** One line in Go's syntax, cut short if it is long. */
  text: string;
  /** For `expand`, if it has parts. It is valid until the session moves. */
  ref?: number;
  /** The heap block that it points into. For a channel, this is its id. */
  block?: number;
}

export interface Channel {
  /** The offset of its heap block. */
  id: number;
  type: string;
  /** The user's variables that hold it. */
  names: string[];
  capacity: number;
  length: number;
  closed: boolean;
  /** The oldest first, and at most 100. */
  buffer: Value[];
  /** In the order in which they will be served, and at most 100 of each. */
  receivers: number[];
  senders: { goroutine: number; value: Value }[];
}

/** The positions between which a goroutine was in one state. */
export interface Span {
  goroutine: number;
  state: Goroutine["state"];
  from: number;
  to: number;
  /** For `blocked`: why, and where. */
  reason?: string;
  location?: Location;
}

export interface Collection {
  position: number;
  freedBytes: number;
  keptBytes: number;
}

/** A block's size is a power of two, and its offset is a multiple of its size. */
export interface Block {
  offset: number;
  size: number;
  /** The next collection frees what is `garbage`. */
  state: "free" | "live" | "garbage";
  /** Of its values. A free block has none. */
  type?: string;
  /** A variable or the machine itself refers to it directly. */
  root?: boolean;
  /** The offsets of the blocks that it points into, and at most 32. */
  pointers?: number[];
}

/** A part of a list. The default is the first 100, or for `heap` 4,096. */
export interface Page {
  start?: number;
  count?: number;
}

/** For each command, its other fields and its response. */
export interface Commands {
  /** Begins a run, at position 0. Breakpoints stay. */
  start: [StartOptions, Status];
  /** Replaces all. Each moves down to a line that has code, or else is null. */
  breakpoints: [
    { breakpoints: { file: string; line: number }[] },
    { breakpoints: (Location | null)[] },
  ];
  /** Runs at most `budget` instructions, and less if there is much output. */
  forward: [Movement & { budget?: number }, Status];
  /** Goes on with a `forward` whose budget ran out. */
  resume: [{ budget?: number }, Status];
  back: [Movement, Status];
  /** Goes to a position, up to `furthest`. */
  seek: [{ position: number }, Status];

  goroutines: [Page, { goroutines: Goroutine[]; total: number }];
  frames: [Page & { goroutine: number }, { frames: Frame[]; total: number }];
  /** Those in scope. A frame of the standard library has none. */
  variables: [{ goroutine: number; frame: number }, { variables: Value[] }];
  /** The variables of the user's packages. */
  globals: [Record<never, never>, { variables: Value[] }];
  /** Fields, elements or entries. */
  expand: [Page & { ref: number }, { variables: Value[]; total: number }];
  /** The listing of a frame's function. */
  instructions: [
    { goroutine: number; frame: number },
    { instructions: { text: string; line: number }[] },
  ];
  /** Those that are reachable, other than timers' that no one holds or waits on. */
  channels: [Page, { channels: Channel[]; total: number }];
  /** The last `count` spans, by default 2,000, up to the current position. */
  timeline: [{ count?: number }, { spans: Span[]; collections: Collection[] }];
  /** Blocks in order of offset. Together they cover `size` bytes. */
  heap: [
    Page,
    { size: number; limit: number; used: number; blocks: Block[]; total: number },
  ];
  /** What a heap block holds. */
  block: [{ offset: number }, { value: Value }];
}

export type Command = keyof Commands;

export type Request<C extends Command = Command> = {
  [Each in C]: { command: Each } & Commands[Each][0];
}[C];

export type Result<C extends Command> = Commands[C][1];

/** A request that is not valid changes nothing, and gets an error. */
export type Response<C extends Command = Command> = Result<C> | { error: string };
