// This is Go's own encoding/json, compiled along with the
// program.
package main

import (
	"encoding/json"
	"fmt"
	"log"
)

type Planet struct {
	Name  string   `json:"name"`
	Mass  float64  `json:"mass_kg"`
	Moons []string `json:"moons,omitempty"`
}

const input = `[
	{"name": "Venus", "mass_kg": 4.87e24},
	{"name": "Mars", "mass_kg": 6.42e23, "moons": ["Phobos"]}
]`

func main() {
	var planets []Planet
	if err := json.Unmarshal([]byte(input), &planets); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%+v\n", planets[0])

	mars := &planets[1]
	mars.Moons = append(mars.Moons, "Deimos")
	text, err := json.MarshalIndent(mars, "", "  ")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(string(text))
}
