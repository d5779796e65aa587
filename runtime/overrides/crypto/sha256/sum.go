package sha256

import "crypto/internal/fips140/sha256"

// Sum256 returns the SHA-256 of data. A Digest and its copy would take longer
// to make than a short message takes to hash.
func Sum256(data []byte) [Size]byte { return sha256.Sum(data) }
