package reduce

import (
	"context"
	"iter"

	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// Steps is like Case, but leaves the schema as it is, for a resource whose code depends on it.
func Steps(ctx context.Context, c *scenario.Case, keep func(*scenario.Case) bool) *scenario.Case {
	r := newReducer(c, keep)
	r.exhaust(ctx, dropSteps, dropStored, sparingSchema(dropParts), simplifySteps, sparingSchema(simplifyScalars))
	return r.best
}

// sparingSchema undoes what a pass does to defaults and fills.
func sparingSchema(p pass) pass {
	return func(best *scenario.Case) iter.Seq[change] {
		return func(yield func(change) bool) {
			for apply := range p(best) {
				if !yield(func(c *scenario.Case) { apply(c); c.Schema = best.Schema.Clone() }) {
					return
				}
			}
		}
	}
}
