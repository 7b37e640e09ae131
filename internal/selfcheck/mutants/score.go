package mutants

import (
	"fmt"
	"slices"
)

// A Score counts the caught among some of the mutants.
type Score struct {
	Among         string
	Caught, Total int
}

func (s Score) String() string {
	if s.Total == 0 {
		return "none"
	}
	return fmt.Sprintf("%d of %d, %.1f%%", s.Caught, s.Total, 100*float64(s.Caught)/float64(s.Total))
}

// Scores returns the score over all the results, then over narrower sets of them, then in each part.
func Scores(results []Result, reasons Reasons) (scores []Score) {
	add := func(among string, counts func(Result) bool) {
		score := Score{Among: among}
		for _, r := range results {
			if counts(r) {
				score.Total++
				if r.Catch != nil {
					score.Caught++
				}
			}
		}
		scores = append(scores, score)
	}
	survivesAs := func(r Result, classes ...Class) bool {
		return r.Catch == nil && slices.Contains(classes, reasons[r.Name].Class)
	}
	// A condition that the search never evaluated counts against it, unless a reason says that no case can.
	reachable := func(r Result) bool { return r.Reached > 0 || !survivesAs(r, Equivalent, Outside) }

	add("all", func(Result) bool { return true })
	add("evaluated", func(r Result) bool { return r.Reached > 0 })
	add("evaluated, less the equivalent", func(r Result) bool { return r.Reached > 0 && !survivesAs(r, Equivalent) })
	add("reachable", reachable)
	add("reachable, less err != nil", func(r Result) bool { return reachable(r) && !r.ErrorCheck })
	add("reachable faults", func(r Result) bool { return !survivesAs(r, Equivalent, Harmless, Outside) })
	var parts []string
	for _, r := range results {
		if !slices.Contains(parts, r.Part) {
			parts = append(parts, r.Part)
			add("reachable, in "+r.Part, func(other Result) bool { return reachable(other) && other.Part == r.Part })
		}
	}
	return scores
}

// A Tally counts the survivors of one class, which is empty for those without a reason.
type Tally struct {
	Class                     Class
	Evaluated, NeverEvaluated int
}

// Tallies accounts for the survivors, by class.
func Tallies(results []Result, reasons Reasons) (tallies []Tally) {
	for _, class := range append(slices.Clone(classes), "") {
		tally := Tally{Class: class}
		for _, r := range results {
			switch {
			case r.Catch != nil || reasons[r.Name].Class != class:
			case r.Reached > 0:
				tally.Evaluated++
			default:
				tally.NeverEvaluated++
			}
		}
		if tally.Evaluated+tally.NeverEvaluated > 0 {
			tallies = append(tallies, tally)
		}
	}
	return tallies
}
