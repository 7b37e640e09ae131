package calibrate

import (
	"context"
	"slices"

	"github.com/bridgefuzz/bridgefuzz/internal/play"
	"github.com/bridgefuzz/bridgefuzz/internal/realcli"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// A Comparison is one case, played both ways.
type Comparison struct {
	// Real is what the real programs did.
	Real       []trace.Step
	Mismatches []Mismatch
}

// Compare plays a case through the models and through the real programs. An error means that the
// case is invalid, or wraps play.ErrAborted.
func Compare(ctx context.Context, programs *realcli.Programs, c *scenario.Case) (Comparison, error) {
	return compare(ctx, programs, c, func(*play.Tools) {})
}

func compare(ctx context.Context, programs *realcli.Programs, c *scenario.Case, adjust func(*play.Tools)) (Comparison, error) {
	real, err := programs.PlayWith(ctx, c, func(tools *play.Tools) {
		tools.StepsOnly = true
		adjust(tools)
	})
	if err != nil {
		return Comparison{}, err
	}
	found, err := checkModels(ctx, c, answersOf(real))
	return Comparison{real, found}, err
}

func checkModels(ctx context.Context, c *scenario.Case, real answers) ([]Mismatch, error) {
	models := play.Models()
	models.StepsOnly = true
	steps, err := models.Case(ctx, c)
	if err != nil {
		return nil, err
	}
	return mismatches(answersOf(steps), real), nil
}

// Shows reports whether a case has a mismatch in the same field of the same tool as m. It is the
// test by which a mismatch is shrunk, so it saves time by not running the other tool's program.
func Shows(ctx context.Context, programs *realcli.Programs, c *scenario.Case, m Mismatch) bool {
	result, err := compare(ctx, programs, c, func(tools *play.Tools) {
		if m.Tool == terraform {
			tools.Pulumi = play.Models().Pulumi
		} else {
			tools.Terraform = play.Models().Terraform
		}
	})
	return err == nil && slices.ContainsFunc(result.Mismatches, func(found Mismatch) bool {
		return found.Tool == m.Tool && found.Field == m.Field
	})
}
