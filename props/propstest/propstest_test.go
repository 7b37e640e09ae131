package propstest_test

import (
	"flag"
	"fmt"
	"log"
	"strings"
	"testing"

	"github.com/bridgefuzz/bridgefuzz/props/propstest"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// A merge must not depend on luck, so rapid gets a seed, unless the command line gives another.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "15", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			log.Fatal(err)
		}
	}
	m.Run()
}

type recorder struct {
	*testing.T
	failure string
}

func (r *recorder) Fatalf(format string, args ...any) { r.failure = fmt.Sprintf(format, args...) }

func TestCheckFailsForANewBugAndForACaseThatItCannotJudge(t *testing.T) {
	for want, steps := range map[string]string{
		"the case expects update":      `{"op": "apply", "config": {"key": "hunter2hunter2"}, "expect": {"action": "update"}}`,
		"Terraform rejects every step": `{"op": "apply", "config": {"key": "hunter2hunter2", "other": "a"}}`,
	} {
		c, err := scenario.Decode([]byte(`{"version": 1, "steps": [` + steps + `], "schema": {
			"key": {"type": "string", "optional": true, "sensitive": true, "conflicts_with": ["other"]},
			"other": {"type": "string", "optional": true}}}`))
		if err != nil {
			t.Fatal(err)
		}
		r := &recorder{T: t}
		if propstest.Check(r, c); !strings.Contains(r.failure, want) || strings.Contains(r.failure, "hunter2") {
			t.Errorf("got %q, want %q and no secret", r.failure, want)
		}
	}
}
