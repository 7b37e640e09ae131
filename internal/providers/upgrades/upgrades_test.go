package upgrades

import (
	"context"
	"testing"

	"github.com/bridgefuzz/bridgefuzz/gen"
	"github.com/bridgefuzz/bridgefuzz/internal/providers/draw"
	"github.com/bridgefuzz/bridgefuzz/internal/run/binary"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// labelled is the code of a resource that does something once a program has a label.
type labelled func() error

func (labelled) Validate(scenario.Value) error { return nil }

func (then labelled) PlanCreate(config scenario.Value) error {
	if config.Has("label") {
		return then()
	}
	return nil
}

// The program with no label settles first, and must not speak for the rest.
func TestAResourceIsUnchangedOnlyIfEveryProgramWasJudged(t *testing.T) {
	for want, then := range map[string]func(interrupt func()) error{
		"":                     func(func()) error { return nil },
		binary.ErrLost.Error(): func(func()) error { return binary.ErrLost },
		"interrupted":          func(interrupt func()) error { interrupt(); return nil },
	} {
		ctx, interrupt := context.WithCancel(t.Context())
		r := &Release{Resources: []string{"a_b"}, Binary: new(binary.Provider), subject: func(name string) (*draw.Subject, error) {
			schema := scenario.Schema{"label": {Type: scenario.TypeString, Optional: true}}
			return &draw.Subject{Resource: gen.Resource{Name: name, Schema: schema}, Code: labelled(func() error { return then(interrupt) })}, nil
		}}
		if o := (Check{Old: r, New: r}).Resource(ctx, "a_b"); o.Skipped != want || o.Changes() {
			t.Errorf("got %+v, want it skipped for %q", o, want)
		}
		interrupt()
	}
}
