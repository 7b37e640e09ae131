package check

import (
	"context"
	"slices"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/internal/run/play"
	"github.com/bridgefuzz/bridgefuzz/internal/run/switches"
	"github.com/bridgefuzz/bridgefuzz/props"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// A trial plays one case under different switches, against one run of Terraform.
type trial struct {
	c         *scenario.Case
	tools     play.Tools
	reference []trace.Step
	// seen is what the bridge under test did.
	seen      []observed
	runs      map[string]*run
	rewritten bool
}

// A run is one of a trial's. A case that could not be played has no Result.
type run struct {
	*props.Result
	steps []trace.Step
	// fired holds the switches whose fixes changed something.
	fired []string
}

// with returns the run under the switches, which it plays only once.
func (t *trial) with(ctx context.Context, on []string) (*run, error) {
	key := strings.Join(slices.Sorted(slices.Values(on)), " ")
	if known := t.runs[key]; known != nil {
		return known, nil
	}
	r, err := t.play(ctx, on)
	if t.runs == nil {
		t.runs = map[string]*run{}
	}
	t.runs[key] = r
	return r, err
}

func (t *trial) play(ctx context.Context, on []string) (*run, error) {
	fired := switches.Use(on)
	played, err := t.tools.Against(ctx, t.c, t.reference)
	if err != nil {
		return &run{}, err
	}
	t.reference = played.Reference
	idle := func(name string) bool { return !fired(name) }
	return &run{props.Judge(t.c, played.Steps), played.Steps, slices.DeleteFunc(slices.Clone(on), idle)}, nil
}

// left returns what the run still has of a violation, at one of its own steps. It fails if the run does not judge that.
func (r *run) left(v trace.Violation, step int) (left []trace.Violation, judged bool) {
	if r.Result == nil || !r.Judges(props.Property(v.Property), step) {
		return nil, false
	}
	return slices.DeleteFunc(slices.Clone(r.Violations), func(other trace.Violation) bool { return other.Step != step || !outlasts(other, v) }), true
}

// leadingTo returns a trial of only what a violation depends on.
func (t *trial) leadingTo(v trace.Violation) *trial {
	needed := func(i int) bool { return i == v.Step || i < v.Step && edit.Lasts(t.c.Steps[i]) && !t.seen[i].Idle }
	short := &trial{c: edit.Only(t.c, needed), tools: t.tools}
	for i, step := range t.reference {
		if needed(i) {
			short.reference, short.seen = append(short.reference, step), append(short.seen, t.seen[i])
		}
	}
	short.tools.Extras = play.OnlyAt(len(short.c.Steps)-1, extraFor(v))
	if !props.NeedsExtraPlans(v) {
		short.tools.Pulumi = play.DiffOnly
	}
	return short
}

// extraFor returns what must be played besides a violation's step, for it to show.
func extraFor(v trace.Violation) play.Extra {
	switch {
	case props.Repeatable.Is(v):
		return play.ExtraPlans | play.SecondRun
	case props.NeedsExtraPlans(v):
		return play.ExtraPlans
	default:
		return 0
	}
}

func extrasFor(violations []trace.Violation) play.Extras {
	extras := map[int]play.Extra{}
	for _, v := range violations {
		extras[v.Step] |= extraFor(v)
	}
	return func(_ *scenario.Case, step int) play.Extra { return extras[step] }
}
