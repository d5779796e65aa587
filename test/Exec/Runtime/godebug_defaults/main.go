//go:debug urlstrictcolons=1

// A module for an older Go keeps that version's behaviour.
package main

import (
	"math/rand"
	"net/url"
)

func panicsWithNil() (recovered bool) {
	defer func() { recovered = recover() == nil }()
	panic(nil)
}

func main() {
	println(panicsWithNil())

	rand.Seed(7)
	println(rand.Intn(1000), rand.Intn(1000))

	_, err := url.Parse("http://a:1:2/")
	println(err != nil)
}
