// The structs that reflect.StructOf refuses to make.
package main

import (
	"fmt"
	"math"
	"reflect"
)

type Number int
type Table map[int]int

func (Number) Get() {}
func (Table) Get()  {}

func try(fields ...reflect.StructField) {
	defer func() {
		if refusal := recover(); refusal != nil {
			fmt.Println(refusal)
		}
	}()
	fmt.Println(reflect.StructOf(fields))
}

func embed[T any]() reflect.StructField {
	return reflect.StructField{Name: "E", Type: reflect.TypeFor[T](), Anonymous: true}
}

func main() {
	plain := reflect.StructField{Name: "P", Type: reflect.TypeFor[int16]()}
	try(plain, embed[Number]())
	try(plain)
	try(embed[*Number](), plain)
	try(embed[Table](), plain)
	half := reflect.ArrayOf(math.MaxInt-1, reflect.TypeFor[byte]())
	try(plain, reflect.StructField{Name: "A", Type: half}, reflect.StructField{Name: "B", Type: half},
		reflect.StructField{Name: "C", Type: reflect.TypeFor[byte]()})
}
