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
	if r.Result == nil || !r.Judges(props.PropertyOf(v), step) {
		return nil, false
	}
	unrelated := func(other trace.Violation) bool { return other.Step != step || !outlasts(other, v) }
	return slices.DeleteFunc(slices.Clone(r.Violations), unrelated), true
}

// leadingTo returns a trial of only what a violation depends on.
func (t *trial) leadingTo(v trace.Violation) *trial {
	needed := func(i int) bool { return i == v.Step || i < v.Step && edit.Lasts(t.c.Steps[i]) && !t.seen[i].Idle }
	short := &trial{c: edit.Only(t.c, needed)}
	for i, step := range t.reference {
		if needed(i) {
			if i < v.Step && t.seen[i].Action != scenario.Replace { // the option did nothing there, and a fix must not make it
				short.c.Steps[len(short.seen)].ReplaceOnChanges = nil
			}
			short.reference, short.seen = append(short.reference, step), append(short.seen, t.seen[i])
		}
	}
	v.Step = len(short.c.Steps) - 1
	short.tools = toolsFor(t.tools, v)
	return short
}

// toolsFor returns the tools, set to play no more than the violations need in order to show.
func toolsFor(tools play.Tools, violations ...trace.Violation) play.Tools {
	extras := map[int]play.Extra{}
	tools.Pulumi = play.DiffOnly
	for _, v := range violations {
		if props.NeedsExtraPlans(v) {
			tools.Pulumi = nil
			extras[v.Step] |= play.ExtraPlans
		}
		if props.SameRequest.Is(v) { // a create has no diff, so only its preview asks the provider for a plan
			tools.Pulumi = nil
		}
		if props.Repeatable.Is(v) {
			extras[v.Step] |= play.SecondRun
		}
	}
	tools.Extras = func(_ *scenario.Case, step int) play.Extra { return extras[step] }
	return tools
}
