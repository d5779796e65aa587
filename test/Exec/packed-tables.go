// The library's tables, which the output holds as strings, have Go's contents.
package main

import (
	"fmt"
	"hash/crc32"
	"math/bits"
	"strconv"
	"unicode"
	"unicode/utf8"
)

func digest(value any) uint32 { return crc32.ChecksumIEEE(fmt.Append(nil, value)) }

func main() {
	for _, tables := range []map[string]*unicode.RangeTable{unicode.Categories, unicode.Scripts, unicode.FoldCategory} {
		var sum uint32
		for name, table := range tables {
			sum += digest([]any{name, *table})
		}
		fmt.Println(len(tables), sum)
	}
	fmt.Println(digest(unicode.CaseRanges))

	var sum uint32
	for r := range rune(0x21000) {
		sum = sum*31 + uint32(unicode.SimpleFold(r)) + uint32(bits.Len16(uint16(r)))
		if strconv.IsPrint(r) || utf8.Valid([]byte{byte(r >> 8), byte(r)}) {
			sum++
		}
	}
	fmt.Println(sum)
}
