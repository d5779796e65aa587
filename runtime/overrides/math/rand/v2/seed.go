package rand

import "internal/goscript"

// runtime_rand stands for the runtime's own generator.
func runtime_rand() uint64 { return goscript.Random64() }
