package catalogue

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/bridgefuzz/bridgefuzz/corpus"
	"github.com/bridgefuzz/bridgefuzz/internal/search/campaign"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// ReachFile is where `make reach` writes the counts, from the repository's root.
const ReachFile = "internal/report/catalogue/reach.json"

//go:embed reach.json
var reachFile []byte

// A Reach is what a search of one real provider met.
type Reach struct {
	Provider string `json:"provider"`
	Seed     uint64 `json:"seed"`
	Cases    int    `json:"cases"`
	// Resources counts those for which a plan was compared.
	Resources int             `json:"resources"`
	Findings  map[string]Hits `json:"findings"`
}

// Hits are those of one finding.
type Hits struct {
	// Plain counts the resources that meet it with plain values, and Odd those that need odd ones.
	Plain int `json:"plain"`
	Odd   int `json:"odd,omitempty"`
	// Example is one of them, with the field and the bridge.
	Example string `json:"example"`
}

// ReachOf sums up a search of one provider.
func ReachOf(provider string, seed uint64, counts campaign.Counts) Reach {
	r := Reach{provider, seed, counts.Cases, len(counts.Reached), map[string]Hits{}}
	for id := range counts.Resources {
		all, guessed := counts.Hitting(id)
		r.Findings[id] = Hits{len(all) - len(guessed), len(guessed), ""}
	}
	return r
}

// Reached returns the searches that the catalogue's counts come from.
var Reached = sync.OnceValue(func() (all []Reach) {
	if err := json.Unmarshal(reachFile, &all); err != nil {
		panic(ReachFile + ": " + err.Error())
	}
	return all
})

// Met returns how many real resources met the entry with plain values.
func (e Entry) Met() (n int) {
	for _, r := range Reached() {
		n += r.Findings[e.ID].Plain
	}
	return n
}

// Reach says which real resources met the entry, or is "" if none did.
func (e Entry) Reach() string {
	var counts []string
	var best Hits
	for _, r := range Reached() {
		hits := r.Findings[e.ID]
		if hits.Plain+hits.Odd == 0 {
			continue
		} else if best.Example == "" || hits.Plain > best.Plain {
			best = hits
		}
		if counts = append(counts, fmt.Sprintf("%d in %s", hits.Plain, r.Provider)); hits.Odd > 0 {
			counts[len(counts)-1] += fmt.Sprintf(" (%d more with odd values)", hits.Odd)
		}
	}
	if counts == nil {
		return ""
	}
	return strings.Join(counts, ", ") + ". For example " + best.Example + "."
}

// Needs names what every witness has turned on, or is "".
func (e Entry) Needs() string {
	var needs []string
	for name, has := range map[string]func(*scenario.Case) bool{
		"the dynamic bridge": func(c *scenario.Case) bool { return c.DynamicBridge },
		"`EnableAccuratePFBridgePreview`": func(c *scenario.Case) bool {
			return c.AccuratePreviews != nil && *c.AccuratePreviews && c.SDK == scenario.Framework
		},
	} {
		if !slices.ContainsFunc(e.Witnesses, func(w corpus.Entry) bool { return !has(w.Case) }) {
			needs = append(needs, name)
		}
	}
	slices.Sort(needs)
	return strings.Join(needs, " and ")
}
