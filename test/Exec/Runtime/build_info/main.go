// A program can name its own package and module.
package main

import (
	"fmt"
	"runtime/debug"
)

func main() {
	info, ok := debug.ReadBuildInfo()
	fmt.Println(ok, info.Path, info.Main.Path, info.Main.Version)
}
