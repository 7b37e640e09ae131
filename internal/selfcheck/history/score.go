package history

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/internal/selfcheck/mutants"
)

// A Row is what became of one bug.
type Row struct {
	Pull
	// Shown is the result of its witness, if it has one.
	Shown *mutants.Result
	// Searches has a result for each seed.
	Searches []mutants.Result
}

func missed(r mutants.Result) bool { return r.Catch == nil }

// Table returns, with tabs between its columns, how many cases of each seed each bug took.
func Table(seeds []uint64, rows []Row) string {
	var table strings.Builder
	line := func(first string, cell func(seed int) any, last string) {
		table.WriteString(first)
		for i := range seeds {
			fmt.Fprint(&table, "\t", cell(i))
		}
		fmt.Fprint(&table, "\t", last, "\n")
	}
	line("pull\tcommit", func(i int) any { return fmt.Sprint("seed ", seeds[i]) }, "bug")
	caught := make([]int, len(seeds))
	for _, r := range rows {
		line(fmt.Sprint(r.Number, "\t", r.Commit), func(i int) any {
			if missed(r.Searches[i]) {
				return "missed"
			}
			caught[i]++
			return r.Searches[i].Catch.After
		}, r.What)
	}
	line("caught\t", func(i int) any { return fmt.Sprintf("%d of %d", caught[i], len(rows)) }, "")
	return table.String()
}

// Audit returns a line for each miss, which says what it lacks, and for each witness that fails. The rows are accounted for
// if every witness shows its bug, and the list says what is lacked by the misses and by no others.
func Audit(rows []Row) (lines []string, accounted bool) {
	accounted = true
	for _, r := range rows {
		complain := func(text string) { lines, accounted = append(lines, fmt.Sprintf("%d %s", r.Number, text)), false }
		if r.Shown != nil && missed(*r.Shown) {
			complain("is not shown by its witness: " + r.Shown.Outcome())
		}
		switch miss := slices.IndexFunc(r.Searches, missed); {
		case miss >= 0 && r.Lacks != "":
			lines = append(lines, fmt.Sprintf("%d lacks %s", r.Number, r.Lacks))
		case miss >= 0:
			complain("is missed, and the list does not say why: " + r.Searches[miss].Outcome())
		case r.Lacks != "":
			complain("is caught, though the list says that it lacks " + r.Lacks)
		}
	}
	return lines, accounted
}
