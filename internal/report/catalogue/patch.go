package catalogue

import "github.com/bridgefuzz/bridgefuzz/fixes"

// A Patch is a finding's fix to the bridge.
type Patch struct {
	*fixes.Fix
	// Total counts its lines together with those of all that it builds on. Base names the other findings among those.
	Total int
	Base  []string
}

// Patch returns the entry's, or nil if it has none.
func (e Entry) Patch() *Patch {
	all, _ := fixes.Builtin() // the mended bridge cannot be built if this fails
	if all[e.ID] == nil || e.Intended != "" {
		return nil
	}
	p := &Patch{Fix: all[e.ID]}
	series, _ := all.Series(e.ID)
	for _, fix := range series {
		if p.Total += fix.Lines; fix != p.Fix && !fix.IsHelper() {
			p.Base = append(p.Base, fix.ID)
		}
	}
	return p
}

// A Grade says in a few words what merging a patch risks.
type Grade string

const (
	harmless   Grade = "changes no stack"
	rewrites   Grade = "changes stored state"
	flagged    Grade = "needs an opt-in flag"
	disturbs   Grade = "disturbs stacks"
	unmeasured Grade = "not measured"
)

// Grades lists them, the safest first.
var Grades = []Grade{harmless, rewrites, flagged, disturbs, unmeasured}

// Grade sums up the patch's Risk.
func (p Patch) Grade() Grade {
	switch effect := p.Effects.Default; {
	case effect.Disturbed() > 0:
		return disturbs
	case p.Flag != nil:
		return flagged
	case effect.Stacks == 0:
		return unmeasured
	case effect.Rewritten > 0:
		return rewrites
	default:
		return harmless
	}
}
