package constanttime

// boolToUint8 is built into Go's compiler.
func boolToUint8(b bool) uint8 {
	if b {
		return 1
	}
	return 0
}
