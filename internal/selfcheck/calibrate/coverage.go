package calibrate

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/corpus"
	"github.com/bridgefuzz/bridgefuzz/gen"
	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// Generated returns one case of a calibration. Two pairs in three get one of the features each, in turn, so that the
// rare ones are met too.
func Generated(sdks []scenario.SDK, features []string, seed uint64, index int) corpus.Entry {
	search := gen.Search{SDKs: sdks}
	if pair := index / 2; pair%3 > 0 {
		search.Features = []string{features[(pair-pair/3-1)%len(features)]}
	}
	return corpus.Entry{Name: fmt.Sprintf("seed-%d-case-%d", seed, index), Case: search.FromSeed(seed, index)}
}

// Coverage counts the cases that have each kind of step, action and provider behaviour.
type Coverage map[string]int

// Add counts a case, given what the real programs did with it.
func (cov Coverage) Add(c *scenario.Case, actual []trace.Step) {
	for name, present := range features(c, actual) {
		n := cov[name]
		if present {
			n++
		}
		cov[name] = n // even a zero, so that what no case covers shows
	}
}

// String has a line for each group of features.
func (cov Coverage) String() string {
	groups := map[string][]string{}
	for _, name := range slices.Sorted(maps.Keys(cov)) {
		group, member, _ := strings.Cut(name, " ")
		groups[group] = append(groups[group], fmt.Sprintf("%s %d", member, cov[name]))
	}
	var text strings.Builder
	for _, group := range slices.Sorted(maps.Keys(groups)) {
		fmt.Fprintf(&text, "%-10s %s\n", group, strings.Join(groups[group], ", "))
	}
	return text.String()
}

// features names each feature, after its group, and says whether the case has it.
func features(c *scenario.Case, actual []trace.Step) map[string]bool {
	has := map[string]bool{}
	for _, action := range []scenario.Action{scenario.Create, scenario.NoOp, scenario.Update, scenario.Replace, scenario.Error} {
		has["terraform "+string(action)] = slices.ContainsFunc(actual, func(s trace.Step) bool { return s.Terraform.Action == action })
		has["pulumi "+string(action)] = slices.ContainsFunc(actual, func(s trace.Step) bool { return s.Pulumi.Action == action })
	}
	present := gen.FeaturesOf(c)
	for _, name := range gen.Features() {
		has["feature "+name] = slices.Contains(present, name)
	}
	for _, s := range scenario.Settings() {
		for _, word := range s.Words {
			has[s.Key+" "+word] = edit.AnyField(c, func(f *scenario.Field) bool { in, _ := s.In(f); return in == word })
		}
	}
	return has
}
