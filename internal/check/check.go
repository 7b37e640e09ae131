// Package check takes one case all the way: it plays the case, judges it, and tells a regression, a known bug and a new
// one apart. A violation is known when a known fix removes it; docs/findings.md has the rules. The pinned and the mended
// bridge are asked in the mended program.
package check

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/bridgefuzz/bridgefuzz/corpus"
	"github.com/bridgefuzz/bridgefuzz/internal/run/bridge"
	"github.com/bridgefuzz/bridgefuzz/internal/run/play"
	"github.com/bridgefuzz/bridgefuzz/internal/run/provider"
	"github.com/bridgefuzz/bridgefuzz/internal/support/effort"
	"github.com/bridgefuzz/bridgefuzz/props"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// A Checker checks cases. The zero value plays them in this process, and knows no finding.
type Checker struct {
	Known *corpus.Corpus
	Tools play.Tools
	// Real says that Pulumi's answers come from a real program, and not from our model of its engine.
	Real bool
	// Search trades detail for time, in ways that change no verdict. The provider's answers are remembered within a case.
	// The mended bridge plays only the steps that went wrong, and one fault in one field has the same finding at each.
	Search bool
	// Unnamed saves the work of finding which fixes a known violation takes. Its finding is then Unnamed.
	Unnamed bool
	// Like, if not nil, leaves out the violations that are not of its kind.
	Like *trace.Violation
	// Without names a built-in finding that is to explain nothing, which shows whether another passes for it.
	Without string
}

// Unnamed stands for the findings of a violation that is known.
const Unnamed = "(unnamed)"

// Check plays a case and judges it. An error means that the case is invalid, unless play.IsUnjudged holds. A panic or a
// hang in the bridge is a violation, and no error.
func (k Checker) Check(ctx context.Context, c *scenario.Case) (*props.Result, error) {
	if k.Search {
		k.Tools.Memo = new(provider.Memo)
	}
	watch := effort.Start()
	run, err := k.Tools.Against(ctx, c, nil)
	if err != nil {
		return nil, err
	}
	seen := observation{Run: run, spent: watch.Elapsed(), pinned: k.Tools.Pulumi == nil && bridge.Unmodified()}
	result, err := k.judge(ctx, c, seen)
	if err != nil || result.Verdict() != props.Fail {
		return result, err
	}
	// Before the bridge is blamed for something new, Terraform must be seen to keep to its answer.
	if varies, err := k.Tools.Recheck(ctx, c, run.Steps); err != nil || !varies {
		return result, err
	}
	return k.judge(ctx, c, seen)
}

// Reproduce is Check for a saved case. Some bugs show only now and then, so it checks the case until it has the symptom
// that it was saved for, or has had its attempts.
func (k Checker) Reproduce(ctx context.Context, c *scenario.Case) (result *props.Result, err error) {
	savedFor := props.SavedFor(c)
	for range props.Attempts(savedFor.Property) {
		if result, err = k.Check(ctx, c); err != nil || slices.ContainsFunc(result.Violations, props.SameSymptom(savedFor)) {
			break
		}
	}
	return result, err
}

// Judge is Check for steps that were observed elsewhere, as in a user's log. For an error play.IsUnjudged holds.
func (k Checker) Judge(ctx context.Context, c *scenario.Case, steps []trace.Step) (*props.Result, error) {
	return k.judge(ctx, c, observation{Run: play.Run{Steps: slices.Clone(steps), Reference: play.ReferenceOf(steps)}})
}

// An observation is a run of the bridge under test.
type observation struct {
	play.Run
	spent time.Duration
	// pinned is set if that is known to be the pinned bridge, which then need not be asked.
	pinned bool
}

// judge applies the properties, and has the mended program attribute what they find.
func (k Checker) judge(ctx context.Context, c *scenario.Case, seen observation) (*props.Result, error) {
	result := props.Judge(c, seen.Steps)
	if k.Like != nil {
		result.Violations = slices.DeleteFunc(result.Violations, func(v trace.Violation) bool { return !props.SameFault(v, *k.Like) })
	}
	if k.Known == nil || len(result.Violations) == 0 {
		return result, nil
	}
	hangs := slices.ContainsFunc(result.Violations, props.Hang.Is)
	if hangs { // it may have taken all of the time, and would then pass for new
		var cancel func()
		ctx, cancel = play.Extended(ctx)
		defer cancel()
	}
	asked, through := k.newRequest(ctx, c, seen, result)
	answer, err := askMended(ctx, asked)
	switch varying := through(answer.Varies); {
	case errors.Is(err, play.ErrTooSlow) && hangs:
		return result, nil // the hang took the time, and must not be lost with it
	case err != nil:
		return result, err
	case !hangs && slices.ContainsFunc(through(answer.Hangs), func(s trace.Step) bool { return s.Pulumi.Failed() }):
		// Where this bridge fails early, nothing says that it would be any quicker than the mended one.
		return result, fmt.Errorf("%w: the mended bridge stalls where this one fails", play.ErrTooSlow)
	case varying != nil && !slices.ContainsFunc(varying, varies):
		varying[len(varying)-1].TerraformVaries = true
		return k.judge(ctx, c, seen)
	}
	for i, attribution := range answer.Attributions {
		k.attribute(&result.Violations[i], attribution)
	}
	return result, nil
}

func varies(s trace.Step) bool { return s.TerraformVaries }

func (k Checker) attribute(v *trace.Violation, a attribution) {
	// On the pinned bridge, it is a model that the real programs differ from.
	v.Regression = a.PinnedLacks && (!k.Real || !bridge.Pinned())
	if v.Findings = a.Findings; len(v.Findings) == 0 && !v.Regression {
		v.Findings = ownFindings(k.Known, *v)
	}
	if len(v.Findings) > 0 {
		v.Finding = v.Findings[0]
	}
}
