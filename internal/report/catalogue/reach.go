package catalogue

import (
	"cmp"
	_ "embed" // for the counts
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/bridgefuzz/bridgefuzz/internal/search/reach"
	"github.com/bridgefuzz/bridgefuzz/props"
	"github.com/bridgefuzz/bridgefuzz/props/harm"
)

// ReachFile is where `make reach` writes the counts, from the repository's root.
const ReachFile = "internal/report/catalogue/reach.json"

//go:embed reach.json
var reachFile []byte

// A Measurement is what some searches of real resources met.
type Measurement struct {
	// Searches says what each was, such as "600 cases of google 7.33.0 with seed 3".
	Searches []string `json:"searches"`
	reach.Table
}

// Measured returns the one that the built-in counts come from.
var Measured = sync.OnceValue(func() (m Measurement) {
	if err := json.Unmarshal(reachFile, &m); err != nil {
		panic(ReachFile + ": " + err.Error())
	}
	return m
})

// Reach holds the real resources that meet one finding, with the most harmful rows first.
type Reach []reach.Row

// ReachIn returns the entry's rows of a table, under any id that it has had.
func (e Entry) ReachIn(t reach.Table) (rows Reach) {
	for _, id := range append([]string{e.ID}, e.Formerly...) {
		rows = append(rows, t.Findings[id]...)
	}
	slices.SortStableFunc(rows, func(a, b reach.Row) int { return cmp.Compare(rankOf(a.Harm), rankOf(b.Harm)) })
	return rows
}

func rankOf(class string) int {
	return slices.IndexFunc(harm.Classes, func(c harm.Class) bool { return c.Name == class })
}

func (r Reach) count(class string) (static, dynamic int) {
	for _, row := range r {
		if row.Harm == class && row.Bridge.IsStatic() {
			static += len(row.Addresses)
		} else if row.Harm == class {
			dynamic += len(row.Addresses)
		}
	}
	return static, dynamic
}

// String counts the resources for each harm, as in "crash: 2 static, 40 dynamic". It is "" if there are none.
func (r Reach) String() string {
	var parts []string
	for _, class := range harm.Classes {
		if static, dynamic := r.count(class.Name); static+dynamic > 0 {
			parts = append(parts, fmt.Sprintf("%s: %d static, %d dynamic", class.Name, static, dynamic))
		}
	}
	return strings.Join(parts, "; ")
}

// ByRank is the order of the work list. What real resources meet comes first: by the worst harm that it does them, then by
// how many have that harm on a static bridge, then on the dynamic one. The rest go by their witnesses' harm, the contrived last.
func ByRank(a, b Entry) int {
	const met, unmet, contrived = 0, 1, 2
	key := func(e Entry) []int {
		switch {
		case len(e.Reach) > 0:
			static, dynamic := e.Reach.count(e.Reach[0].Harm)
			return []int{met, rankOf(e.Reach[0].Harm), -static, -dynamic}
		case e.Contrived != "":
			return []int{contrived}
		default:
			return []int{unmet}
		}
	}
	return cmp.Or(slices.Compare(key(a), key(b)), props.ByHarm(a.Worst(), b.Worst()))
}
