package gotest

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/fixes"
	"github.com/bridgefuzz/bridgefuzz/internal/check"
	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/internal/run/provider"
	"github.com/bridgefuzz/bridgefuzz/internal/run/switches"
	"github.com/bridgefuzz/bridgefuzz/internal/run/transcript"
	"github.com/bridgefuzz/bridgefuzz/props"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// An exchange is the request that a test makes, and what must be true of the response.
type exchange struct {
	// Case ends at the step of the goal, which is nil if the case passes.
	*scenario.Case
	goal *trace.Violation
	call transcript.Call
	// created is what the provider returned in the first step.
	created scenario.Value
	// want is the response's pattern. Where no bridge gives the right Diff it is null, and claim takes its place.
	want  scenario.Value
	claim claim
	// flags holds the environment variables that the fixes need.
	flags []string
}

// A claim is what any right Diff must say. Each part may be missing.
type claim struct {
	action      scenario.Action
	deleteFirst *bool
	// kinds is the whole detailed diff or, if wrong is set, one that it must not be.
	kinds map[string]scenario.DiffKind
	wrong bool
}

func about(c *scenario.Case, v trace.Violation) *exchange {
	return &exchange{Case: edit.Only(c, func(step int) bool { return step <= v.Step }), goal: &v}
}

func (x *exchange) options(leader []transcript.Call) transcript.Options {
	return transcript.Options{ExtraPlans: x.goal != nil && props.NeedsExtraPlans(*x.goal), Leader: leader}
}

func (x *exchange) isAccurate() bool { return x.AccuratePreviews != nil && *x.AccuratePreviews }

var errNotCured = inexpressible("the fix does not cure it alone")

// find takes the right response from the mended bridge if that has one, and otherwise from what Terraform does.
func (x *exchange) find(ctx context.Context, all fixes.Set) error {
	if v := x.goal; v != nil && (props.IsFatal(*v) || props.Repeatable.Is(*v)) {
		return inexpressible("%s (%s) is in no one response", v.Property, v.Symptom)
	} else if v != nil && (v.Findings != nil || v.Regression) {
		if err := x.findFixed(ctx, all, ""); !errors.Is(err, errNotCured) {
			return err
		}
	}
	seen, err := transcript.Record(ctx, x.Case, x.options(nil))
	if err != nil {
		return err
	}
	x.created = createdIn(seen)
	calls := slices.DeleteFunc(seen.Calls, func(call transcript.Call) bool { return !x.canReplay(call, call) })
	if x.goal != nil {
		return x.findUnfixed(calls, seen.Steps[x.goal.Step])
	}
	for step := range slices.Backward(x.Steps) {
		if call, ok := last(slices.DeleteFunc(slices.Clone(calls), failed), step, "Read", "Diff", "Create"); ok {
			x.call = call
			x.want, _ = patternOf(call.Response, scenario.Value{}, nil, bookkeeping)
			return nil
		}
	}
	return inexpressible("no request of the case succeeds")
}

// findFixed finds a request that the goal's fixes answer in another way than a bridge without them. If one fix is named,
// that bridge has the others.
func (x *exchange) findFixed(ctx context.Context, all fixes.Set, lacking string) error {
	series, err := all.Series(x.goal.Findings...)
	if err != nil {
		return err
	}
	models, with := each(x.goal.Findings, switches.InModel), each(series, func(fix *fixes.Fix) string { return fix.ID })
	right, err := check.Record(ctx, x.Case, slices.Concat(models, with), x.options(nil))
	if err != nil || !check.Cured(props.Judge(x.Case, right.Steps), *x.goal) {
		return cmp.Or(err, errNotCured)
	}
	x.created = createdIn(right)
	var optedOut []string
	for _, id := range all.IDs() {
		if flag := all[id].Flag; flag != nil && slices.Contains(with, id) {
			x.flags = append(x.flags, flag.Variable)
		} else if flag != nil {
			optedOut = append(optedOut, fixes.OptedOut(id))
		}
	}
	without := slices.DeleteFunc(with, func(id string) bool { return lacking == "" || id == lacking })
	// The test must also pass once the whole series is in, whichever of its other flags are on.
	runs := make([]transcript.Transcript, 3)
	for i, on := range [][]string{without, all.IDs(), append(all.IDs(), optedOut...)} {
		if runs[i], err = check.Record(ctx, x.Case, slices.Concat(models, on), x.options(right.Calls)); err != nil {
			return err
		}
	}
	if x.goal.Regression { // the pinned bridge is right, and this one is wrong
		runs = runs[:1]
		runs[0], err = transcript.Record(ctx, x.Case, x.options(right.Calls))
	}
	if err == nil && !x.choose(right.Calls, runs[0], runs[1:], bookkeeping) && !x.choose(right.Calls, runs[0], runs[1:], nil) {
		return inexpressible("%s (%s) is in no response of the bridge's that a test could replay", x.goal.Property, x.goal.Symptom)
	}
	return err
}

// choose takes the call that tells most plainly of the goal: one at its step, the crash itself, a Diff, or else the first.
func (x *exchange) choose(right []transcript.Call, wrong transcript.Transcript, others []transcript.Transcript, unread []string) bool {
	best := -1
	for i, call := range right {
		if i >= len(wrong.Calls) || call.Response.IsNull() || !x.canReplay(call, wrong.Calls[i]) {
			continue
		}
		var alike []scenario.Value
		for _, other := range others {
			if i < len(other.Calls) && other.Calls[i].Request.Equal(call.Request) {
				alike = append(alike, other.Calls[i].Response)
			}
		}
		rank := 0
		for _, holds := range []bool{call.Step == x.goal.Step, props.NoCrash.Is(*x.goal) && failed(wrong.Calls[i]), call.Method == "Diff"} {
			if rank *= 2; holds {
				rank++
			}
		}
		if want, rejects := patternOf(call.Response, wrong.Calls[i].Response, alike, unread); rejects && rank > best {
			x.call, x.want, best = call, want, rank
		}
	}
	return best >= 0
}

// canReplay reports whether a test's provider would bring out both responses to a request. It only returns what the case's
// did in the first, and it has neither the muxer nor a package schema.
func (x *exchange) canReplay(first, second transcript.Call) bool {
	for version, state := range first.Returned {
		if other, ok := second.Returned[version]; state.IsNull() || ok && !other.Equal(state) {
			return false
		}
	}
	return first.Request.Equal(second.Request) && len(second.Returned) <= len(first.Returned) &&
		(!x.Tfgen || first.Method != "Check" && !strings.HasSuffix(first.Method, "Config"))
}

func createdIn(t transcript.Transcript) scenario.Value {
	call, _ := last(t.Calls, 0, "Create")
	return call.Returned[provider.Current]
}

func failed(call transcript.Call) bool {
	return call.Response.IsNull() || call.Response.Has("failures")
}

// last returns a step's last call of the first of the methods that it has.
func last(calls []transcript.Call, step int, methods ...string) (_ transcript.Call, found bool) {
	for _, method := range methods {
		for _, call := range slices.Backward(calls) {
			if call.Step == step && call.Method == method {
				return call, true
			}
		}
	}
	return transcript.Call{}, false
}

// findUnfixed asserts only what any fix must make true.
func (x *exchange) findUnfixed(calls []transcript.Call, seen trace.Step) error {
	v := *x.goal
	failure := slices.IndexFunc(calls, func(call transcript.Call) bool { return call.Step == v.Step && failed(call) })
	if failure >= 0 && (props.Error.Is(v) || props.Panic.Is(v) || props.ImportRejected.Is(v)) {
		if x.call, x.want = calls[failure], anything; strings.HasPrefix(x.call.Method, "Check") {
			x.want = scenario.Map(nil).With("inputs", anything) // and no failures
		}
		return nil
	}
	diff, ok := last(calls, v.Step, "Diff")
	switch x.call = diff; {
	case props.NeverSettles.Is(v), props.ImportUnsettled.Is(v):
		x.claim.action = scenario.NoOp
	case props.DeletesFirst.Is(v), props.CreatesFirst.Is(v):
		x.claim = claim{action: scenario.Replace, deleteFirst: new(props.CreatesFirst.Is(v))}
	case props.PulumiAction.Is(v):
		x.claim.action = x.Steps[v.Step].Expect.Action
	case props.DetailedDiff.Is(v):
		x.claim.kinds = x.Steps[v.Step].Expect.DetailedDiff
	case props.SameAction.Is(v):
		x.claim.action = seen.Terraform.Effect()
	case props.DiffComplete.Is(v), props.DiffSound.Is(v), props.DiffPrecise.Is(v), props.ReplaceCause.Is(v):
		x.claim, ok = claim{kinds: seen.Pulumi.DetailedDiff(), wrong: true}, ok && (seen.Pulumi.Names == nil || x.isAccurate())
	}
	if !ok || x.claim.kinds == nil && !slices.Contains([]scenario.Action{scenario.NoOp, scenario.Update, scenario.Replace}, x.claim.action) {
		return inexpressible("no known fix cures %s (%s), and without one the right response is not known", v.Property, v.Symptom)
	}
	return nil
}
