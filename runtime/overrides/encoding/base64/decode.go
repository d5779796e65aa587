// Decode, without the 64-bit words that are slow in JavaScript.

package base64

// Decode writes at most DecodedLen(len(src)) bytes to dst, and returns how
// many. It skips line ends. For invalid input the error is a CorruptInputError.
func (enc *Encoding) Decode(dst, src []byte) (n int, err error) {
	for at := 0; at < len(src) && err == nil; {
		if at+4 <= len(src) && n+3 <= len(dst) {
			a, b := enc.decodeMap[src[at]], enc.decodeMap[src[at+1]]
			c, d := enc.decodeMap[src[at+2]], enc.decodeMap[src[at+3]]
			if a|b|c|d < 64 {
				dst[n], dst[n+1], dst[n+2] = a<<2|b>>4, b<<4|c>>2, c<<6|d
				at += 4
				n += 3
				continue
			}
		}
		var written int
		at, written, err = enc.decodeQuantum(dst[n:], src, at)
		n += written
	}
	return n, err
}
