// The file intrinsics. Each gives a count or 0, or a negated Linux error number.

import { strings } from "./elems.ts"
import { nodeFS, nodeProcess, whenReady, writeStandard, writeText } from "./host.ts"
import type { NodeFS, NodeStatField, NodeStats } from "./node-types.ts"
import { exitProgram } from "./panic.ts"
import { nilSlice, type Slice } from "./slice.ts"
import { fromJSString, toJSString } from "./string.ts"

/** Error names without their first letter, at the index of their number. */
const errorNames =
  " PERM NOENT SRCH INTR IO NXIO 2BIG NOEXEC BADF CHILD AGAIN NOMEM ACCES FAULT NOTBLK BUSY EXIST XDEV NODEV" +
  " NOTDIR ISDIR INVAL NFILE MFILE NOTTY TXTBSY FBIG NOSPC SPIPE ROFS MLINK PIPE DOM RANGE DEADLK NAMETOOLONG" +
  " NOLCK NOSYS NOTEMPTY LOOP"
const EIO = 5
const EINVAL = 22
const ENOSYS = 38

function failure(error: unknown): number {
  const code = (error as { code?: unknown } | null)?.code
  if (typeof code !== "string") throw error
  const known = errorNames.split(" ").indexOf(code.slice(1))
  return known > 0 ? -known : code.startsWith("ERR_") ? -EINVAL : -EIO
}

function attempt(operation: (fs: NodeFS) => number | void): number {
  const fs = nodeFS()
  if (fs === undefined) return -ENOSYS
  try {
    return operation(fs) ?? 0
  } catch (e) {
    return failure(e)
  }
}

/** The bytes of a slice, sharing its storage. */
export function byteView(b: Slice<number>): Uint8Array {
  return b.len === 0 ? new Uint8Array(0) : (b.array as Uint8Array).subarray(b.offset, b.offset + b.len)
}

/** Node takes a length as an int32. Go goes on after a short read or write. */
function transferSize(b: Slice<number>): number {
  return Math.min(b.len, 1 << 30)
}

export function hostPrint(text: string): void {
  try {
    writeText(1, text)
  } catch (e) {
    // As a shell would report death by SIGPIPE.
    if ((e as { code?: unknown }).code === "EPIPE") exitProgram(128 + 13)
  }
}

export function hostWriteStandard(fd: number, b: Slice<number>): number {
  try {
    writeStandard(fd, byteView(b))
    return b.len
  } catch (e) {
    return failure(e)
  }
}

export function hostWrite(fd: number, b: Slice<number>, position: number): number {
  return attempt((fs) => whenReady(() => fs.writeSync(fd, byteView(b), 0, transferSize(b), position < 0 ? null : position)))
}

export function hostRead(fd: number, b: Slice<number>, position: number): number {
  // A host without files has an empty standard input.
  if (fd === 0 && nodeFS() === undefined) return 0
  return attempt((fs) => whenReady(() => fs.readSync(fd, byteView(b), 0, transferSize(b), position < 0 ? null : position)))
}

/** The flags of package syscall. */
const openFlags = {
  O_WRONLY: 0o1,
  O_RDWR: 0o2,
  O_CREAT: 0o100,
  O_EXCL: 0o200,
  O_TRUNC: 0o1000,
  O_APPEND: 0o2000,
  O_SYNC: 0o10000,
  O_DIRECTORY: 0o20000,
}

export function hostOpen(path: string, flags: number, mode: number): number {
  return attempt((fs) => {
    let hostFlags = 0
    for (const [name, bit] of Object.entries(openFlags)) {
      if (flags & bit) hostFlags |= fs.constants[name] ?? 0
    }
    return fs.openSync(toJSString(path), hostFlags, mode)
  })
}

export function hostClose(fd: number): number {
  return attempt((fs) => fs.closeSync(fd))
}

export function hostSync(fd: number): number {
  return attempt((fs) => fs.fsyncSync(fd))
}

const statFields: NodeStatField[] = [
  "dev",
  "ino",
  "mode",
  "nlink",
  "uid",
  "gid",
  "rdev",
  "size",
  "blksize",
  "blocks",
  "atimeNs",
  "mtimeNs",
  "ctimeNs",
]

function storeStats(stats: NodeStats, out: Slice<bigint>): void {
  statFields.forEach((field, i) => (out.array[out.offset + i] = BigInt(stats[field] ?? 0)))
}

export function hostStat(path: string, followLinks: boolean, out: Slice<bigint>): number {
  return attempt((fs) => storeStats(fs[followLinks ? "statSync" : "lstatSync"](toJSString(path), { bigint: true }), out))
}

export function hostStatOpen(fd: number, out: Slice<bigint>): number {
  return attempt((fs) => storeStats(fs.fstatSync(fd, { bigint: true }), out))
}

export function hostReadDir(path: string): [Slice<string>, number] {
  let names: Slice<string> = nilSlice
  const status = attempt((fs) => void (names = strings.of(fs.readdirSync(toJSString(path)).map(fromJSString))))
  return [names, status]
}

function attemptText(operation: (fs: NodeFS) => string): [string, number] {
  let text = ""
  const status = attempt((fs) => void (text = fromJSString(operation(fs))))
  return [text, status]
}

export function hostReadLink(path: string): [string, number] {
  return attemptText((fs) => fs.readlinkSync(toJSString(path)))
}

export function hostWorkingDir(): [string, number] {
  return attemptText(() => nodeProcess()!.cwd())
}

export function hostChangeDir(path: string): number {
  return attempt(() => nodeProcess()!.chdir(toJSString(path)))
}

export function hostMakeDir(path: string, mode: number): number {
  return attempt((fs) => void fs.mkdirSync(toJSString(path), mode))
}

export function hostRemoveDir(path: string): number {
  return attempt((fs) => fs.rmdirSync(toJSString(path)))
}

export function hostUnlink(path: string): number {
  return attempt((fs) => fs.unlinkSync(toJSString(path)))
}

export function hostRename(from: string, to: string): number {
  return attempt((fs) => fs.renameSync(toJSString(from), toJSString(to)))
}

export function hostLink(target: string, path: string, symbolic: boolean): number {
  return attempt((fs) => fs[symbolic ? "symlinkSync" : "linkSync"](toJSString(target), toJSString(path)))
}

export function hostChangeMode(path: string, mode: number): number {
  return attempt((fs) => fs.chmodSync(toJSString(path), mode))
}

export function hostChangeModeOpen(fd: number, mode: number): number {
  return attempt((fs) => fs.fchmodSync(fd, mode))
}

export function hostChangeOwner(path: string, followLinks: boolean, uid: number, gid: number): number {
  return attempt((fs) => fs[followLinks ? "chownSync" : "lchownSync"](toJSString(path), uid, gid))
}

export function hostChangeOwnerOpen(fd: number, uid: number, gid: number): number {
  return attempt((fs) => fs.fchownSync(fd, uid, gid))
}

export function hostTruncate(fd: number, size: number): number {
  return attempt((fs) => fs.ftruncateSync(fd, size))
}

export function hostSetTimes(path: string, accessed: number, modified: number): number {
  // Node takes a negative number of seconds to mean the present.
  const time = (seconds: number) => (seconds < 0 ? new Date(seconds * 1e3) : seconds)
  return attempt((fs) => fs.utimesSync(toJSString(path), time(accessed), time(modified)))
}
