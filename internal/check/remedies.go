package check

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/corpus"
	"github.com/bridgefuzz/bridgefuzz/fixes"
	"github.com/bridgefuzz/bridgefuzz/internal/run/switches"
	"github.com/bridgefuzz/bridgefuzz/props"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// remedies holds all that can explain a violation. A remedy counts only while its finding has a witness.
type remedies struct {
	switches  []string
	limits    []limit
	witnesses map[string][]*scenario.Case
	fixes     fixes.Set
}

func newRemedies(known *corpus.Corpus, all fixes.Set, without string) *remedies {
	r := &remedies{witnesses: map[string][]*scenario.Case{}, fixes: all}
	for _, c := range known.Cases() {
		if f := c.Finding; f != nil && f.ID != without {
			if r.witnesses[f.ID] = append(r.witnesses[f.ID], c); len(r.witnesses[f.ID]) == 1 {
				r.switches = append(r.switches, f.ID, switches.InModel(f.ID))
			}
		}
	}
	r.limits = slices.DeleteFunc(slices.Clone(limits), func(l limit) bool { return r.witnesses[l.finding] == nil })
	return r
}

// rewritesFor returns those that can explain a violation, given the others of its case. A rewrite changes much, and
// would take away bugs that are not its own. So it explains only the properties that its finding lists, only the listed
// ways to crash, and what follows where the provider is given another value.
func (r *remedies) rewritesFor(v trace.Violation, others []trace.Violation) []rewrite {
	follows := !props.NoCrash.Is(v) && !props.SecretsKept.Is(v) && slices.ContainsFunc(others, func(cause trace.Violation) bool {
		return cause.Step == v.Step && props.SameRequest.Is(cause) && cause.Path[:min(len(cause.Path), 1)].Overlaps(v.Path)
	})
	// Neither a read nor a validation is among the requests that are compared.
	follows = follows || props.OtherOutput.Is(v) || props.SameValidation.Is(v)
	explains := func(c *scenario.Case) bool {
		f := c.Finding
		lists := func(property string) bool {
			return f.Property == property || slices.ContainsFunc(f.Also, func(also string) bool { return strings.HasPrefix(also, property+"/") })
		}
		if props.NoCrash.Is(v) {
			return f.Lists(v.Property, v.Symptom) && strings.Contains(v.Message, crashes[f.ID])
		}
		// A preview that is wrong of a value is also wrong of whether that value causes a replacement.
		blames := (props.ReplaceCause.Is(v) || props.ReplaceOnChanges.Is(v)) &&
			(lists(props.DiffSound.Name) || lists(props.DiffComplete.Name))
		return lists(v.Property) || blames || props.Expect.Is(v) || follows && lists(props.SameRequest.Name)
	}
	return slices.DeleteFunc(slices.Clone(rewrites), func(w rewrite) bool { return !slices.ContainsFunc(r.witnesses[w.finding], explains) })
}

// limitOf returns the finding whose limit the mended bridge has met, or "".
func (r *remedies) limitOf(mended *run, v trace.Violation) string {
	if i := slices.IndexFunc(r.limits, func(l limit) bool { return l.symptom.Is(v) && l.holds(mended.Place(v)) }); i >= 0 {
		return r.limits[i].finding
	}
	return ""
}

// likeliestFirst orders switches by how likely each is to cure the violation. That decides how soon a cure is found,
// and which of several is named, but never whether there is one.
func (r *remedies) likeliestFirst(names []string, v trace.Violation, earlier []string) []string {
	rank := func(name string) int {
		id := switches.Finding(name)
		witnessed := func(match func(*scenario.Finding) bool) bool {
			return slices.ContainsFunc(r.witnesses[id], func(c *scenario.Case) bool {
				return (c.SDK == scenario.Framework) == slices.Contains(v.Tags, props.TagFramework) && match(c.Finding)
			})
		}
		if slices.ContainsFunc(r.witnesses[id], func(c *scenario.Case) bool { return c.Finding.Intended != "" }) {
			return math.MaxInt // a bug that has a fix must not pass for intended
		}
		return slices.Index([]bool{
			slices.Contains(earlier, name),
			witnessed(func(f *scenario.Finding) bool { return f.Lists(v.Property, v.Symptom) }),
			witnessed(func(*scenario.Finding) bool { return true }), true,
		}, true)
	}
	ranks := map[string]int{}
	for _, name := range names {
		ranks[name] = rank(name)
	}
	return slices.SortedStableFunc(slices.Values(names), func(a, b string) int { return cmp.Compare(ranks[a], ranks[b]) })
}

// findings returns those of the switches. One that another only builds on comes after it.
func (r *remedies) findings(names []string) (ids []string) {
	for _, name := range names {
		if id := switches.Finding(name); !slices.Contains(ids, id) {
			ids = append(ids, id)
		}
	}
	supports := func(id string) int {
		return len(slices.DeleteFunc(slices.Clone(ids), func(other string) bool {
			return r.fixes[other] == nil || !slices.Contains(r.fixes[other].Needs, id)
		}))
	}
	return slices.SortedStableFunc(slices.Values(ids), func(a, b string) int { return cmp.Compare(supports(a), supports(b)) })
}
