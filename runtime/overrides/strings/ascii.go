// A set of characters that is quick to make.

package strings

// As int32s, its words fit in a plain array.
type asciiSet [8]int32
