// Go strings: JavaScript strings with one byte in each code unit.

import { roundCapacity } from "./capacity.ts"
import { bytes, int32s } from "./elems.ts"
import type { int, Integer } from "./int.ts"
import { boundsError, copyHeader, indexError, type Slice, sliceFrom, type Store } from "./slice.ts"

const RUNE_ERROR = 0xfffd

// V8 has many kinds of string, and a property of one is slow to read where it
// has seen more than four. These helpers see them all, so they call methods
// without looking them up, and join "" to prove to V8 that they have a string.
export function codeAt(s: string, i: number): number {
  return String.prototype.charCodeAt.call(s, i)
}

export function lengthOf(s: string): number {
  return (s + "").length
}

export function byteAt(s: string, i: int): number {
  if (typeof i === "number") {
    const byte = codeAt(s, i)
    if (byte >= 0) return byte
  }
  throw indexError(i, s.length)
}

function checkBounds(s: string, low: int, high: int): void {
  if (!(low >= 0 && low <= high && high <= lengthOf(s))) throw boundsError([low, high], s.length, "length")
}

export function substring(s: string, low: int = 0, high: int = lengthOf(s)): string {
  checkBounds(s, low, high)
  return String.prototype.substring.call(s, low, high)
}

/** The caller has checked that `part` fits. Most parts are short, or differ at once. */
function matchesAt(s: string, at: number, part: string): boolean {
  const length = lengthOf(part)
  for (let i = 0; i < length; i++) {
    if (codeAt(s, at + i) !== codeAt(part, i)) return false
    if (i === 8) return substring(s, at, at + length) === part
  }
  return true
}

/** `s[low:high] == part`. */
export function substringIs(s: string, low: int, high: int, part: string): boolean {
  checkBounds(s, low, high)
  return high - low === lengthOf(part) && matchesAt(s, low, part)
}

/** `strings.HasPrefix(s[at:], part)`. */
export function hasPrefixAt(s: string, at: int, part: string): boolean {
  checkBounds(s, at, lengthOf(s))
  return lengthOf(s) - at >= lengthOf(part) && matchesAt(s, at, part)
}

/** `utf8.DecodeRuneInString(s[at:])`. */
export function decodeRuneAt(s: string, at: int): [number, int] {
  let rune = at >= 0 && at < lengthOf(s) ? codeAt(s, at) : -1
  let size = 1
  if (rune >>> 0 >= 0x80) {
    rune = decodeUnusual(s, at)
    size = rune >>> 21
  }
  return [rune & 0x1fffff, size]
}

/** `utf8.DecodeRune(s[at:])`. */
export function decodeBytesAt(s: Slice<number>, at: int): [number, int] {
  let rune = at >= 0 && at < s.len ? s.array[s.offset + at] : -1
  let size = 1
  if (rune >>> 0 >= 0x80) {
    rune = decodeUnusualBytes(sliceFrom(s, at))
    size = rune >>> 21
  }
  return [rune & 0x1fffff, size]
}

function decodeUnusualBytes({ array, offset, len }: Slice<number>): number {
  return decodeUnusual(readString(array, offset, Math.min(len, 4)), 0)
}

/** The size, above the 21 bits of the rune. */
function decodeUnusual(s: string, at: int): number {
  checkBounds(s, at, lengthOf(s))
  if (at === lengthOf(s)) return RUNE_ERROR
  const first = codeAt(s, at)
  const rune = decodeWide(s, at, first)
  return rune < 0 ? (1 << 21) | RUNE_ERROR : (encodedLength(first) << 21) | rune
}

export function hashString(text: string): number {
  const length = lengthOf(text)
  let hash = length
  for (let i = 0; i < length; i++) hash = Math.imul(hash ^ codeAt(text, i), 0x01000193)
  return hash
}

export function runeAt(s: string, i: int): number {
  const first = codeAt(s, i)
  if (first < 0x80) return first
  const rune = decodeWide(s, i, first)
  return rune < 0 ? RUNE_ERROR : rune
}

export function nextRune(s: string, i: int): int {
  const first = codeAt(s, i)
  if (first < 0x80 || decodeWide(s, i, first) < 0) return i + 1
  return i + encodedLength(first)
}

function encodedLength(first: number): number {
  return first < 0xe0 ? 2 : first < 0xf0 ? 3 : 4
}

/** The rune of two or more bytes at `i`, or -1 if they are not valid UTF-8. */
function decodeWide(s: string, i: number, first: number): number {
  const length = encodedLength(first)
  if (first < 0xc2 || first > 0xf4 || i + length > lengthOf(s)) return -1
  let rune = first & (0x7f >> length)
  for (let k = 1; k < length; k++) {
    const next = codeAt(s, i + k)
    if ((next & 0xc0) !== 0x80) return -1
    rune = (rune << 6) | (next & 0x3f)
  }
  const least = length === 2 ? 0x80 : length === 3 ? 0x800 : 0x10000
  return rune >= least && isScalarValue(rune) ? rune : -1
}

function isScalarValue(rune: Integer): boolean {
  return (rune >= 0 && rune < 0xd800) || (rune > 0xdfff && rune <= 0x10ffff)
}

export function runeToString(value: Integer): string {
  const r = isScalarValue(value) ? Number(value) : RUNE_ERROR
  if (r < 0x80) return String.fromCharCode(r)
  const last = 0x80 | (r & 0x3f)
  if (r < 0x800) return String.fromCharCode(0xc0 | (r >> 6), last)
  const middle = 0x80 | ((r >> 6) & 0x3f)
  if (r < 0x10000) return String.fromCharCode(0xe0 | (r >> 12), middle, last)
  return String.fromCharCode(0xf0 | (r >> 18), 0x80 | ((r >> 12) & 0x3f), middle, last)
}

/** What Node's Buffer adds to a Uint8Array. Its methods work on any. */
interface Latin1 {
  latin1Slice(start: number, end: number): string
  latin1Write(text: string, at: number, length: number): number
}

function findLatin1(): Latin1 | null {
  const host = globalThis as { Buffer?: { prototype: Latin1 } }
  try {
    const methods = host.Buffer!.prototype
    const probe = new Uint8Array(2)
    methods.latin1Write.call(probe, "\xe9", 1, 1)
    return methods.latin1Slice.call(probe, 1, 2) === "\xe9" ? methods : null
  } catch {
    return null
  }
}

const latin1 = /*@__PURE__*/ findLatin1()

/** The string of `count` bytes from `i`. A call with up to 16 arguments beats every other way. */
export function readString(a: Store<number>, i: number, count: number): string {
  switch (count) {
    case 0: return ""
    case 1: return String.fromCharCode(a[i])
    case 2: return String.fromCharCode(a[i], a[i + 1])
    case 3: return String.fromCharCode(a[i], a[i + 1], a[i + 2])
    case 4: return String.fromCharCode(a[i], a[i + 1], a[i + 2], a[i + 3])
    case 5: return String.fromCharCode(a[i], a[i + 1], a[i + 2], a[i + 3], a[i + 4])
    case 6: return String.fromCharCode(a[i], a[i + 1], a[i + 2], a[i + 3], a[i + 4], a[i + 5])
    case 7: return String.fromCharCode(a[i], a[i + 1], a[i + 2], a[i + 3], a[i + 4], a[i + 5], a[i + 6])
    case 8: return String.fromCharCode(a[i], a[i + 1], a[i + 2], a[i + 3], a[i + 4], a[i + 5], a[i + 6], a[i + 7])
    case 9: return String.fromCharCode(
      a[i], a[i + 1], a[i + 2], a[i + 3], a[i + 4], a[i + 5], a[i + 6], a[i + 7],
      a[i + 8],
    )
    case 10: return String.fromCharCode(
      a[i], a[i + 1], a[i + 2], a[i + 3], a[i + 4], a[i + 5], a[i + 6], a[i + 7],
      a[i + 8], a[i + 9],
    )
    case 11: return String.fromCharCode(
      a[i], a[i + 1], a[i + 2], a[i + 3], a[i + 4], a[i + 5], a[i + 6], a[i + 7],
      a[i + 8], a[i + 9], a[i + 10],
    )
    case 12: return String.fromCharCode(
      a[i], a[i + 1], a[i + 2], a[i + 3], a[i + 4], a[i + 5], a[i + 6], a[i + 7],
      a[i + 8], a[i + 9], a[i + 10], a[i + 11],
    )
    case 13: return String.fromCharCode(
      a[i], a[i + 1], a[i + 2], a[i + 3], a[i + 4], a[i + 5], a[i + 6], a[i + 7],
      a[i + 8], a[i + 9], a[i + 10], a[i + 11], a[i + 12],
    )
    case 14: return String.fromCharCode(
      a[i], a[i + 1], a[i + 2], a[i + 3], a[i + 4], a[i + 5], a[i + 6], a[i + 7],
      a[i + 8], a[i + 9], a[i + 10], a[i + 11], a[i + 12], a[i + 13],
    )
    case 15: return String.fromCharCode(
      a[i], a[i + 1], a[i + 2], a[i + 3], a[i + 4], a[i + 5], a[i + 6], a[i + 7],
      a[i + 8], a[i + 9], a[i + 10], a[i + 11], a[i + 12], a[i + 13], a[i + 14],
    )
    case 16: return String.fromCharCode(
      a[i], a[i + 1], a[i + 2], a[i + 3], a[i + 4], a[i + 5], a[i + 6], a[i + 7],
      a[i + 8], a[i + 9], a[i + 10], a[i + 11], a[i + 12], a[i + 13], a[i + 14], a[i + 15],
    )
    default: return readLongString(a, i, count)
  }
}

function readLongString(a: Store<number>, at: number, count: number): string {
  if (latin1 !== null && a instanceof Uint8Array) return latin1.latin1Slice.call(a, at, at + count)
  let text = ""
  for (const end = at + count; at < end; at += 4096) {
    text += String.fromCharCode.apply(null, (a as number[]).slice(at, Math.min(at + 4096, end)))
  }
  return text
}

function writeString(to: Store<number>, at: number, text: string, count: number): void {
  if (count > 24 && latin1 !== null && to instanceof Uint8Array) latin1.latin1Write.call(to, text, at, count)
  else for (let i = 0; i < count; i++) to[at + i] = codeAt(text, i)
}

export function bytesToString(s: Slice<number>): string {
  return readString(s.array, s.offset, s.len)
}

export function stringToBytes(text: string): Slice<number> {
  const count = lengthOf(text)
  const s = bytes.allocate(count, roundCapacity(count, 1, false))
  writeString(s.array, s.offset, text, count)
  return s
}

/** `[]byte(first + second)`. */
export function joinedBytes(first: string, second: string): Slice<number> {
  const s = bytes.allocate(0, roundCapacity(lengthOf(first) + lengthOf(second), 1, false))
  return pushString(pushString(s, first), second)
}

/** `string(s) == text`. */
export function bytesAre({ array, offset, len }: Slice<number>, text: string): boolean {
  if (len !== lengthOf(text)) return false
  for (let i = 0; i < len; i++) if (array[offset + i] !== codeAt(text, i)) return false
  return true
}

export function appendString(s: Slice<number>, text: string): Slice<number> {
  return pushString(copyHeader(s), text)
}

export function pushString(s: Slice<number>, text: string): Slice<number> {
  const count = lengthOf(text)
  if (s.len + count > s.cap) s = bytes.grow(s, s.len + count)
  writeString(s.array, s.offset + s.len, text, count)
  s.len += count
  return s
}

export function copyString(to: Slice<number>, text: string): int {
  const count = Math.min(to.len, lengthOf(text))
  writeString(to.array, to.offset, text, count)
  return count
}

export function stringToRunes(text: string): Slice<number> {
  const length = lengthOf(text)
  const isPlain = isASCII(text)
  let count = isPlain ? length : 0
  if (!isPlain) for (let i = 0; i < length; i = nextRune(text, i)) count++
  const s = int32s.allocate(count, roundCapacity(count, 4, false))
  const { array, offset } = s
  if (isPlain) for (let i = 0; i < length; i++) array[offset + i] = codeAt(text, i)
  else for (let i = 0, at = offset; i < length; i = nextRune(text, i)) array[at++] = runeAt(text, i)
  return s
}

const encoded = /*@__PURE__*/ new Uint8Array(1024)

function encodeRune(rune: number, at: number): number {
  const text = runeToString(rune)
  writeString(encoded, at, text, text.length)
  return text.length
}

export function runesToString(s: Slice<number>): string {
  // Joining a string for each rune takes five times as long as filling bytes.
  const { array, offset, len } = s
  let text = ""
  let count = 0
  for (let i = 0; i < len; i++) {
    const rune = array[offset + i]
    if (rune >>> 0 < 0x80) encoded[count++] = rune
    else count += encodeRune(rune, count)
    if (count > encoded.length - 4) {
      text += readString(encoded, 0, count)
      count = 0
    }
  }
  return text + readString(encoded, 0, count)
}

const NOT_ASCII = /[^\0-\x7f]/

export function isASCII(s: string): boolean {
  const length = lengthOf(s)
  if (length > 16) return !NOT_ASCII.test(s)
  for (let i = 0; i < length; i++) if (codeAt(s, i) >= 0x80) return false
  return true
}

/** Encodes as UTF-8. A lone surrogate becomes U+FFFD. */
export function fromJSString(text: string): string {
  if (!NOT_ASCII.test(text)) return text
  if (text.length <= 32) {
    // The host's encoder takes a microsecond to start.
    let s = ""
    for (const character of text) s += runeToString(character.codePointAt(0)!)
    return s
  }
  const bytes = new TextEncoder().encode(text)
  return readString(bytes, 0, bytes.length)
}

/** Decodes UTF-8. Each invalid byte becomes U+FFFD, as in a `range` loop. */
export function toJSString(goString: string): string {
  // It may be a view.
  const s = `${goString}`
  if (!NOT_ASCII.test(s)) return s
  if (s.length > 64) {
    // The host's decoder is faster, but counts invalid bytes in its own way.
    const bytes = new Uint8Array(s.length)
    if (latin1 !== null) latin1.latin1Write.call(bytes, s, 0, s.length)
    else for (let i = 0; i < s.length; i++) bytes[i] = s.charCodeAt(i)
    const decoded = new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes)
    if (!decoded.includes("\ufffd")) return decoded
  }
  let text = ""
  for (let i = 0; i < s.length; i = nextRune(s, i)) text += String.fromCodePoint(runeAt(s, i))
  return text
}

export function joinStrings({ array, offset, len }: Slice<string>, separator: string): string {
  return (array as string[]).slice(offset, offset + len).join(separator)
}
