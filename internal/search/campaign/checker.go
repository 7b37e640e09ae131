package campaign

import (
	"context"

	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// A Checker does one thing at a time for a campaign. An error is no case's fault, and ends the campaign.
type Checker interface {
	Check(context.Context, *scenario.Case) (Outcome, error)
	// Shrink makes a hit of the case as small as it can. It returns nil if the hit was only chance.
	Shrink(context.Context, *scenario.Case, Hit) (*Failure, error)
	Stop()
}

// A Shortfall says what a check did not judge. The zero value is none.
type Shortfall struct {
	// Cut means that the context ended first.
	Cut bool
	// Invalid marks a case that Terraform rejects, in whole or in part, and Unsupported one that needs a newer SDK.
	Invalid, Unsupported bool
	// Unjudged says why nothing of the case was compared.
	Unjudged string
	// TooSlow is set if that was for lack of time, Lost if the resource's binary died, hung or needed its API, and
	// Aborted if a process of ours was killed or fell silent.
	TooSlow, Lost, Aborted bool
}

// A Hit is a violation that the campaign is looking for.
type Hit struct {
	Violation trace.Violation
	// Case shows the violation.
	Case *scenario.Case
}
