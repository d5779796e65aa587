package rand

import "internal/goscript"

// fatal stands for the runtime's.
func fatal(text string) { goscript.Fatal(text) }
