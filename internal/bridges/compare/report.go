package compare

import (
	"slices"

	"github.com/bridgefuzz/bridgefuzz/internal/search/campaign"
	"github.com/bridgefuzz/bridgefuzz/props"
)

// A Report is what a comparison came to.
type Report struct {
	Base, Head string
	Seed       uint64
	campaign.Summary
	// Asked is how many cases were to run, of which the first FromCorpus are the corpus's own.
	Asked, FromCorpus int
	Tally             *Tally
	// FixedFindings are the known findings that the base has and the head lacks.
	FixedFindings []string
	// Stories has, by file, what the base and the head do with each saved case.
	Stories map[string][2]string
}

// Breaks returns the saved cases that the change broke.
func (r Report) Breaks() []campaign.Failure { return r.Failures(Broke, BrokeUpgrade) }

// Failures returns the saved cases of those kinds, the most harmful first.
func (r Report) Failures(kinds ...string) []campaign.Failure {
	failures := slices.DeleteFunc(slices.Clone(r.New), func(f campaign.Failure) bool { return !slices.Contains(kinds, f.Kind) })
	slices.SortStableFunc(failures, func(a, b campaign.Failure) int { return props.ByHarm(a.Violation, b.Violation) })
	return failures
}
