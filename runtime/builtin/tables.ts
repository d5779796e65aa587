// Numbers packed into strings: source maps, and the tables of lib/EmitTS/Tables.cpp.

const base64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
/** By character code. */
const digits: number[] = []

/** Reads base-64 digits of five bits each, least first, with the sign lowest. */
export function decodeNumbers(text: string): number[] {
  if (digits.length === 0) for (let i = 0; i < base64.length; i++) digits[base64.charCodeAt(i)] = i
  const numbers: number[] = []
  let value = 0
  let shift = 0
  for (let i = 0; i < text.length; i++) {
    const digit = digits[text.charCodeAt(i)]
    value |= (digit & 31) << shift
    shift += 5
    if (digit < 32) {
      numbers.push(value & 1 ? -(value >> 1) : value >> 1)
      value = shift = 0
    }
  }
  return numbers
}

/** The text holds the number of columns, how far back each one's base is, and then the differences. */
export function unpackNumbers(text: string): number[] {
  const stored = decodeNumbers(text)
  const columns = stored[0]
  const numbers = stored.slice(1 + columns)
  for (let i = 0; i < numbers.length; i++) {
    const back = stored[1 + (i % columns)]
    if (back > 0 && back <= i) numbers[i] += numbers[i - back]
  }
  return numbers
}

export function unpackRows<T>(text: string, build: (row: number[]) => T): T[] {
  const columns = base64.indexOf(text[0]) >> 1
  const numbers = unpackNumbers(text)
  const rows: T[] = []
  for (let i = 0; i < numbers.length; i += columns) rows.push(build(numbers.slice(i, i + columns)))
  return rows
}

/** For a struct whose fields are the columns. */
export function unpackStructs<T>(Struct: new (...fields: number[]) => T, text: string): T[] {
  return unpackRows(text, (row) => new Struct(...row))
}
