//go:build go1.26

// Merkle builds hash trees over documents, and checks proofs sent as text.
package main

import (
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"strings"

	"bench/internal/work"
)

type Hash [sha256.Size]byte

func join(left, right Hash) Hash { return sha256.Sum256(append(left[:], right[:]...)) }

// A Tree has the leaves as its first level, and the root as its last.
type Tree [][]Hash

func Build(documents [][]byte) Tree {
	var level []Hash
	for _, document := range documents {
		level = append(level, sha256.Sum256(document))
	}
	tree := Tree{level}
	for len(level) > 1 {
		var parents []Hash
		for i := 0; i < len(level); i += 2 {
			parents = append(parents, join(level[i], level[min(i+1, len(level)-1)]))
		}
		tree, level = append(tree, parents), parents
	}
	return tree
}

func (t Tree) Root() Hash { return t[len(t)-1][0] }

func (t Tree) Proof(index int) string {
	var steps []string
	for _, level := range t[:len(t)-1] {
		sibling := level[min(index^1, len(level)-1)]
		steps = append(steps, base64.StdEncoding.EncodeToString(sibling[:]))
		index /= 2
	}
	return strings.Join(steps, ".")
}

func Verify(root Hash, document []byte, index int, proof string) bool {
	hash := Hash(sha256.Sum256(document))
	for step := range strings.SplitSeq(proof, ".") {
		sibling, err := base64.StdEncoding.DecodeString(step)
		if err != nil || len(sibling) != len(hash) {
			return false
		}
		if index%2 == 0 {
			hash = join(hash, Hash(sibling))
		} else {
			hash = join(Hash(sibling), hash)
		}
		index /= 2
	}
	return hash == root
}

func main() {
	var chain Hash
	valid := 0
	for block := range work.Scaled(50) {
		documents := make([][]byte, 1000)
		for i := range documents {
			line := fmt.Appendf(nil, "block %d, document %d, nonce %d\n", block, i, work.Below(1e9))
			documents[i] = bytes.Repeat(line, 1+work.Below(4))
		}
		tree := Build(documents)
		for range 500 {
			index := work.Below(len(documents))
			claimed := documents[index]
			if work.Below(10) == 0 {
				claimed = bytes.ToUpper(claimed)
			}
			if Verify(tree.Root(), claimed, index, tree.Proof(index)) {
				valid++
			}
		}
		chain = join(chain, tree.Root())
	}
	fmt.Println(valid, hex.EncodeToString(chain[:]))
}
