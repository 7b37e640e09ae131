package props

import (
	"slices"

	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// metaKey is the entry that the bridge adds when it replaces the resource and cannot say why.
const metaKey = "__meta"

// A preview is a detailed diff laid over Terraform's plan.
type preview struct {
	trace.Pair
	root *site
	// namesOnly is set where the bridge promises no detailed diff, and sends only the top-level names.
	namesOnly bool
	// placed holds the entries, each at the site that it speaks of.
	placed []placed
	// uncovered holds the innermost sites that Terraform changes and that no entry covers.
	uncovered []*site
}

// A placed is an entry at its site.
type placed struct {
	trace.Entry
	at *site
	// rest is what remains of the entry's path, where the schema or Terraform's values end first.
	rest scenario.Path
}

func (s *situation) newPreview(pair trace.Pair, config scenario.Value) *preview {
	p := &preview{Pair: pair, root: &site{
		Shape: s.shape, before: pair.Terraform.Prior, after: pair.Terraform.Planned, config: config,
		output: pair.Pulumi.OldOutputs, input: comparedInputs(pair.Pulumi),
	}}
	p.root.preview, p.namesOnly = p, !s.shape.UsesSDKv2Bridge() && !s.accurate && len(pair.Pulumi.Names) > 0
	if pair.Terraform.Action == scenario.Create {
		return p
	}
	var entries []placed
	shown := pair.Pulumi.Diff
	if p.namesOnly {
		shown = pair.Pulumi.Names
	}
	for _, e := range shown {
		if e.Key != metaKey {
			entries = append(entries, placed{Entry: e, rest: e.Path})
		}
	}
	p.lay(p.root, entries)
	return p
}

// differences returns the innermost sites at which a site's two values differ.
func differences(at *site) []*site {
	var p preview
	p.lay(at, nil)
	return p.uncovered
}

// shown reports whether both tools change the resource, so that the user reads a diff.
func (p *preview) shown() bool {
	changes := func(a scenario.Action) bool { return a == scenario.Update || a == scenario.Replace }
	return p != nil && changes(p.Terraform.Effect()) && changes(p.Pulumi.Action)
}

// lay takes entries, whose remaining paths start at the site, down to where they end.
func (p *preview) lay(at *site, entries []placed) {
	endsHere := func(e placed) bool { return len(e.rest) == 0 }
	switch {
	case len(entries) == 0 && !at.changed():
	case at.Flat && at.persists() && (!p.namesOnly || len(entries) == 0):
		p.lay(at.element(position{}, position{}), entries)
	case slices.ContainsFunc(entries, endsHere), len(entries) > 0 && !at.persists():
		p.place(at, entries)
	case !at.persists():
		p.uncovered = append(p.uncovered, at)
	case at.Type == scenario.TypeList:
		p.layList(at, entries)
	case at.Type == scenario.TypeSet:
		p.laySet(at, entries)
	default:
		p.layKeyed(at, entries)
	}
}

func (p *preview) place(at *site, entries []placed) {
	for _, e := range entries {
		e.at = at
		p.placed = append(p.placed, e)
	}
}

// split groups entries by the next step of their paths, and takes that step. It places at the site
// those whose next step is not one that the site has.
func (p *preview) split(at *site, entries []placed) map[scenario.PathStep][]placed {
	groups := map[scenario.PathStep][]placed{}
	for _, e := range entries {
		step := e.rest[0]
		if (step.Kind == scenario.IndexStep) != at.IsSequence() || at.Type == scenario.TypeObject && at.Property(step.Name) == nil {
			p.place(at, []placed{e})
			continue
		}
		e.rest = e.rest[1:]
		groups[step] = append(groups[step], e)
	}
	return groups
}

func (p *preview) layKeyed(at *site, entries []placed) {
	groups := p.split(at, entries)
	group := func(key string) []placed { return groups[scenario.PathStep{Kind: scenario.KeyStep, Name: key}] }
	if at.Type == scenario.TypeObject {
		for _, field := range at.Fields {
			p.lay(at.field(field), group(field.PulumiName))
		}
		return
	}
	keys := values.Keys(at.before, at.after)
	for step := range groups {
		keys = append(keys, step.Name)
	}
	slices.Sort(keys)
	for _, key := range slices.Compact(keys) {
		p.lay(at.key(key), group(key))
	}
}

// A claim is the entries at one index of a list or set. An addition speaks of the new input at that
// index, a deletion of the old output, and anything else of both.
type claim struct {
	index       int
	entries     []placed
	takes, puts bool
}

func (p *preview) claims(at *site, entries []placed) []claim {
	var claims []claim
	for step, group := range p.split(at, entries) {
		whole := len(group) == 1 && len(group[0].rest) == 0
		claims = append(claims, claim{
			index: step.Index, entries: group,
			takes: !whole || group[0].Kind.Base() != scenario.DiffAdd,
			puts:  !whole || group[0].Kind.Base() != scenario.DiffDelete,
		})
	}
	slices.SortFunc(claims, func(a, b claim) int { return a.index - b.index })
	return claims
}

// layList reads the entries as an edit script. Whatever they leave of the two lists must be the
// same, element for element. A diff by position is such a script too.
func (p *preview) layList(at *site, entries []placed) {
	taken, put := map[int]bool{}, map[int]bool{}
	for _, c := range p.claims(at, entries) {
		from, to := nowhere, nowhere
		if c.takes {
			from, taken[c.index] = position{c.index, c.index}, true
		}
		if c.puts {
			to, put[c.index] = position{c.index, c.index}, true
		}
		p.lay(at.element(from, to), c.entries)
	}
	left, right := unclaimed(at.before.Len(), taken), unclaimed(at.after.Len(), put)
	for i := range max(len(left), len(right)) {
		from, to := nowhere, nowhere
		if i < len(left) {
			from = position{left[i], left[i]}
		}
		if i < len(right) {
			to = position{right[i], right[i]}
		}
		p.lay(at.element(from, to), nil)
	}
}

func unclaimed(n int, claimed map[int]bool) []int {
	var free []int
	for i := range n {
		if !claimed[i] {
			free = append(free, i)
		}
	}
	return free
}
