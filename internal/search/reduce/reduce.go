// Package reduce shrinks a case under a predicate. It works on the case itself, so it serves typed
// cases as well as generated ones, and knows nothing of what the predicate runs.
package reduce

import (
	"context"

	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// A change edits a copy of the case. Every change makes the case simpler, or does nothing.
type change func(*scenario.Case)

// A pass lists the changes of one kind that a case allows, the boldest first.
type pass func(*scenario.Case) []change

// Case returns the smallest case that it finds for which keep holds, starting from c, for which it
// must. keep sees only valid cases, and each once. When the context ends, the best case so far is
// returned. c is left as it is.
func Case(ctx context.Context, c *scenario.Case, keep func(*scenario.Case) bool) *scenario.Case {
	r := newReducer(c, keep)
	r.exhaust(ctx, dropSteps, dropStored, dropFields, dropParts, unnest, simplifyFields, simplifySteps, simplifyScalars)
	if c.Resource == "" { // real names show where in the resource to look
		r.run(ctx, rename)
	}
	return r.best
}

// Steps is like Case, but leaves the schema as it is, for a resource whose code depends on it.
func Steps(ctx context.Context, c *scenario.Case, keep func(*scenario.Case) bool) *scenario.Case {
	r := newReducer(c, keep)
	r.exhaust(ctx, dropSteps, dropStored, sparingSchema(dropParts), simplifySteps, sparingSchema(simplifyScalars))
	return r.best
}

// sparingSchema undoes what a pass does to defaults and fills.
func sparingSchema(p pass) pass {
	return func(best *scenario.Case) (changes []change) {
		for _, apply := range p(best) {
			changes = append(changes, func(c *scenario.Case) { apply(c); c.Schema = best.Schema.Clone() })
		}
		return changes
	}
}

func newReducer(c *scenario.Case, keep func(*scenario.Case) bool) *reducer {
	return &reducer{best: c, keep: keep, tried: map[string]bool{string(c.Encode()): true}}
}

// exhaust runs the passes in turn until none makes progress.
func (r *reducer) exhaust(ctx context.Context, passes ...pass) {
	for progress := true; progress; {
		progress = false
		for _, p := range passes {
			progress = r.run(ctx, p) || progress
		}
	}
}

type reducer struct {
	best  *scenario.Case
	keep  func(*scenario.Case) bool
	tried map[string]bool
}

// run takes a pass through its changes once. After one is kept, the pass lists them afresh, and
// goes on from the same position.
func (r *reducer) run(ctx context.Context, p pass) (progress bool) {
	for changes, i := p(r.best), 0; i < len(changes) && ctx.Err() == nil; {
		if r.try(changes[i]) {
			changes, progress = p(r.best), true
		} else {
			i++
		}
	}
	return progress
}

func (r *reducer) try(apply change) bool {
	candidate := r.best.Clone()
	apply(candidate)
	edit.Refit(candidate)
	key := string(candidate.Encode())
	if r.tried[key] {
		return false
	}
	r.tried[key] = true
	if candidate.Validate() != nil || storedAgrees(r.best) && !storedAgrees(candidate) || !r.keep(candidate) {
		return false
	}
	r.best = candidate
	return true
}

// A span is a range of indices.
type span struct{ from, to int }

// spans returns ranges of n items: all of them, then halves, quarters and so on down to single ones. The later ones come first.
func spans(n int) (all []span) {
	for size := n; size > 0; size /= 2 {
		for to := n; to > 0; to -= size {
			all = append(all, span{max(to-size, 0), to})
		}
	}
	return all
}
