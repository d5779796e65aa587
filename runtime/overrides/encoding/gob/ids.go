package gob

// The initialisers of these variables number the predefined types, so each must
// run even if nothing reads its variable.
var _ = inOrder(
	tBool, tInt, tUint, tFloat, tBytes, tString, tComplex, tInterface,
	tReserved7, tReserved6, tReserved5, tReserved4, tReserved3, tReserved2, tReserved1,
)

func inOrder(ids ...typeId) int { return len(ids) }
