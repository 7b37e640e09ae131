package report

import (
	"slices"

	"github.com/bridgefuzz/bridgefuzz/internal/judge"
	"github.com/bridgefuzz/bridgefuzz/internal/model/secret"
	"github.com/bridgefuzz/bridgefuzz/internal/support/guard"
	"github.com/bridgefuzz/bridgefuzz/props"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// Of returns the report on a case that has been judged. Every report of a user's case is made here, and holds none of its
// secrets, so nothing that is written from one can show them.
func Of(c *scenario.Case, result *props.Result) Report {
	r := Report{Case: c, Result: result, Skipped: judge.Unread(c)}
	if len(result.Violations) == 0 {
		r.Err = judge.Rejected(c, result.Steps)
	}
	s := secret.Of(c)
	if s.None() {
		return r
	}
	r.Case, r.Err, r.Skipped = s.Shown(c), maskedError(s, r.Err), each(r.Skipped, s.Mask)
	r.Result = &props.Result{
		Steps:      each(result.Steps, func(step trace.Step) trace.Step { return maskedStep(s, step) }),
		Violations: each(result.Violations, func(v trace.Violation) trace.Violation { return maskedViolation(s, v) }),
		Notes: each(result.Notes, func(n trace.Note) trace.Note {
			n.Message = s.Mask(n.Message)
			return n
		}),
	}
	return r
}

// Error returns an error about a case, without the case's secrets.
func Error(c *scenario.Case, err error) error { return maskedError(secret.Of(c), err) }

func maskedError(s *secret.Secrets, err error) error {
	if err == nil {
		return nil
	}
	return guard.Restated(s.Mask(err.Error()), err)
}

func maskedViolation(s *secret.Secrets, v trace.Violation) trace.Violation {
	v.Path, v.Message, v.Accused = s.Path(v.Path), s.Mask(v.Message), s.Mask(s.Key(v.Accused))
	return v
}

func maskedStep(s *secret.Secrets, step trace.Step) trace.Step {
	step.Pair = *maskedPair(s, &step.Pair)
	step.Reordered, step.Settled = maskedPair(s, step.Reordered), maskedPair(s, step.Settled)
	if step.Again != nil {
		step.Again = new(maskedPulumi(s, *step.Again))
	}
	return step
}

func maskedPair(s *secret.Secrets, pair *trace.Pair) *trace.Pair {
	if pair == nil {
		return nil
	}
	t := pair.Terraform
	return &trace.Pair{Pulumi: maskedPulumi(s, pair.Pulumi), Terraform: trace.Terraform{
		Outcome: maskedOutcome(s, t.Outcome), Prior: s.Marked(t.Prior), Planned: s.Marked(t.Planned), State: s.Marked(t.State),
		ReplacePaths: s.Paths(t.ReplacePaths), UnchangedReplacePaths: s.Paths(t.UnchangedReplacePaths),
	}}
}

func maskedPulumi(s *secret.Secrets, p trace.Pulumi) trace.Pulumi {
	entry := func(e trace.Entry) trace.Entry {
		return trace.Entry{Key: s.Key(e.Key), Path: s.Path(e.Path), Kind: e.Kind}
	}
	return trace.Pulumi{
		Outcome: maskedOutcome(s, p.Outcome), Warnings: each(p.Warnings, s.Mask), Diff: each(p.Diff, entry), Names: each(p.Names, entry), Summary: p.Summary,
		OldOutputs: s.Marked(p.OldOutputs), NewInputs: s.Marked(p.NewInputs), Inputs: s.Marked(p.Inputs), Outputs: s.Marked(p.Outputs),
	}
}

func maskedOutcome(s *secret.Secrets, o trace.Outcome) trace.Outcome {
	return trace.Outcome{Action: o.Action, Error: s.Mask(o.Error), Cloud: s.Marked(o.Cloud), Text: s.Mask(o.Text), Failure: o.Failure}
}

func each[T any](items []T, change func(T) T) []T {
	items = slices.Clone(items)
	for i, item := range items {
		items[i] = change(item)
	}
	return items
}
