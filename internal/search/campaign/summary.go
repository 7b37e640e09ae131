package campaign

import (
	"fmt"
	"maps"
	"slices"

	"github.com/bridgefuzz/bridgefuzz/internal/search/reach"
	"github.com/bridgefuzz/bridgefuzz/internal/search/tried"
	"github.com/bridgefuzz/bridgefuzz/props"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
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
	// Rejected counts those of the invalid cases in which nothing was compared.
	Rejected int `json:"rejected,omitempty"`
	// TooSlow holds the indices of the cases that ran out of time, and Aborted of those that cost a process of ours.
	TooSlow []int `json:"too_slow,omitempty"`
	Aborted []int `json:"aborted,omitempty"`
	// Actions counts the plans that were compared, by Terraform's action.
	Actions map[scenario.Action]int `json:"actions"`
	StepCounts
	// PassedOver counts the new violations that were not saved, since they seem to repeat one that was.
	PassedOver int `json:"passed_over,omitempty"`
	// Known counts the cases that hit each finding, and FirstHit has the index of the first.
	Known    map[string]int `json:"known"`
	FirstHit map[string]int `json:"first_hit"`
	Tried    tried.Counts   `json:"tried"`
	// Lost counts, by resource, the cases that its binary cost. Reached counts those in which a plan was compared.
	Lost    map[string]int `json:"lost,omitempty"`
	Reached map[string]int `json:"reached,omitempty"`
	// Resources has the real resources that hit each finding. One maps to false if every hit took invented code or odd values.
	Resources map[string]map[string]bool `json:"resources,omitempty"`
	// Reach has those hits that a user would see, by bridge.
	Reach reach.Survey `json:"reach,omitempty"`
}

// StepCounts say how much of some cases was judged.
type StepCounts struct {
	Steps int `json:"steps"`
	// Unjudged counts, by the name of the reason, the steps that were not compared.
	Unjudged map[string]int `json:"unjudged"`
	// Excused counts, for each exception, the steps in which it excused something.
	Excused map[string]int `json:"excused"`
}

func countSteps(steps []trace.Step) StepCounts {
	c := StepCounts{len(steps), map[string]int{}, map[string]int{}}
	for _, step := range steps {
		if step.Unjudged != "" {
			c.Unjudged[step.Unjudged]++
		}
		for _, name := range step.Excused {
			c.Excused[name]++
		}
	}
	return c
}

// Sum returns the counts of runs that were made one after another.
func Sum(runs ...Counts) Counts {
	sum := Counts{Actions: map[scenario.Action]int{}, Known: map[string]int{}, FirstHit: map[string]int{}, Tried: tried.Counts{}}
	sum.Unjudged, sum.Excused = map[string]int{}, map[string]int{}
	for _, action := range props.ComparedActions {
		sum.Actions[action] = 0
	}
	for _, run := range runs {
		sum.add(run)
	}
	return sum
}

func (c *Counts) add(later Counts) {
	c.Actions = added(c.Actions, later.Actions)
	c.Tried.Add(later.Tried)
	for id, n := range later.Known {
		if c.Known[id] == 0 {
			c.FirstHit[id] = c.Cases + later.FirstHit[id]
		}
		c.Known[id] += n
	}
	for _, index := range later.TooSlow {
		c.TooSlow = append(c.TooSlow, c.Cases+index)
	}
	for _, index := range later.Aborted {
		c.Aborted = append(c.Aborted, c.Cases+index)
	}
	c.Rejected, c.PassedOver = c.Rejected+later.Rejected, c.PassedOver+later.PassedOver
	c.StepCounts = StepCounts{c.Steps + later.Steps, added(c.Unjudged, later.Unjudged), added(c.Excused, later.Excused)}
	c.Lost, c.Reached = added(c.Lost, later.Lost), added(c.Reached, later.Reached)
	c.Reach.Add(later.Reach)
	for id, resources := range later.Resources {
		for name, sure := range resources {
			c.noteHit(id, name, sure)
		}
	}
	c.Cases, c.Invalid, c.Unsupported = c.Cases+later.Cases, c.Invalid+later.Invalid, c.Unsupported+later.Unsupported
}

// Judged returns the number of cases that had a step compared.
func (c Counts) Judged() int {
	return c.Cases - c.Unsupported - c.Rejected - len(c.TooSlow) - len(c.Aborted) - c.LostCases()
}

// TooFewJudged returns an error unless four cases in five had a step compared, of those that the bridge's SDK can run.
// A search that finds nothing means nothing otherwise.
func (c Counts) TooFewJudged() error {
	if judged, all := c.Judged(), c.Cases-c.Unsupported; judged == 0 || 5*judged < 4*all {
		return fmt.Errorf("only %d of %d cases had a step compared, and a search needs four in five", judged, all)
	}
	return nil
}

// Comparisons returns the number of plans that were compared.
func (c Counts) Comparisons() (n int) {
	for _, count := range c.Actions {
		n += count
	}
	return n
}

// Counts returns what the one case adds to a campaign's.
func (r Outcome) Counts() Counts {
	c := Counts{Cases: 1, Actions: map[scenario.Action]int{}, Known: map[string]int{}, Tried: r.Tried, StepCounts: r.Counted}
	if r.Invalid {
		c.Invalid = 1
	}
	if r.TooSlow {
		c.TooSlow = []int{0}
	}
	if r.Aborted {
		c.Aborted = []int{0}
	}
	if r.Invalid && r.Unjudged != "" {
		c.Rejected = 1
	}
	if r.Unsupported {
		c.Unsupported = 1
	}
	for _, action := range r.Actions {
		c.Actions[action]++
	}
	for _, id := range r.Known() {
		if c.Known[id] = 1; r.Resource != "" {
			c.noteHit(id, r.Resource, !slices.Contains(r.Guessed, id))
		}
	}
	if r.Lost {
		c.Lost = map[string]int{r.Resource: 1}
	} else if r.Resource != "" && len(r.Actions) > 0 {
		c.Reached, c.Reach = map[string]int{r.Resource: 1}, r.Reach
	}
	return c
}

func added[M ~map[K]int, K comparable](sum, more M) M {
	for key, n := range more {
		if sum == nil {
			sum = M{}
		}
		sum[key] += n
	}
	return sum
}

func (c *Counts) noteHit(id, resource string, sure bool) {
	if c.Resources == nil {
		c.Resources = map[string]map[string]bool{}
	}
	if c.Resources[id] == nil {
		c.Resources[id] = map[string]bool{}
	}
	c.Resources[id][resource] = c.Resources[id][resource] || sure
}

// Hitting returns, in order, the real resources that hit a finding, and those of them that only did so by a guess.
func (c Counts) Hitting(id string) (all, guessed []string) {
	all = slices.Sorted(maps.Keys(c.Resources[id]))
	return all, slices.DeleteFunc(slices.Clone(all), func(name string) bool { return c.Resources[id][name] })
}

// LostCases returns the number of cases that were not judged because a provider's binary failed.
func (c Counts) LostCases() (n int) {
	for _, count := range c.Lost {
		n += count
	}
	return n
}
