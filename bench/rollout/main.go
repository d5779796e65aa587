//go:build go1.26

// Rollout decides which feature flags each visitor gets, by rules built from interfaces and closures.
package main

import (
	"cmp"
	"fmt"
	"hash/fnv"
	"slices"
	"strings"

	"bench/internal/work"
)

type Visitor struct {
	ID         string
	Attributes map[string]any
}

type Context struct {
	Visitor *Visitor
	client  *Client
	decided map[string]Decision
}

type Condition interface {
	Matches(*Context) bool
}

type ConditionFunc func(*Context) bool

func (f ConditionFunc) Matches(c *Context) bool { return f(c) }

type All []Condition

func (all All) Matches(c *Context) bool {
	for _, condition := range all {
		if !condition.Matches(c) {
			return false
		}
	}
	return true
}

type Any []Condition

func (some Any) Matches(c *Context) bool {
	return slices.ContainsFunc(some, func(condition Condition) bool { return condition.Matches(c) })
}

type Not struct{ Condition }

func (n Not) Matches(c *Context) bool { return !n.Condition.Matches(c) }

// Requires makes one flag depend on another.
type Requires struct{ Flag, Variant string }

func (r Requires) Matches(c *Context) bool { return c.Decide(r.Flag).Variant == r.Variant }

// Where fails for a visitor whose attribute is absent or has another type.
func Where[T any](attribute string, test func(T) bool) Condition {
	return ConditionFunc(func(c *Context) bool {
		value, ok := c.Visitor.Attributes[attribute].(T)
		return ok && test(value)
	})
}

func OneOf[T comparable](values ...T) func(T) bool {
	return func(v T) bool { return slices.Contains(values, v) }
}

func AtLeast[T cmp.Ordered](limit T) func(T) bool {
	return func(v T) bool { return v >= limit }
}

type Chooser interface {
	Choose(flag string, v *Visitor) string
}

type Fixed string

func (f Fixed) Choose(string, *Visitor) string { return string(f) }

type Share struct {
	Variant string
	Percent uint32
}

// A Split hashes the ID, so that a visitor gets the same variant on every visit.
type Split []Share

func (s Split) Choose(flag string, v *Visitor) string {
	h := fnv.New32a()
	h.Write([]byte(flag + "/" + v.ID))
	bucket := h.Sum32() % 100
	for _, share := range s {
		if bucket < share.Percent {
			return share.Variant
		}
		bucket -= share.Percent
	}
	return "off"
}

type Rule struct {
	When  Condition
	Serve Chooser
}

type Decision struct{ Variant, Reason string }

type Hook func(flag string, d Decision)

type Client struct {
	flags map[string][]Rule
	hooks []Hook
}

type Option func(*Client)

func WithHook(h Hook) Option { return func(c *Client) { c.hooks = append(c.hooks, h) } }

func WithFlag(name string, rules ...Rule) Option {
	return func(c *Client) { c.flags[name] = rules }
}

func NewClient(options ...Option) *Client {
	c := &Client{flags: map[string][]Rule{}}
	for _, apply := range options {
		apply(c)
	}
	return c
}

func (c *Client) For(v *Visitor) *Context {
	return &Context{Visitor: v, client: c, decided: map[string]Decision{}}
}

func (c *Context) Decide(flag string) (d Decision) {
	if known, ok := c.decided[flag]; ok {
		return known
	}
	defer func() {
		c.decided[flag] = d
		for _, hook := range c.client.hooks {
			hook(flag, d)
		}
	}()
	for _, rule := range c.client.flags[flag] {
		if rule.When.Matches(c) {
			reason := "targeted"
			if _, ok := rule.Serve.(Split); ok {
				reason = "experiment"
			}
			return Decision{rule.Serve.Choose(flag, c.Visitor), reason}
		}
	}
	return Decision{"off", "default"}
}

var (
	countries = []string{"BR", "CA", "DE", "FR", "IN", "JP", "NG", "US"}
	plans     = []string{"free", "team", "enterprise"}
	domains   = []string{"@example.com", "@example.org", "@example.net"}
)

func pick(from []string) string { return from[work.Below(len(from))] }

// condition refers only to earlier flags, so there is no cycle.
func condition(depth int, earlier []string) Condition {
	if depth > 0 {
		a, b := condition(depth-1, earlier), condition(work.Below(depth), earlier)
		return []Condition{All{a, b}, Any{a, b}, All{a, Not{b}}}[work.Below(3)]
	}
	switch n := work.Below(7); {
	case n == 0 && len(earlier) > 0:
		return Requires{pick(earlier), "on"}
	case n == 1:
		domain := pick(domains)
		return Where("email", func(s string) bool { return strings.HasSuffix(s, domain) })
	case n == 2:
		return Where("visits", AtLeast(work.Below(200)))
	case n == 3:
		return Where("beta", OneOf(true))
	case n == 4:
		return Where("plan", OneOf(pick(plans)))
	}
	return Where("country", OneOf(pick(countries), pick(countries), pick(countries)))
}

func main() {
	outcomes := map[Decision]int{}
	options := []Option{WithHook(func(_ string, d Decision) { outcomes[d]++ })}
	var flags []string
	for i := range 40 {
		name := fmt.Sprintf("feature-%02d", i)
		options = append(options, WithFlag(name,
			Rule{condition(3, flags), Fixed("on")},
			Rule{condition(2, flags), Split{{"on", 30}, {"compact", 20}}},
			Rule{condition(1, flags), Fixed("off")}))
		flags = append(flags, name)
	}
	client := NewClient(options...)
	enabled := 0
	for i := range work.Scaled(12000) {
		id := fmt.Sprint("user", i)
		v := &Visitor{ID: id, Attributes: map[string]any{"country": pick(countries), "visits": work.Below(200)}}
		if work.Below(4) > 0 {
			v.Attributes["email"] = id + pick(domains)
			v.Attributes["plan"] = pick(plans)
			v.Attributes["beta"] = work.Below(5) == 0
		}
		context := client.For(v)
		for range 30 {
			if context.Decide(pick(flags)).Variant != "off" {
				enabled++
			}
		}
	}
	fmt.Println(outcomes)
	fmt.Println(enabled, "enabled")
}
