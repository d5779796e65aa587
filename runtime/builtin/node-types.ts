// The parts of Node's API that the runtime uses, so that generated code type-checks without @types/node.

export interface NodeProcess {
  versions?: { node?: string; bun?: string; deno?: string }
  argv: string[]
  env: Record<string, string | undefined>
  pid: number
  ppid: number
  getBuiltinModule?(name: string): unknown
  exit(code: number): never
  on(event: string, listener: () => void): NodeProcess
  once(event: string, listener: () => void): NodeProcess
  off(event: string, listener: () => void): NodeProcess
  hrtime(): [seconds: number, nanoseconds: number]
  cwd(): string
  chdir(path: string): void
  umask(mask: number): number
  getuid?(): number
  geteuid?(): number
  getgid?(): number
  getegid?(): number
  getgroups?(): number[]
  memoryUsage(): { heapUsed: number; arrayBuffers?: number }
}

export type NodeStatField =
  | "dev"
  | "ino"
  | "mode"
  | "nlink"
  | "uid"
  | "gid"
  | "rdev"
  | "size"
  | "blksize"
  | "blocks"
  | "atimeNs"
  | "mtimeNs"
  | "ctimeNs"

export type NodeStats = Record<NodeStatField, bigint>

export interface NodeFS {
  constants: Record<string, number | undefined>
  openSync(path: string, flags: number, mode: number): number
  closeSync(fd: number): void
  readSync(fd: number, bytes: Uint8Array, offset: number, length: number, position: number | null): number
  writeSync(fd: number, bytes: Uint8Array, offset: number, length: number, position: number | null): number
  readFileSync(path: unknown, encoding: "utf8"): string
  fsyncSync(fd: number): void
  statSync(path: string, options: { bigint: true }): NodeStats
  lstatSync(path: string, options: { bigint: true }): NodeStats
  fstatSync(fd: number, options: { bigint: true }): NodeStats
  readdirSync(path: string): string[]
  readlinkSync(path: string): string
  mkdirSync(path: string, mode: number): void
  rmdirSync(path: string): void
  unlinkSync(path: string): void
  renameSync(from: string, to: string): void
  linkSync(target: string, path: string): void
  symlinkSync(target: string, path: string): void
  chmodSync(path: string, mode: number): void
  fchmodSync(fd: number, mode: number): void
  chownSync(path: string, uid: number, gid: number): void
  lchownSync(path: string, uid: number, gid: number): void
  fchownSync(fd: number, uid: number, gid: number): void
  ftruncateSync(fd: number, length: number): void
  utimesSync(path: string, accessed: number | Date, modified: number | Date): void
}
