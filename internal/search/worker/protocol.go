package worker

import (
	"time"

	"github.com/bridgefuzz/bridgefuzz/internal/providers/draw"
	"github.com/bridgefuzz/bridgefuzz/internal/search/campaign"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

type job int

const (
	checkJob job = iota
	shrinkJob
	resumeJob
	describeJob
	surveyJob
	drawJob
)

// A request has the fields that its job needs. Cases travel as their files would, so what is saved is
// exactly what ran.
type request struct {
	Job       job
	Case      []byte
	Options   Options
	Violation trace.Violation
	Step      int
	Order     draw.Order
	// Limit is the time for the case. Zero is no limit.
	Limit time.Duration
}

type reply struct {
	campaign.Outcome
	// Error is no case's fault.
	Error string
	Case  []byte
	Text  string
	Fixed []string
}

// Options adjust a check.
type Options struct {
	// StepsOnly leaves out the extra plans that some properties need.
	StepsOnly bool
	// Steps asks for Outcome.Steps.
	Steps bool
	// Search checks the case as a search does, with a sample of the second run.
	Search bool
}
