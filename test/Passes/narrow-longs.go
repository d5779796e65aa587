// RUN: goscript compile %s --output %t --verify-each
// RUN: cat %t/@goscript/*/narrow-longs.gs.ts | grep -v CHECK | FileCheck %s

package main

type Cents int64

// CHECK-LABEL: class Account
// CHECK: declare Balance: $.AsNumber<Cents>
// CHECK: declare posts: $.uint64
// CHECK: declare shared: bigint
type Account struct {
	Balance Cents
	posts   uint64
	shared  int64
}

// CHECK-LABEL: function Account_post
// CHECK-NEXT: a.Balance = {{.*}}addLong(a.Balance, amount)
// CHECK-NEXT: a.posts++
func (a *Account) post(amount Cents) {
	a.Balance += amount
	a.posts++
	bump(&a.shared)
}

func bump(p *int64) { *p++ }

// CHECK-LABEL: function Cents_half(c: $.AsNumber<Cents>): $.AsNumber<Cents>
func (c Cents) half() Cents { return c / 2 }

// A hash is not an ordinary number, but its remainder is.
// CHECK-LABEL: function bucket(s: string, n: $.uint64): $.uint64
// CHECK: hLo
func bucket(s string, n uint64) uint64 {
	h := uint64(0)
	for i := range len(s) {
		h = h*31 + uint64(s[i])
	}
	return h % n
}

// CHECK-LABEL: class meters
// CHECK: declare n: bigint
type meters struct{ n int64 }
type feet struct{ n int64 }

// CHECK-LABEL: function totals(): $.GoMap<$.int64, $.AsNumber<Cents>>
func totals() map[int64]Cents {
	m := map[int64]Cents{}
	for i := range 100 {
		m[int64(i%7)] += Cents(i)
	}
	return m
}

var kept []any

func main() {
	a, m := &Account{}, meters{}
	var last uint64
	for i := range 100 {
		a.post(Cents(i).half() + a.Balance)
		last = bucket("key", uint64(i+1)) + last
		m.n += int64(i)
	}
	// Reflection could convert one of the last two to the other.
	kept = []any{a, m, feet{}}
	println(last, len(totals()))
}
