// A struct that reflect makes has the methods of its embedded field.
package main

import (
	"fmt"
	"reflect"
)

type Counter struct{ Step, Start int }

func (c Counter) After(turns int, unit string) string {
	return fmt.Sprint(c.Start+turns*c.Step, unit)
}

func (c Counter) String() string { return fmt.Sprint("by ", c.Step) }

type Tally struct{ Count int }

func (t *Tally) Add(n int8) int { t.Count += int(n); return t.Count }

func embed(value any, more ...reflect.StructField) reflect.Value {
	t := reflect.TypeOf(value)
	name := t.Name()
	if t.Kind() == reflect.Pointer {
		name = t.Elem().Name()
	}
	fields := append([]reflect.StructField{{Name: name, Type: t, Anonymous: true}}, more...)
	made := reflect.New(reflect.StructOf(fields)).Elem()
	made.Field(0).Set(reflect.ValueOf(value))
	return made
}

func main() {
	v := embed(Counter{2, 10}, reflect.StructField{Name: "Note", Type: reflect.TypeFor[string]()})
	fmt.Println(v.NumMethod(), v.Type().Method(0).Name, v.Type().Method(1).Name)
	fmt.Println(v.Interface())
	fmt.Println(v.Interface().(interface{ After(int, string) string }).After(3, "s"))
	arguments := []reflect.Value{reflect.ValueOf(4), reflect.ValueOf("m")}
	fmt.Println(v.MethodByName("After").Call(arguments)[0])

	tally := &Tally{5}
	fmt.Println(embed(tally).Interface().(interface{ Add(int8) int }).Add(-2), tally.Count)
}
