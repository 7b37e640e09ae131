// Package upgrades finds what an unchanged program meets when its provider goes from one release to the next.
package upgrades

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/internal/providers/draw"
	"github.com/bridgefuzz/bridgefuzz/internal/run/binary"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// A Release is one of a provider: a binary, or a dump of its schemas.
type Release struct {
	// Name is the binary's, or that of the dump's file.
	Name string
	// Resources holds the names of them all, in order.
	Resources []string

	hasCode bool
	subject func(resource string) (*draw.Subject, error)
}

// OfBinary returns the release that a provider's binary is.
func OfBinary(p *binary.Provider) (*Release, error) {
	names, err := p.Names()
	return &Release{p.ID(), names, true, func(name string) (*draw.Subject, error) { return draw.Of(p, name) }}, err
}

// OfDump returns the release that a file describes.
func OfDump(file string) (*Release, error) {
	subjects, err := draw.Dumped(file)
	subject := func(name string) (*draw.Subject, error) { return subjects[name]() }
	return &Release{Name: filepath.Base(file), Resources: slices.Sorted(maps.Keys(subjects)), subject: subject}, err
}

// An Outcome is what one resource meets.
type Outcome struct {
	Resource string
	// Changes has one for each cause, the worst first.
	Changes []Change
	// Skipped says why the resource could not be judged. Nothing else is set then.
	Skipped string
	// Untried names the fields of a resource that stays as it is, which no program could set with the old release.
	Untried []string
}

// A Check is of two releases.
type Check struct {
	Old, New *Release
	Seed     uint64
	// Programs is how many random ones each resource gets, beside the least one and those that try each field.
	Programs int
}

// Guesses reports whether a release is only a dump, so that neither's code runs.
func (c Check) Guesses() bool { return !c.Old.hasCode || !c.New.hasCode }

// Resource judges one of the old release's.
func (c Check) Resource(ctx context.Context, name string) Outcome {
	o, err := c.judge(ctx, name)
	if o.Resource = name; err != nil {
		o.Skipped = strings.Join(strings.Fields(err.Error()), " ")
	}
	for _, change := range o.Changes {
		change.Case.Title = fmt.Sprintf("%s from %s to %s: %s", name, c.Old.Name, c.New.Name, change.Why)
	}
	return o
}

var errInterrupted = errors.New("interrupted")

func (c Check) judge(ctx context.Context, name string) (o Outcome, err error) {
	if ctx.Err() != nil {
		return o, errInterrupted
	}
	t := trials{pair: pair{real: !c.Guesses()}}
	if t.old, err = c.Old.subject(name); err != nil {
		return o, err
	}
	if !slices.Contains(c.New.Resources, name) {
		config, _ := t.old.Least() // the case only shows what is lost
		applied := t.old.Case(scenario.Step{Op: scenario.Apply, Config: scenario.Object(config.Entries())})
		return Outcome{Changes: []Change{{Cause: failure("the new release has no such resource"), Refresh: Stays, Case: applied}}}, nil
	}
	if t.next, err = c.New.subject(name); err != nil {
		return o, err
	}
	t.tryDiffering(ctx)
	t.tryRandom(ctx, c.Seed, c.Programs)
	if t.judged && t.real {
		t.coverFields(ctx)
	}
	switch {
	case t.changes != nil:
		for _, change := range t.changes {
			o.Changes = append(o.Changes, t.refreshed(ctx, t.shrink(ctx, change)))
		}
		slices.SortStableFunc(o.Changes, func(a, b Change) int { return b.Harm() - a.Harm() })
	case ctx.Err() != nil:
		return o, errInterrupted
	case !t.judged || t.unjudged != nil:
		return o, cmp.Or(t.unjudged, t.refused)
	default:
		slices.Sort(t.untried)
		o.Untried = slices.Compact(t.untried)
	}
	return o, nil
}
