// FIPS 140 mode, which Go does not support on this target, is always off.

package fips140

import "internal/goscript"

const Enabled = false

// The original reads the mode from the environment.
func init() {}

var indicator uint8

func getIndicator() uint8      { return indicator }
func setIndicator(state uint8) { indicator = state }
func fatal(text string)        { goscript.Fatal(text) }
