// The table-driven checksum, by index and in int32s.

package crc32

// Eight tables in a row. Each carries a byte one place further than the last.
type slicing8Table [8 * 256]int32

func slicingMakeTable(poly uint32) *slicing8Table {
	table := new(slicing8Table)
	for i, crc := range simpleMakeTable(poly) {
		table[i] = int32(crc)
	}
	for i := 256; i < len(table); i++ {
		table[i] = table[table[i-256]&255] ^ int32(uint32(table[i-256])>>8)
	}
	return table
}

func slicingUpdate(start uint32, pointer *slicing8Table, p []byte) uint32 {
	table := pointer[:]
	crc := int32(^start)
	i := 0
	for ; i+7 < len(p); i += 8 {
		crc = table[7*256+int(byte(crc)^p[i])] ^ table[6*256+int(byte(crc>>8)^p[i+1])] ^
			table[5*256+int(byte(crc>>16)^p[i+2])] ^ table[4*256+int(byte(crc>>24)^p[i+3])] ^
			table[3*256+int(p[i+4])] ^ table[2*256+int(p[i+5])] ^ table[256+int(p[i+6])] ^ table[p[i+7]]
	}
	for ; i < len(p); i++ {
		crc = table[byte(crc)^p[i]] ^ int32(uint32(crc)>>8)
	}
	return ^uint32(crc)
}
