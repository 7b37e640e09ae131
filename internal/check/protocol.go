package check

import (
	"context"
	"slices"
	"time"

	"github.com/bridgefuzz/bridgefuzz/fixes"
	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/internal/run/binary"
	"github.com/bridgefuzz/bridgefuzz/internal/run/play"
	"github.com/bridgefuzz/bridgefuzz/internal/run/switches"
	"github.com/bridgefuzz/bridgefuzz/internal/run/transcript"
	"github.com/bridgefuzz/bridgefuzz/props"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// A request asks the mended program about a case. With no case it asks for the files that the fixes edit.
type request struct {
	// Fixes tells a mended program that was built from other source.
	Fixes string
	Case  []byte
	// Reference is Terraform's side, which is played once for all the bridges.
	Reference []trace.Step
	// Steps and Violations are those of the bridge under test.
	Steps      []observed
	Violations []trace.Violation
	// Pinned is set if that is known to be the pinned bridge. On holds the switches that are on in it, if it is the mended one.
	Pinned bool
	On     []string
	// Spent is the time that playing the case took. Budget is nil unless the caller gave it one.
	Spent  time.Duration
	Budget *play.Budget
	// These are the Checker's.
	Without         string
	Search, Unnamed bool
	// Binaries are the real providers that the asking process has running.
	Binaries []binary.Address
	// Recording, if not nil, asks for a transcript of the case under On, and for nothing else.
	Recording *transcript.Options
}

type observed struct {
	Action scenario.Action
	// Idle marks a step that failed and had no effect.
	Idle bool
}

type reply struct {
	Error string
	// Lost is set if the Error is that of a real provider's binary, and TooSlow if it is for lack of time.
	Lost, TooSlow bool
	// Attributions has one for each violation of the request.
	Attributions []attribution
	// Varies is the request's first step, counting from 1, at which Terraform's own answer turns out to vary, and Hangs the first
	// at which the mended bridge hangs.
	Varies, Hangs int
	Originals     map[string][]byte
	Transcript    transcript.Transcript
}

type attribution struct {
	PinnedLacks bool
	Findings    []string
}

// newRequest also returns the function that gives the case's steps as far as one of the request's, counting from 1. A search
// sends only those that the violations depend on. Any other check sends all, since one fix can hide another's work at a
// step, and not at the next.
func (k Checker) newRequest(
	ctx context.Context, c *scenario.Case, seen observation, result *props.Result,
) (r request, through func(step int) []trace.Step) {
	var indices []int
	r = request{
		Fixes: fixes.Digest(), Pinned: seen.pinned, On: switches.InUse(), Spent: seen.spent, Budget: play.BudgetOf(ctx),
		Without: k.Without, Search: k.Search, Unnamed: k.Unnamed, Binaries: binary.Addresses(),
	}
	for i, step := range seen.Steps {
		needed := func(v trace.Violation) bool { return v.Step == i || v.Step > i && edit.Lasts(c.Steps[i]) }
		if !k.Search || slices.ContainsFunc(result.Violations, needed) {
			reference := seen.Reference[i]
			reference.TerraformVaries = step.TerraformVaries
			indices, r.Reference = append(indices, i), append(r.Reference, reference)
			r.Steps = append(r.Steps, observed{step.Pulumi.Action, result.ChangedNothing(i)})
		}
	}
	for _, v := range result.Violations {
		v.Step = slices.Index(indices, v.Step)
		r.Violations = append(r.Violations, v)
	}
	r.Case = edit.Only(c, func(step int) bool { return slices.Contains(indices, step) }).Encode()
	return r, func(step int) []trace.Step {
		if step == 0 {
			return nil
		}
		return seen.Steps[:indices[step-1]+1]
	}
}
