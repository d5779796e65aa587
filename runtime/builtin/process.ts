// The intrinsics for the process: arguments, environment, identity, entropy and time zones.

import { ints, strings } from "./elems.ts"
import { byteView } from "./files.ts"
import { host, nodeProcess } from "./host.ts"
import type { Slice } from "./slice.ts"
import { fromJSString, toJSString } from "./string.ts"

export function hostArgs(): Slice<string> {
  const args = nodeProcess()?.argv.slice(1) ?? host.goscriptHost?.args ?? []
  return strings.of(args.length === 0 ? ["js"] : args.map(fromJSString))
}

export function hostEnviron(): Slice<string> {
  return strings.of(Object.entries(nodeProcess()?.env ?? {}).map(([name, value]) => fromJSString(`${name}=${value}`)))
}

export function hostIdentity(name: string): number {
  const process = nodeProcess()
  if (name === "pid" || name === "ppid") return process?.[name] ?? -1
  return process?.[`get${name}` as "getuid"]?.() ?? -1
}

export function hostGroups(): Slice<number> {
  return ints.of(nodeProcess()?.getgroups?.() ?? [])
}

export function hostUmask(mask: number): number {
  return nodeProcess()?.umask(mask) ?? 0
}

export function hostHeapSize(): number {
  const usage = nodeProcess()?.memoryUsage()
  return (usage?.heapUsed ?? 0) + (usage?.arrayBuffers ?? 0)
}

const signalListeners = /*@__PURE__*/ new Map<string, () => void>()

export function hostOnSignal(name: string, listener: (() => void) | null): void {
  const previous = signalListeners.get(name)
  if (previous !== undefined) nodeProcess()?.off(name, previous)
  if (listener === null) return
  signalListeners.set(name, listener)
  nodeProcess()?.on(name, listener)
}

/** The most bytes that one call of `getRandomValues` may fill. */
const entropyLimit = 65536

export function hostEntropy(b: Slice<number>): void {
  const bytes = byteView(b)
  for (let i = 0; i < bytes.length; i += entropyLimit) host.crypto.getRandomValues(bytes.subarray(i, i + entropyLimit))
}

export function random32(): number {
  return (Math.random() * 2 ** 32) >>> 0
}

const zoneFormats = /*@__PURE__*/ new Map<string, Intl.DateTimeFormat>()

function zoneName(zone: string, style: "short" | "longOffset", seconds: number): string {
  let format = zoneFormats.get(style + zone)
  if (format === undefined) {
    format = new Intl.DateTimeFormat("en-US", { timeZone: toJSString(zone) || undefined, timeZoneName: style })
    zoneFormats.set(style + zone, format)
  }
  return format.format(seconds * 1e3).split(", ")[1]
}

export function hostZoneOffset(zone: string, seconds: number): [number, boolean] {
  if (zone === "") return [0 - Math.round(new Date(seconds * 1e3).getTimezoneOffset() * 60), true]
  let name: string
  try {
    name = zoneName(zone, "longOffset", seconds)
  } catch {
    return [0, false]
  }
  const [hours = 0, minutes = 0, rest = 0] = name.match(/\d+/g)?.map(Number) ?? []
  const offset = hours * 3600 + minutes * 60 + rest
  return [name[3] === "+" ? offset : 0 - offset, true]
}

export function hostZoneAbbreviation(zone: string, seconds: number): string {
  const name = zoneName(zone, "short", seconds)
  return /^[A-Z]+$/.test(name) ? name : ""
}
