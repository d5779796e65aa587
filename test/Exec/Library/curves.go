// Keys and signatures on the NIST curves.
package main

import (
	"bytes"
	"crypto"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/sha256"
	"fmt"
)

func main() {
	digest := sha256.Sum256([]byte("message"))
	for _, curve := range []elliptic.Curve{elliptic.P224(), elliptic.P256(), elliptic.P384(), elliptic.P521()} {
		size := (curve.Params().BitSize + 7) / 8
		key, _ := ecdsa.ParseRawPrivateKey(curve, append([]byte{0}, bytes.Repeat([]byte{0xa7}, size-1)...))
		signature, _ := key.Sign(nil, digest[:], crypto.SHA256)
		fmt.Printf("%x %v\n", sha256.Sum256(signature), ecdsa.VerifyASN1(&key.PublicKey, digest[:], signature))

		_, y := elliptic.UnmarshalCompressed(curve, elliptic.MarshalCompressed(curve, key.X, key.Y))
		public, _ := key.PublicKey.Bytes()
		curve.Params().P.FillBytes(public[1 : 1+size])
		_, err := ecdsa.ParseUncompressedPublicKey(curve, public)
		fmt.Println(y.Cmp(key.Y), err != nil)
	}
}
