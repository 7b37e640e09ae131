package campaign

import (
	"github.com/bridgefuzz/bridgefuzz/internal/search/tried"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// A Summary is what a campaign found.
type Summary struct {
	Counts
	New []Failure
}

// Counts sum up the cases from the first on, with none left out, so a search can go on from Cases.
type Counts struct {
	Cases       int `json:"cases"`
	Invalid     int `json:"invalid"`
	Unsupported int `json:"unsupported"`
	// TooSlow holds the indices of the cases that ran out of time.
	TooSlow []int `json:"too_slow,omitempty"`
	// Actions counts the plans that were compared, by Terraform's action.
	Actions map[scenario.Action]int `json:"actions"`
	// Known counts the cases that hit each finding, and FirstHit has the index of the first.
	Known    map[string]int `json:"known"`
	FirstHit map[string]int `json:"first_hit"`
	Tried    tried.Counts   `json:"tried"`
}

// Sum returns the counts of runs that were made one after another.
func Sum(runs ...Counts) Counts {
	sum := Counts{Actions: map[scenario.Action]int{}, Known: map[string]int{}, FirstHit: map[string]int{}, Tried: tried.Counts{}}
	for _, action := range ComparedActions {
		sum.Actions[action] = 0
	}
	for _, run := range runs {
		sum.add(run)
	}
	return sum
}

func (c *Counts) add(later Counts) {
	for action, n := range later.Actions {
		c.Actions[action] += n
	}
	for id, n := range later.Known {
		if c.Known[id] == 0 {
			c.FirstHit[id] = c.Cases + later.FirstHit[id]
		}
		c.Known[id] += n
	}
	for _, index := range later.TooSlow {
		c.TooSlow = append(c.TooSlow, c.Cases+index)
	}
	c.Tried.Add(later.Tried)
	c.Cases, c.Invalid, c.Unsupported = c.Cases+later.Cases, c.Invalid+later.Invalid, c.Unsupported+later.Unsupported
}

// Comparisons returns the number of plans that were compared.
func (c Counts) Comparisons() (n int) {
	for _, count := range c.Actions {
		n += count
	}
	return n
}

// Counts returns what the one case adds to a campaign's.
func (r Result) Counts() Counts {
	c := Counts{Cases: 1, Actions: map[scenario.Action]int{}, Known: map[string]int{}, Tried: r.Tried}
	if r.Invalid {
		c.Invalid = 1
	}
	if r.TooSlow {
		c.TooSlow = []int{0}
	}
	if r.Unsupported {
		c.Unsupported = 1
	}
	for _, action := range r.Actions {
		c.Actions[action]++
	}
	for _, id := range r.Known {
		c.Known[id] = 1
	}
	return c
}
