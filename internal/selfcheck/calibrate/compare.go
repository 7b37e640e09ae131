package calibrate

import (
	"context"
	"maps"
	"slices"

	"github.com/bridgefuzz/bridgefuzz/internal/run/play"
	"github.com/bridgefuzz/bridgefuzz/internal/run/realcli"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// A Comparison is one case, played both ways.
type Comparison struct {
	// Real is what the real programs did.
	Real       []trace.Step
	Mismatches []Mismatch
	// Unrepeatable is set if a model's answers vary from run to run, and its first run did not match.
	Unrepeatable bool
}

// Compare plays a case through the models and through the real programs. An error means that the
// case is invalid, or wraps play.ErrAborted.
func Compare(ctx context.Context, programs *realcli.Programs, c *scenario.Case, changes ...func(*play.Tools)) (Comparison, error) {
	actual, err := programs.Play(ctx, c, changes...)
	if err != nil {
		return Comparison{}, err
	}
	result, err := checkModels(ctx, play.Tools{}, c, nil, answersOf(actual))
	result.Real = actual
	return result, err
}

// The bridge and the SDK sometimes depend on the order of a Go map, and a small map takes its rarer
// order one time in eight. These bound the search for a run of a model that matches.
const (
	mostEqualRuns = 100
	mostRuns      = 2000
)

// checkModels demands that some one run of each model gives all of its real program's answers. A reference, if not nil,
// takes the place of Terraform's side.
func checkModels(ctx context.Context, models play.Tools, c *scenario.Case, reference []trace.Step, actual answers) (Comparison, error) {
	var result Comparison
	models.Extras = play.StepsOnly
	var first answers
	varies := false
	for run := 0; run < mostEqualRuns || varies && run < mostRuns; run++ {
		played, err := models.Against(ctx, c, reference)
		if err != nil {
			return Comparison{}, err
		}
		model := answersOf(played.Steps)
		found := mismatches(model, actual)
		if run == 0 {
			first, result.Mismatches = model, found
		}
		varies = varies || !maps.Equal(first, model)
		result.Mismatches = slices.DeleteFunc(result.Mismatches, func(open Mismatch) bool {
			return !slices.ContainsFunc(found, func(m Mismatch) bool { return m.Tool == open.Tool })
		})
		if len(result.Mismatches) == 0 {
			result.Unrepeatable = run > 0
			break
		}
	}
	return result, nil
}

// Shows reports whether a case has a mismatch in the same field of the same tool as m. It is the
// test by which a mismatch is shrunk, so it saves time by not running the other tool's program.
func Shows(ctx context.Context, programs *realcli.Programs, c *scenario.Case, m Mismatch) bool {
	result, err := Compare(ctx, programs, c, func(tools *play.Tools) {
		if m.Tool == terraform {
			tools.Pulumi = nil
		} else {
			tools.Terraform = nil
		}
	})
	return err == nil && slices.ContainsFunc(result.Mismatches, func(found Mismatch) bool {
		return found.Tool == m.Tool && found.Field == m.Field
	})
}
