// Package explain tells a regression, a known bug and a new one apart. A violation is known when a known fix
// removes it; docs/findings.md has the rules. The pinned and the mended bridge are asked in the mended program.
package explain

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/bridgefuzz/bridgefuzz/corpus"
	"github.com/bridgefuzz/bridgefuzz/internal/judge"
	"github.com/bridgefuzz/bridgefuzz/internal/run/bridge"
	"github.com/bridgefuzz/bridgefuzz/internal/run/play"
	"github.com/bridgefuzz/bridgefuzz/internal/run/provider"
	"github.com/bridgefuzz/bridgefuzz/internal/run/switches"
	"github.com/bridgefuzz/bridgefuzz/internal/support/effort"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// A Result is a judged case. It converts to a props.Result.
type Result struct {
	Steps      []trace.Step
	Violations []trace.Violation
	Notes      []trace.Note
}

// An Explainer judges cases, and says of each violation whether it is known. With no corpus none is, and no other
// bridge is asked.
type Explainer struct {
	Known *corpus.Corpus
	// Without names a built-in finding that is to explain nothing, which shows whether another passes for it.
	Without string
	// Real says that the steps come from the real programs.
	Real bool
	// Linked says that they come from the bridge that this program links, as Check's do.
	Linked bool
	// Unnamed saves the work of finding which fixes a known violation takes. Its finding is then Unnamed.
	Unnamed bool
	// Like, if not nil, leaves out the violations that are not of its kind.
	Like *trace.Violation
}

// Unnamed stands for the findings of a violation that is known.
const Unnamed = "(unnamed)"

// Check plays a case with the models, and judges it. An error means that the case is invalid, unless play.IsUnjudged holds.
func (e Explainer) Check(ctx context.Context, tools play.Tools, c *scenario.Case) (*Result, error) {
	var (
		result    *Result
		failed    error
		terraform []trace.Step
		watch     = effort.Start()
		thrifty   = tools.Repeats != nil
	)
	if tools.Keep = func(side []trace.Step) { terraform = side }; thrifty {
		tools.Memo = new(provider.Memo)
	}
	explain := func(steps []trace.Step) {
		how := manner{StepsOnly: tools.StepsOnly, Thrifty: thrifty, Spent: watch.Elapsed(), Pinned: bridge.Unmodified()}
		result, failed = e.explain(ctx, c, steps, terraform, how)
	}
	tools.Matters = func(steps []trace.Step) bool {
		explain(steps)
		return failed == nil && slices.ContainsFunc(result.Violations, func(v trace.Violation) bool { return v.Finding == "" })
	}
	steps, err := tools.Case(ctx, c)
	if err != nil {
		return nil, err
	}
	if result == nil || slices.ContainsFunc(steps, varies) {
		explain(steps)
	}
	return result, failed
}

func varies(s trace.Step) bool { return s.TerraformVaries }

// Judge judges steps that were observed in any way. For an error play.IsUnjudged holds.
func (e Explainer) Judge(ctx context.Context, c *scenario.Case, steps []trace.Step) (*Result, error) {
	stepsOnly := !slices.ContainsFunc(steps, func(s trace.Step) bool { return s.Again != nil })
	return e.explain(ctx, c, steps, terraformSide(steps), manner{StepsOnly: stepsOnly, Pinned: e.Linked && bridge.Unmodified()})
}

func (e Explainer) explain(ctx context.Context, c *scenario.Case, steps, terraform []trace.Step, how manner) (*Result, error) {
	judged := judge.Case(c, steps)
	result := &Result{Steps: judged.Steps, Violations: slices.DeleteFunc(slices.Clone(judged.Violations), func(v trace.Violation) bool { return unwanted(e.Like, v) }), Notes: judged.Notes}
	if len(e.Known.Entries()) == 0 || len(result.Violations) == 0 {
		return result, nil
	}
	hangs := slices.ContainsFunc(result.Violations, judge.Hang.Is)
	if hangs { // it may have taken all of the time, and would then pass for new
		var cancel func()
		ctx, cancel = play.Extended(ctx)
		defer cancel()
	}
	how.On, how.Without, how.Unnamed, how.Budget = switches.InUse(), e.Without, e.Unnamed, play.BudgetOf(ctx)
	how.Steps = make([]observed, len(steps))
	for i, step := range steps {
		terraform[i].TerraformVaries, how.Steps[i] = step.TerraformVaries, observed{step.Pulumi.Action, judged.ChangedNothing(i)}
	}
	answer, err := askMended(ctx, newRequest(c, terraform, result.Violations, how))
	if errors.Is(err, play.ErrTooSlow) && hangs {
		return result, nil // the hang took the time, and must not be lost with it
	} else if err != nil {
		return result, err
	}
	// Where this bridge fails early, nothing says that it would be any quicker than the mended one.
	if !hangs && slices.ContainsFunc(steps[:answer.Hangs], func(s trace.Step) bool { return s.Pulumi.Failed() }) {
		return result, fmt.Errorf("%w: the mended bridge stalls where this one fails", play.ErrTooSlow)
	}
	if i := answer.Varies - 1; i >= 0 && !slices.ContainsFunc(steps[:i+1], varies) {
		steps = slices.Clone(steps)
		steps[i].TerraformVaries = true
		return e.explain(ctx, c, steps, terraform, how)
	}
	for i, verdict := range answer.Verdicts {
		v := &result.Violations[i]
		// On the pinned bridge, it is a model that the real programs differ from.
		v.Regression = verdict.Lacking && (!e.Real || !bridge.Pinned())
		if v.Findings = verdict.Findings; len(v.Findings) == 0 && !v.Regression {
			v.Findings = ownFindings(e.Known, *v)
		}
		if len(v.Findings) > 0 {
			v.Finding = v.Findings[0]
		}
	}
	return result, nil
}

func unwanted(like *trace.Violation, v trace.Violation) bool {
	return like != nil && !judge.SameFault(v, *like)
}
