package main

import (
	"maps"
	"slices"
	"testing"
)

func TestParseRecipe(t *testing.T) {
	r := parseRecipe("t/a.go", "//go:build js\n\n// run -t 10 -gcflags='all=-N -l' -tags=x b.go arg\n")
	want := []string{"-tags=x", "t/a.go", "t/b.go", "arg"}
	if got := r.command(); r.action != "run" || !slices.Equal(got, want) {
		t.Errorf("got %q %q, want run %q", r.action, got, want)
	}
}

func TestMarks(t *testing.T) {
	marks := findMarks(map[place]string{}, "a.go", "a // ERROR x\nb // GCCGO_ERROR y\n//// ERROR z\n")
	findCheckerMarks(marks, "b.go", "package p\nvar _ = x\n/* ERROR \"y\" */\n")
	if want := (map[place]string{{"a.go", 1}: "x", {"b.go", 2}: `"y"`}); !maps.Equal(marks, want) {
		t.Errorf("got %v, want %v", marks, want)
	}
}

func TestSurprises(t *testing.T) {
	known := knownFailures{"listed": "finalizers", "racy": "unsteady: timing"}
	for _, c := range []struct {
		name, failure string
		agrees        bool
	}{
		{"listed", "boom", true},
		{"listed", "", false},
		{"other", "boom", false},
		{"other", "", true},
		{"racy", "", true},
		{"racy", "boom", true},
	} {
		if printSurprises([]outcome{{test{name: c.name}, c.failure}}, known) != c.agrees {
			t.Errorf("%s with failure %q: want agreement %v", c.name, c.failure, c.agrees)
		}
	}
}
