// The search for a match, in int32s and without a slice for each candidate.

package flate

// findMatch follows the chain of earlier places with the hash of pos, from
// prevHead, for a match longer than prevLength. It chooses as Go does, so the
// compressed bytes are the same.
func (d *compressor) findMatch(pos int, prevHead int, prevLength int, lookahead int) (length, offset int, ok bool) {
	window, here, base := d.window, int32(pos), int32(d.hashOffset)
	longest := int32(min(lookahead, maxMatchLength))
	enough := min(longest, int32(d.nice))
	oldest := max(here-windowSize, 0)
	best, distance := int32(prevLength), int32(0)
	tries := int32(d.chain)
	if prevLength >= d.good {
		tries /= 4
	}
	// A better match agrees in the byte after the best, and in its last.
	next := window[here+best]
	for at := int32(prevHead); tries > 0; tries-- {
		if window[at+best] == next && window[at+best-1] == window[here+best-1] {
			n := int32(0)
			for n < longest && window[at+n] == window[here+n] {
				n++
			}
			if n > best && (n > minMatchLength || here-at <= 4096) {
				if best, distance, ok = n, here-at, true; n >= enough {
					break
				}
				next = window[here+n]
			}
		}
		if at == here-windowSize {
			break
		}
		if at = int32(d.hashPrev[at&windowMask]) - base; at < oldest {
			break
		}
	}
	return int(best), int(distance), ok
}
