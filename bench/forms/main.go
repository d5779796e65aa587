//go:build go1.26

// Forms fills structs from submitted fields by reflection, and checks the rules in their tags.
package main

import (
	"encoding"
	"errors"
	"fmt"
	"maps"
	"net/mail"
	"reflect"
	"strconv"
	"strings"
	"unicode/utf8"

	"bench/internal/work"
)

type Plan uint8

const (
	Free Plan = iota
	Team
	Enterprise
)

var plans = map[string]Plan{"free": Free, "team": Team, "enterprise": Enterprise}

func (p *Plan) UnmarshalText(text []byte) error {
	plan, ok := plans[string(text)]
	if !ok {
		return fmt.Errorf("no plan %q", text)
	}
	*p = plan
	return nil
}

type Address struct {
	Street   string `form:"street" check:"min=3,max=60"`
	Postcode string `form:"postcode" check:"min=4,max=8"`
}

type Signup struct {
	Name       string   `form:"name" check:"min=2,max=40"`
	Email      string   `form:"email" check:"email"`
	Seats      int      `form:"seats" check:"min=1,max=500"`
	Plan       Plan     `form:"plan"`
	Card       string   `form:"card" check:"min=12,luhn"`
	Newsletter *bool    `form:"newsletter"`
	Topics     []string `form:"topics" check:"max=3"`
	Billing    Address  `form:"billing"`
}

type FieldError struct {
	Field string
	Err   error
}

func (e FieldError) Error() string { return e.Field + ": " + e.Err.Error() }
func (e FieldError) Unwrap() error { return e.Err }

func measure(v reflect.Value) int {
	switch v.Kind() {
	case reflect.String:
		return utf8.RuneCountInString(v.String())
	case reflect.Slice:
		return v.Len()
	}
	return int(v.Int())
}

func luhn(number string) bool {
	digits := strings.ReplaceAll(number, " ", "")
	sum := 0
	for i := range len(digits) {
		d := int(digits[len(digits)-1-i] - '0')
		if d > 9 {
			return false
		}
		if i%2 == 1 {
			d = 2*d/10 + 2*d%10
		}
		sum += d
	}
	return sum%10 == 0
}

var rules = map[string]func(v reflect.Value, limit int) bool{
	"min":  func(v reflect.Value, limit int) bool { return measure(v) >= limit },
	"max":  func(v reflect.Value, limit int) bool { return measure(v) <= limit },
	"luhn": func(v reflect.Value, _ int) bool { return luhn(v.String()) },
	"email": func(v reflect.Value, _ int) bool {
		_, err := mail.ParseAddress(v.String())
		return err == nil
	},
}

func check(v reflect.Value, tag string) error {
	if tag == "" {
		return nil
	}
	for rule := range strings.SplitSeq(tag, ",") {
		name, argument, found := strings.Cut(rule, "=")
		var limit int
		if found {
			var err error
			if limit, err = strconv.Atoi(argument); err != nil {
				return err
			}
		}
		if !rules[name](v, limit) {
			return fmt.Errorf("fails %s", rule)
		}
	}
	return nil
}

func set(v reflect.Value, text string) error {
	if u, ok := v.Addr().Interface().(encoding.TextUnmarshaler); ok {
		return u.UnmarshalText([]byte(text))
	}
	switch v.Kind() {
	case reflect.String:
		v.SetString(strings.TrimSpace(text))
	case reflect.Int:
		n, err := strconv.ParseInt(text, 10, 64)
		v.SetInt(n)
		return err
	case reflect.Bool:
		b, err := strconv.ParseBool(text)
		v.SetBool(b)
		return err
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		return set(v.Elem(), text)
	case reflect.Slice:
		parts := strings.Split(text, ",")
		v.Set(reflect.MakeSlice(v.Type(), len(parts), len(parts)))
		for i, part := range parts {
			if err := set(v.Index(i), part); err != nil {
				return err
			}
		}
	default:
		return errors.ErrUnsupported
	}
	return nil
}

func bind(v reflect.Value, prefix string, form map[string]string) (problems []error) {
	for i := range v.NumField() {
		field, tag := v.Field(i), v.Type().Field(i).Tag
		name := prefix + tag.Get("form")
		if field.Kind() == reflect.Struct {
			problems = append(problems, bind(field, name+".", form)...)
			continue
		}
		var err error
		if text, ok := form[name]; ok {
			err = set(field, text)
		}
		if err == nil {
			err = check(field, tag.Get("check"))
		}
		if err != nil {
			problems = append(problems, FieldError{name, err})
		}
	}
	return problems
}

func Decode[T any](form map[string]string) (T, error) {
	var result T
	problems := bind(reflect.ValueOf(&result).Elem(), "", form)
	return result, errors.Join(problems...)
}

func main() {
	valid := map[string]string{
		"name": " Zoë Martin ", "email": "zoe.martin@example.com", "plan": "team", "card": "4000 0000 0000 0002",
		"topics": "billing, releases", "billing.street": "12 Harbour Road", "billing.postcode": "40210",
	}
	changes := [][2]string{
		{"name", "Z"}, {"name", "Ade Okafor"}, {"email", "zoe.example.com"}, {"email", "Ade <ade@example.org>"},
		{"seats", "many"}, {"plan", "gold"}, {"plan", "enterprise"}, {"plan", "free"}, {"card", "4000 0000 0000 0003"},
		{"newsletter", "true"}, {"newsletter", "0"}, {"topics", "a,b,c,d"}, {"topics", "security"}, {"billing.postcode", "N1 9GU"},
	}
	var seats [Enterprise + 1]int
	var subscribers, messages int
	firstFaults := map[string]int{}
	for range work.Scaled(40000) {
		form := maps.Clone(valid)
		form["seats"] = strconv.Itoa(work.Below(520))
		for range work.Below(3) {
			change := changes[work.Below(len(changes))]
			form[change[0]] = change[1]
		}
		signup, err := Decode[Signup](form)
		var fault FieldError
		if errors.As(err, &fault) {
			firstFaults[fault.Field]++
			messages += len(err.Error())
			continue
		}
		seats[signup.Plan] += signup.Seats
		if signup.Newsletter != nil && *signup.Newsletter {
			subscribers++
		}
	}
	fmt.Println(seats, subscribers, messages, firstFaults)
}
