// Jsonregexp decodes JSON, matches a regular expression and encodes JSON.
package main

import (
	"encoding/json"
	"fmt"
	"regexp"
)

type user struct {
	Name  string   `json:"name"`
	Email string   `json:"email"`
	Tags  []string `json:"tags,omitempty"`
}

var address = regexp.MustCompile(`^(\w+)@([\w.]+)$`)

func main() {
	var u user
	if err := json.Unmarshal([]byte(`{"name": "Ann", "email": "ann@example.com"}`), &u); err != nil {
		panic(err)
	}
	u.Tags = address.FindStringSubmatch(u.Email)[1:]
	data, err := json.Marshal(u)
	fmt.Println(string(data), err)
}
