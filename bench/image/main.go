// Image draws a picture, blurs it and encodes it as a JPEG.
package main

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"

	"bench/internal/work"
)

func blur(from *image.RGBA) *image.RGBA {
	bounds := from.Bounds()
	to := image.NewRGBA(bounds)
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		for x := bounds.Min.X; x < bounds.Max.X; x++ {
			var r, g, b int
			for dy := -1; dy <= 1; dy++ {
				for dx := -1; dx <= 1; dx++ {
					c := from.RGBAAt(x+dx, y+dy)
					r, g, b = r+int(c.R), g+int(c.G), b+int(c.B)
				}
			}
			to.SetRGBA(x, y, color.RGBA{uint8(r / 9), uint8(g / 9), uint8(b / 9), 255})
		}
	}
	return to
}

func main() {
	var sum uint32
	for round, rounds := 0, work.Scaled(12); round < rounds; round++ {
		canvas := image.NewRGBA(image.Rect(0, 0, 480, 360))
		for i := 0; i < 40; i++ {
			shade := color.NRGBA{uint8(work.Below(256)), uint8(work.Below(256)), uint8(work.Below(256)), 160}
			area := image.Rect(work.Below(480), work.Below(360), work.Below(480), work.Below(360))
			draw.Draw(canvas, area, image.NewUniform(shade), image.Point{}, draw.Over)
		}
		var file bytes.Buffer
		if err := jpeg.Encode(&file, blur(canvas), nil); err != nil {
			panic(err)
		}
		sum = crc32.Update(sum, crc32.IEEETable, file.Bytes())
	}
	fmt.Printf("%08x\n", sum)
}
