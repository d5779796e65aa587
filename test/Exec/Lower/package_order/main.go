// Packages are initialised by import path, each after its imports.
package main

import (
	_ "order/c"

	_ "order/a"
	_ "order/b"
)

func main() {}
