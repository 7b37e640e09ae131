package campaign

import (
	"context"

	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// A Checker does one thing at a time for a campaign. An error is no case's fault, and ends the campaign.
type Checker interface {
	Check(context.Context, *scenario.Case) (Result, error)
	// Shrink makes a hit of the case as small as it can. It returns nil if the hit was only chance.
	Shrink(context.Context, *scenario.Case, Hit) (*Failure, error)
	Stop()
}

// A Result is what a check found.
type Result struct {
	// Cut means that the context ended first.
	Cut bool
	// Invalid marks a case that Terraform rejects, in whole or in part, and Unsupported one that needs a newer SDK.
	Invalid, Unsupported bool
	// Actions has Terraform's action in each plan that was compared.
	Actions []scenario.Action
	// Known names the finding of each violation that has one.
	Known []string
	Hits  []Hit
}

// ComparedActions are those of the plans that count as comparisons.
var ComparedActions = []scenario.Action{scenario.NoOp, scenario.Update, scenario.Replace}

// A Hit is a violation that the campaign is looking for.
type Hit struct {
	// Kind keeps apart hits that mean different things, such as what a change broke and what it fixed.
	Kind      string
	Violation trace.Violation
	// Case shows the violation.
	Case *scenario.Case
}
