package explain

import (
	"time"

	"github.com/bridgefuzz/bridgefuzz/internal/explain/fixes"
	"github.com/bridgefuzz/bridgefuzz/internal/run/binary"
	"github.com/bridgefuzz/bridgefuzz/internal/run/play"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// A request asks the mended program about a case. With no case it asks for the files that the fixes edit.
type request struct {
	// Fixes tells a mended program that was built from other source.
	Fixes string
	Case  []byte
	// Terraform is its side of each step, which is played once for all the bridges.
	Terraform  []trace.Step
	Violations []trace.Violation
	How        manner
	// Binaries are the real providers that the asking process has running.
	Binaries []binary.Address
}

// A manner says how the bridge under test played the case.
type manner struct {
	// Pinned is set if it is known to be the pinned bridge, which then need not be asked.
	Pinned bool
	// On holds the switches that are on in it, if it is the mended one.
	On []string
	// Steps has what it did at each.
	Steps []observed
	// Without and Unnamed are the Explainer's.
	Without                     string
	Unnamed, StepsOnly, Thrifty bool
	// Spent is the time that playing the case took. Budget is nil unless its caller gave it one.
	Spent  time.Duration
	Budget *play.Budget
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
	// Verdicts has one for each violation of the request.
	Verdicts []verdict
	// Varies is the first step, counting from 1, at which Terraform's own answer turns out to vary, and Hangs the first
	// at which the mended bridge hangs.
	Varies, Hangs int
	Originals     map[string][]byte
}

type verdict struct {
	// Lacking is set if the pinned bridge does not have the violation.
	Lacking  bool
	Findings []string
}

func newRequest(c *scenario.Case, terraform []trace.Step, violations []trace.Violation, how manner) request {
	return request{Fixes: fixes.Digest(), Case: c.Encode(), Terraform: terraform, Violations: violations, How: how, Binaries: binary.Addresses()}
}

func terraformSide(steps []trace.Step) (terraform []trace.Step) {
	side := func(p *trace.Pair) *trace.Pair {
		if p == nil {
			return nil
		}
		return &trace.Pair{Terraform: p.Terraform}
	}
	for _, s := range steps {
		terraform = append(terraform, trace.Step{Pair: *side(&s.Pair), Reordered: side(s.Reordered), Settled: side(s.Settled)})
	}
	return terraform
}
