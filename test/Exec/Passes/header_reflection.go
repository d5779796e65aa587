// A slice that reflection can point at is not updated in place.
package main

import (
	"encoding/json"
	"fmt"
	"reflect"
)

type decoded []float64

func (d *decoded) UnmarshalJSON(text []byte) error {
	for range text {
		*d = append(*d, 1)
	}
	return nil
}

type mirrored []uint16

func (m *mirrored) add() { *m = append(*m, 1) }

func main() {
	before := make(decoded, 0, 99)
	holder := struct{ D decoded }{before}
	json.Unmarshal([]byte(`{"D":123}`), &holder)
	fmt.Println(len(before), len(holder.D))

	var m mirrored
	for range 9 {
		seen := reflect.ValueOf(&m).Elem().Interface()
		for range 3 {
			m.add()
		}
		fmt.Print(reflect.ValueOf(seen).Len(), len(m), " ")
	}
	fmt.Println()
}
