package mutants

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Scores returns a table, with tabs between its columns, of how many mutants were caught: of all, of narrower sets of
// them, and in each part.
func (reasons Reasons) Scores(results []Result) string {
	table := "mutants\tcaught\n"
	add := func(among string, counts func(Result) bool) {
		caught, total := count(results, func(r Result) bool { return counts(r) && r.Catch != nil }), count(results, counts)
		table += fmt.Sprintf("%s\t%d of %d, %.1f%%\n", among, caught, total, 100*float64(caught)/float64(max(total, 1)))
	}
	// A condition that the search never evaluated counts against it, unless a reason says that no case can.
	reachable := func(r Result) bool { return r.Reached > 0 || !reasons.survivesAs(r, Equivalent, Outside) }

	add("all", func(Result) bool { return true })
	add("evaluated", func(r Result) bool { return r.Reached > 0 })
	add("evaluated, less the equivalent", func(r Result) bool { return r.Reached > 0 && !reasons.survivesAs(r, Equivalent) })
	add("reachable", reachable)
	add("reachable, less err != nil", func(r Result) bool { return reachable(r) && !r.ErrorCheck })
	add("reachable faults", func(r Result) bool { return !reasons.survivesAs(r, Equivalent, Harmless, Outside) })
	var parts []string
	for _, r := range results {
		if !slices.Contains(parts, r.Part) {
			parts = append(parts, r.Part)
			add("reachable, in "+r.Part, func(other Result) bool { return reachable(other) && other.Part == r.Part })
		}
	}
	return table
}

// Survivors returns a table like that of Scores, which counts the survivors of each class.
func (reasons Reasons) Survivors(results []Result) string {
	var table strings.Builder
	table.WriteString("survivors\tevaluated\tnever evaluated\n")
	for _, class := range append(slices.Clone(classes), "") {
		if all := count(results, func(r Result) bool { return reasons.survivesAs(r, class) }); all > 0 {
			evaluated := count(results, func(r Result) bool { return reasons.survivesAs(r, class) && r.Reached > 0 })
			fmt.Fprintf(&table, "%s\t%d\t%d\n", cmp.Or(class, "no reason"), evaluated, all-evaluated)
		}
	}
	return table.String()
}

func (reasons Reasons) survivesAs(r Result, classes ...Class) bool {
	return r.Catch == nil && slices.Contains(classes, reasons[r.Name].Class)
}

func count(results []Result, match func(Result) bool) int {
	return len(results) - len(slices.DeleteFunc(slices.Clone(results), match))
}
