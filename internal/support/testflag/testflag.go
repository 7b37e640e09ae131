// Package testflag lets a test choose its own defaults for the flags of go test and of rapid.
package testflag

import (
	"flag"
	"os"
	"testing"
)

// Default sets a flag until the test ends, unless the command line has set it.
func Default(t testing.TB, name, value string) {
	t.Helper()
	if Given(name) {
		return
	}
	f := flag.Lookup(name)
	set := func(value string) {
		if err := f.Value.Set(value); err != nil {
			t.Fatalf("-%s: %v", name, err)
		}
	}
	old := f.Value.String()
	set(value)
	t.Cleanup(func() { set(old) })
}

// Repeatable makes rapid draw the same values in every run, and write no files.
func Repeatable(t testing.TB) {
	t.Helper()
	Default(t, "rapid.seed", "1")
	Default(t, "rapid.nofailfile", "true")
}

// Long skips a test under go test -short.
func Long(t testing.TB) {
	t.Helper()
	if testing.Short() {
		t.Skip("it takes too long for -short")
	}
}

// The variables with which CI forbids a test to skip itself.
const (
	Tools       = "BRIDGEFUZZ_NEED_TOOLS"
	Confinement = "BRIDGEFUZZ_NEED_CONFINEMENT"
)

// Needs skips a test if something that it needs is missing, or fails it if the variable is set.
func Needs(t testing.TB, variable string, missing error) {
	t.Helper()
	if missing != nil && os.Getenv(variable) == "" {
		t.Skip(missing)
	} else if missing != nil {
		t.Fatalf("%s is set: %v", variable, missing)
	}
}

// Given reports whether the command line has set a flag.
func Given(name string) (given bool) {
	flag.Visit(func(f *flag.Flag) { given = given || f.Name == name })
	return given
}
