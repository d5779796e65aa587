// Multiplying a decimal by a power of two, without Go's table of the results' lengths.

package strconv

func leftShift(a *decimal, k uint) {
	var carry uint
	for i := a.nd - 1; i >= 0; i-- {
		n := uint(a.d[i]-'0')<<k + carry
		a.d[i], carry = byte(n%10)+'0', n/10
	}
	for ; carry > 0; carry /= 10 {
		if a.nd == len(a.d) {
			a.nd--
			a.trunc = a.trunc || a.d[a.nd] != '0'
		}
		copy(a.d[1:], a.d[:a.nd])
		a.d[0] = byte(carry%10) + '0'
		a.nd++
		a.dp++
	}
	trim(a)
}
