// A sample of the standard library's and the modules' own benchmarks.

package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"goscript/utils/internal/command"
	"goscript/utils/internal/modules"
)

// Each entry is a package, and then names of its benchmarks.
var librarySample = []string{
	"bufio ReaderReadString WriterFlush",
	"bytes WriteByte SplitSingleByteSeparator IndexHard2",
	"container/heap Dup",
	"crypto/sha256 Hash1K/New",
	"crypto/sha512 Hash1K/New",
	"encoding/base64 EncodeToString DecodeString/8192",
	"encoding/binary ReadStruct PutUint32 PutUvarint64",
	"encoding/csv Read Write",
	"encoding/gob EndToEndByteBuffer",
	"encoding/json EncoderEncode UnmarshalMap UnicodeDecoder",
	"encoding/xml Marshal Unmarshal",
	"fmt SprintfPadding SprintfFloat SprintfStructure ManyArgs ScanInts",
	"go/parser Parse",
	"hash/fnv Fnv32aKB Fnv64aKB",
	"image/png DecodeRGB EncodeGray",
	"math Exp Log Sin PowFrac",
	"math/big Hilbert QuoRem Exp",
	"math/rand/v2 IntN1000 Float64 Perm30",
	"net/url String EncodeQuery/oe=utf8.q=puppies ResolvePath",
	"regexp FindSubmatch MatchClass ReplaceAll OnePassShortA",
	"sort SortInt1K SortString1K_Slice SortFuncStructs",
	"strconv Quote UnquoteHard",
	"strings ByteByteMap HTMLEscapeNew GenericMatch1 SplitSingleByteSeparator",
	"sync Cond2 MutexUncontended Pool",
	"text/tabwriter Code",
	"time Format Parse Date ParseDuration",
	"unicode/utf8 ValidLongJapanese RuneCountInStringTenJapaneseChars",
	"github.com/BurntSushi/toml Example",
	"github.com/expr-lang/expr _expr _filter _envStruct _sort",
	"github.com/google/uuid Parse UUID_String",
	"github.com/shopspring/decimal _Cmp Decimal_RoundCash_Five Decimal_NewFromString",
}

var resultLine = regexp.MustCompile(`(?m)^Benchmark(\S+)\s+\d+\s+([\d.]+) ns/op`)

// timesPerOperation runs a test program, and gives nanoseconds by benchmark.
func timesPerOperation(r command.Runner, words []string) (map[string]float64, error) {
	var used command.Usage
	r.Usage = &used
	output, err := r.Must(words[0], words[1:]...)
	factor := 1.0
	if *useCPU {
		// Package testing reads the wall clock, so this is an estimate.
		factor = min(used.Processor.Seconds()/used.Wall.Seconds(), 1)
	}
	times := map[string]float64{}
	for _, match := range resultLine.FindAllStringSubmatch(output, -1) {
		nanoseconds, _ := strconv.ParseFloat(match[2], 64)
		// The first run of each also warms the engine up.
		times[match[1]] = min(nanoseconds*factor, cmp.Or(times[match[1]], math.Inf(1)))
	}
	return times, err
}

type libraryResult struct {
	name       string
	wasm, ours float64
}

func (r libraryResult) ratio() float64 { return r.ours / r.wasm }

func measurePackage(path string, names, wasm []string) (results []libraryResult, err error) {
	r := runner
	r.Dir = os.TempDir()
	if module := modules.Providing(path); module != "" {
		if r.Dir, err = modules.Folder(module); err != nil {
			return nil, err
		}
	}
	var patterns []string
	for _, name := range names {
		patterns = append(patterns, "^Benchmark"+strings.ReplaceAll(name, "/", "$/^")+"$")
	}
	flags := []string{"-run=^$", "-bench=" + strings.Join(patterns, "|"), "-count=2",
		fmt.Sprintf("-benchtime=%dus", 1500**scale), path}

	withGo := r
	withGo.Env = modules.WasmEnv
	theirs, err := timesPerOperation(withGo, slices.Concat(
		[]string{"go", "test", "-vet=off", "-exec='" + strings.Join(wasm, "' '") + "'"}, flags))
	if err != nil {
		return nil, err
	}
	ours, err := timesPerOperation(r, goscript("test", flags...))
	for name, time := range theirs {
		if ours[name] > 0 {
			results = append(results, libraryResult{filepath.Base(strings.TrimSuffix(path, "/v2")) + "." + name, time, ours[name]})
		}
	}
	if err == nil && len(results) < max(len(names), len(theirs)) {
		err = fmt.Errorf("%s: %d results for the benchmarks %v", path, len(results), names)
	}
	return results, err
}

func measureLibrary() error {
	wasm, err := command.WasmCommand()
	if err != nil {
		return err
	}
	var results []libraryResult
	var failures []error
	for _, entry := range librarySample {
		if words := strings.Fields(entry); flag.NArg() == 0 || slices.Contains(flag.Args(), words[0]) {
			found, err := measurePackage(words[0], words[1:], wasm)
			results, failures = append(results, found...), append(failures, err)
		}
	}
	if len(results) == 0 {
		return errors.Join(append(failures, errors.New("no package of the sample was measured"))...)
	}
	slices.SortFunc(results, func(a, b libraryResult) int { return cmp.Compare(b.ratio(), a.ratio()) })
	rows := table{{"Benchmark", "Wasm ns", "GoScript ns", "× Wasm"}}
	var ratios []float64
	for _, r := range results {
		rows.add("%s|%.1f|%.1f|%.2f", r.name, r.wasm, r.ours, r.ratio())
		ratios = append(ratios, r.ratio())
	}
	rows.add("Geometric mean of %d|||%.2f", len(ratios), geometricMean(ratios))
	rows.print("The libraries' own benchmarks")
	return errors.Join(failures...)
}
