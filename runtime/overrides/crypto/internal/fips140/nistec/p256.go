// P-256 without its table of multiples, which is 88 KB of bytes viewed as structs.

package nistec

func init() {}

// ScalarBaseMult sets p to scalar times the generator, and returns p.
func (p *P256Point) ScalarBaseMult(scalar []byte) (*P256Point, error) {
	return p.ScalarMult(NewP256Point().SetGenerator(), scalar)
}
