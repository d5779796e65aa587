// Package text has initialisers that only some of its exports need.
package text

import (
	"regexp"
	"strings"
)

var word = regexp.MustCompile(`[a-z]+`)

var registry = map[string]int{}
var alias = registry
var calls = 10
var firstCalls = calls

func init() { registry["late"] = 7 }

func init() { println("loaded") }

func Words(s string) []string { return word.FindAllString(s, -1) }

func Shout(s string) string { return strings.TrimSuffix(s, ".") + "!" }

func Call() int { calls++; return calls }

func FirstCalls() int { return firstCalls }

func Aliased(key string) int { return alias[key] }
