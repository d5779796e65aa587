// Complex numbers.

export class Complex {
  declare readonly re: number
  declare readonly im: number

  constructor(re: number, im: number) {
    this.re = re
    this.im = im
  }
}

export const complexZero = /*@__PURE__*/ new Complex(0, 0)

export function complexEqual(a: Complex, b: Complex): boolean {
  return a.re === b.re && a.im === b.im
}

export function toComplex64(value: Complex): Complex {
  return new Complex(Math.fround(value.re), Math.fround(value.im))
}

export function addComplex(a: Complex, b: Complex): Complex {
  return new Complex(a.re + b.re, a.im + b.im)
}

export function subComplex(a: Complex, b: Complex): Complex {
  return new Complex(a.re - b.re, a.im - b.im)
}

export function negComplex(a: Complex): Complex {
  return new Complex(-a.re, -a.im)
}

export function mulComplex(a: Complex, b: Complex): Complex {
  return new Complex(a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re)
}

/** Smith's method, which scales by the larger part of the divisor. */
export function divComplex(a: Complex, b: Complex): Complex {
  let quotient: Complex
  if (Math.abs(b.re) >= Math.abs(b.im)) {
    const ratio = b.im / b.re
    const scale = b.re + ratio * b.im
    quotient = new Complex((a.re + a.im * ratio) / scale, (a.im - a.re * ratio) / scale)
  } else {
    const ratio = b.re / b.im
    const scale = b.im + ratio * b.re
    quotient = new Complex((a.re * ratio + a.im) / scale, (a.im * ratio - a.re) / scale)
  }
  return isNaN(quotient.re) && isNaN(quotient.im) ? (limitOfQuotient(a, b) ?? quotient) : quotient
}

/** The infinity or zero that annex G of C99 gives where the formula has none. */
function limitOfQuotient(a: Complex, b: Complex): Complex | null {
  const sign = (x: number) => (x < 0 || Object.is(x, -0) ? -1 : 1)
  const unit = (x: number) => sign(x) * (Math.abs(x) === Infinity ? 1 : 0)
  const infinite = (c: Complex) => Math.abs(c.re) === Infinity || Math.abs(c.im) === Infinity
  const finite = (c: Complex) => isFinite(c.re) && isFinite(c.im)
  const scaled = (by: number, x: Complex, y: Complex) =>
    new Complex(by * (x.re * y.re + x.im * y.im), by * (x.im * y.re - x.re * y.im))

  if (b.re === 0 && b.im === 0 && !(isNaN(a.re) && isNaN(a.im))) {
    return new Complex(sign(b.re) * Infinity * a.re, sign(b.re) * Infinity * a.im)
  }
  if (infinite(a) && finite(b)) return scaled(Infinity, new Complex(unit(a.re), unit(a.im)), b)
  if (infinite(b) && finite(a)) return scaled(0, a, new Complex(unit(b.re), unit(b.im)))
  return null
}
