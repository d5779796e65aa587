// The originals only leave marks in a native binary.

package sig

func BoringCrypto()   {}
func FIPSOnly()       {}
func StandardCrypto() {}
