// Filling with a translucent colour, without a pointer or a division for each channel.

package draw

import "image"

func drawFillOver(dst *image.RGBA, r image.Rectangle, sr, sg, sb, sa uint32) {
	kept := (m - sa) * 0x101
	for y := r.Min.Y; y < r.Max.Y; y++ {
		start := dst.PixOffset(r.Min.X, y)
		row := dst.Pix[start : start+4*r.Dx()]
		for i := 0; i+3 < len(row); i += 4 {
			row[i] = over(row[i], kept, sr)
			row[i+1] = over(row[i+1], kept, sg)
			row[i+2] = over(row[i+2], kept, sb)
			row[i+3] = over(row[i+3], kept, sa)
		}
	}
}

// over gives (below×kept/m + above) >> 8. As m is 2^16-1, the quotient is the
// upper half of the product, or one more.
func over(below uint8, kept, above uint32) uint8 {
	product := uint32(below) * kept
	high := product >> 16
	return uint8((high + (high+product&m+1)>>16 + above) >> 8)
}
