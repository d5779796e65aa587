// Arrays keep booleans as bytes, and every way of reading one gives a boolean.
package main

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"sort"
)

type flag bool

type row struct{ cells [3]bool }

func main() {
	s := append(make([]bool, 1), true, false)
	yes := true
	fmt.Println(s, s[1] == yes, !s[0], any(s[1]), any(s[0]) == any(false))
	p := &s[2]
	*p = !*p
	fmt.Println(*p == yes, p == &s[2], slices.Index(s, true))
	for i, b := range s {
		fmt.Print(i, b, map[bool]string{true: "y", false: "n"}[b], " ")
	}
	s[0], s[1] = s[1], s[0]
	switch s[0] {
	case yes:
		fmt.Println("swapped")
	}

	r := row{[3]bool{1: true}}
	seen := map[row]int{r: 1}
	fmt.Println(r, r == row{[3]bool{false, true}}, seen[row{[3]bool{false, true}}], [3]bool(s))

	v := reflect.ValueOf(&r.cells).Elem()
	v.Index(0).SetBool(true)
	fmt.Println(v.Index(0).Interface(), reflect.ValueOf(r.cells).Index(2).Interface(), reflect.DeepEqual(s, []bool{true, false, true}))
	var flags []flag
	err := json.Unmarshal([]byte("[true,false,true]"), &flags)
	sort.Slice(flags, func(i, j int) bool { return bool(!flags[i] && flags[j]) })
	text, _ := json.Marshal(flags)
	clear(flags)
	fmt.Println(string(text), flags, err)
}
