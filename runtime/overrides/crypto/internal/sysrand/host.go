package sysrand

import "internal/goscript"

// Read fills b from the host, which neither blocks nor fails.
func Read(b []byte) { goscript.HostEntropy(b) }
