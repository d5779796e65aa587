// RUN: goscript compile %s --output %t --verify-each
// RUN: cat %t/@goscript/*/fuse-substrings.gs.ts | grep -v CHECK | FileCheck %s

package main

import "strings"

// CHECK: $.hasPrefixAt(s, i, "//") || !$.substringIs(s, i, i + 2, "ab")
func scan(s string, i int) bool { return strings.HasPrefix(s[i:], "//") || s[i:i+2] != "ab" }

// CHECK: $.bytesAre($.joinedBytes(s, "!"), "a!")
func shout(s string) bool { return string([]byte(s+"!")) == "a!" }

func main() { println(scan("abc", 0), shout("a")) }
