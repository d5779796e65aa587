// How much a slice grows. Programs print capacities and depend on when append
// stops sharing an array, so this gives the figures of Go's allocator.

const SIZE_CLASSES = [
  8, 16, 24, 32, 48, 64, 80, 96, 112, 128, 144, 160, 176, 192, 208, 224, 240, 256, 288, 320, 352, 384, 416, 448,
  480, 512, 576, 640, 704, 768, 896, 1024, 1152, 1280, 1408, 1536, 1792, 2048, 2304, 2688, 3072, 3200, 3456, 4096,
  4864, 5376, 6144, 6528, 6784, 6912, 8192, 9472, 9728, 10240, 10880, 12288, 13568, 14336, 16384, 18432, 19072,
  20480, 21760, 24576, 27264, 28672, 32768,
]
const PAGE = 8192
const HEADER = 8

/** How many elements fit in the block that Go would allocate for `count`. */
export function roundCapacity(count: number, size: number, hasPointers: boolean): number {
  if (count === 0) return count
  const bytes = count * size
  if (bytes > 32768 - HEADER) return Math.floor((Math.ceil(bytes / PAGE) * PAGE) / size)
  const header = hasPointers && bytes > 512 ? HEADER : 0
  let i = 0
  while (SIZE_CLASSES[i] < bytes + header) i++
  return ((SIZE_CLASSES[i] - header) / size) | 0
}

export function grownCapacity(cap: number, needed: number, size: number, hasPointers: boolean): number {
  if (needed > 2 * cap) cap = needed
  else if (cap < 256) cap *= 2
  else while (cap < needed) cap += Math.floor(cap / 4) + 192
  return roundCapacity(cap, size, hasPointers)
}
