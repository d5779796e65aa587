// IsLetter, with a memory of its last answers. A text uses few runes, and a
// search of the table takes ten steps.

package unicode

// recentLetters holds a rune if it is a letter, and else its negation.
var recentLetters [1024]rune

// IsLetter reports whether r is in category L.
func IsLetter(r rune) bool {
	if r <= MaxLatin1 {
		return r >= 0 && properties[r]&pLmask != 0
	}
	known := recentLetters[r&1023]
	if known != r && known != -r {
		if known = r; !isExcludingLatin(Letter, r) {
			known = -r
		}
		recentLetters[r&1023] = known
	}
	return known > 0
}
