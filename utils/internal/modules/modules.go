// Package modules lists well-known Go modules, and keeps copies of them.
package modules

import (
	"encoding/json"
	"os"
	"runtime"
	"slices"
	"strings"

	"goscript/utils/internal/command"
)

// All holds each module as path@version.
var All = []string{
	"github.com/BurntSushi/toml@v1.6.0",
	"github.com/aperturerobotics/protobuf-go-lite@v0.19.0",
	"github.com/expr-lang/expr@v1.18.2",
	"github.com/google/go-cmp@v0.7.0",
	"github.com/google/uuid@v1.6.0",
	"github.com/samber/lo@v1.28.0", // later archives lack most of the tests
	"github.com/samber/lo@v1.53.0",
	"github.com/shopspring/decimal@v1.6.0",
	"github.com/stretchr/testify@v1.12.1",
	"github.com/yuin/goldmark@v1.8.8",
	"golang.org/x/sync@v0.25.0",

	"github.com/Masterminds/semver/v3@v3.5.0",
	"github.com/alecthomas/participle/v2@v2.1.4",
	"github.com/cespare/xxhash/v2@v2.3.0",
	"github.com/go-viper/mapstructure/v2@v2.6.0",
	"github.com/google/btree@v1.1.3",
	"github.com/hashicorp/golang-lru/v2@v2.0.7",
	"github.com/pelletier/go-toml/v2@v2.4.3",
	"github.com/spf13/pflag@v1.1.0",
	"github.com/tidwall/gjson@v1.22.1",
	"gopkg.in/yaml.v3@v3.0.1",
}

// WasmEnv makes the go command build what GoScript does, for WebAssembly.
var WasmEnv = []string{"GOOS=js", "GOARCH=wasm", "GOFLAGS=-mod=mod -tags=purego,math_big_pure_go", "GOWORK=off"}

// Providing returns the module of All that has a package, or "".
func Providing(importPath string) string {
	i := slices.IndexFunc(All, func(module string) bool {
		path, _, _ := strings.Cut(module, "@")
		return strings.HasPrefix(importPath+"/", path+"/")
	})
	if i < 0 {
		return ""
	}
	return All[i]
}

// Folder returns a copy of a module in the build folder. The module
// cache is read-only, and the go command must complete go.sum.
func Folder(module string) (string, error) {
	dir, err := command.BuildPath("conformance", runtime.Version(), "modules", module)
	if err != nil {
		return "", err
	}
	if _, err := os.Stat(dir); err == nil {
		return dir, nil
	}
	output, err := command.Runner{Dir: os.TempDir()}.Must("go", "mod", "download", "-json", module)
	if err != nil {
		return "", err
	}
	var download struct{ Dir string }
	if err := json.Unmarshal([]byte(output[strings.Index(output, "{"):]), &download); err != nil {
		return "", err
	}
	return dir, os.CopyFS(dir, os.DirFS(download.Dir))
}
