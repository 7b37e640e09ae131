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
	fixedJob
	drawJob
)

// A request has the fields that its job needs. Cases travel as their files would, so what is saved is
// exactly what ran.
type request struct {
	Job       job
	Case      []byte
	Violation trace.Violation
	Order     draw.Order
	// Search checks the case as a search does, with a sample of the second run.
	Search bool
	// Limit is the time for the case. Zero is no limit.
	Limit time.Duration
}

type reply struct {
	campaign.Outcome
	// Error is no case's fault.
	Error string
	Case  []byte
	Fixed []string
}
