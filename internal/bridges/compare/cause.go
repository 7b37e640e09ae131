package compare

import (
	"context"
	"slices"
	"time"

	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/internal/search/reduce"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// A Cause stands for the differences that are alike, and whose cases shrink to the same traits.
type Cause struct {
	Difference
	// Case is the smallest that was found to show it.
	Case   *scenario.Case
	Traits []string
	// Cases counts those that show it.
	Cases int
	// AcceptedBy names the file that accepts it, if one does, and Reason is what that says.
	AcceptedBy, Reason string
	// Findings names the known ones that have a witness among the cases which are fixed.
	Findings []string
}

func (c *Cause) count(h hit) {
	if c.Cases++; h.witnessOf != "" {
		c.Findings = append(c.Findings, h.witnessOf)
	}
}

// A hit is a difference that the first pass saw in a case.
type hit struct {
	Difference
	index, size int
	c           *scenario.Case
	// acceptedBy names the case's file if that accepts this difference, and witnessOf its finding if this is the fix of that.
	acceptedBy, witnessOf string
}

const (
	shrinkLimit = time.Minute
	// Once a symptom is red, more shrinking only sorts its cases. After sureShrinks, a case that has all the traits of a red cause
	// is taken for that. After mostShrinks, the rest are only counted.
	sureShrinks, mostShrinks = 3, 8
)

// An inquiry finds the causes of the hits that have one kind and symptom. After an error it finds nothing.
type inquiry struct {
	Pair
	// scope is that of the hit at hand.
	scope  scope
	causes []*Cause
	// shrinks counts those that led to a cause which is not accepted. The others count hits, as a Report does.
	shrinks, unsorted, chance int
	err                       error
}

func (q *inquiry) examine(ctx context.Context, h hit) {
	if guess := q.guess(h); guess != nil {
		guess.count(h)
		return
	} else if q.shrinks >= mostShrinks && h.acceptedBy == "" {
		q.unsorted++
		return
	}
	if q.scope = scopeOf(h.Difference); q.find(ctx, h.c, h.Difference) == nil {
		q.scope = everything // so that nothing passes for chance only because less was played
	}
	d := q.repeats(ctx, h.c, h.Difference, glances)
	if d == nil {
		q.chance++
	}
	// An accepted cause must not hide another in the same case, so the case is tried again without the fields that show it.
	var counted []*Cause
	for c := h.c; d != nil; d = q.find(ctx, c, *d) {
		cause, fields := q.causeOf(ctx, c, *d, h.acceptedBy)
		if cause == nil {
			q.chance++
			return
		}
		if !slices.Contains(counted, cause) {
			counted = append(counted, cause)
			cause.count(h)
		}
		if cause.AcceptedBy == "" {
			q.shrinks++
			return
		}
		if c, h.acceptedBy = without(c, fields), ""; c == nil {
			return
		}
	}
}

// guess returns a cause to count the hit with, if the verdict no longer depends on that. What is fixed goes by its symptom alone.
func (q *inquiry) guess(h hit) *Cause {
	traits := traitsOf(h.c)
	for _, c := range q.causes {
		isLikely := q.shrinks >= sureShrinks && c.AcceptedBy == "" && c.alike(h.Difference) && hasAll(traits, c.Traits)
		if h.Kind == Fixed || isLikely && h.acceptedBy == "" {
			return c
		}
	}
	return nil
}

// known returns the cause that stands for this one, or nil.
func (q *inquiry) known(c *Cause) *Cause {
	for _, other := range q.causes {
		if other.alike(c.Difference) && slices.Equal(other.Traits, c.Traits) {
			return other
		}
	}
	return nil
}

// shrink stops early at a known cause. It also returns the top-level fields that were needed, by their first names.
func (q *inquiry) shrink(ctx context.Context, best *Cause) (*Cause, []string) {
	d, fields := best.Difference, fieldsOf(best.Case)
	limited, stop := context.WithTimeout(ctx, shrinkLimit)
	defer stop()
	stopIfKnown := func() {
		if q.known(best) != nil && len(fieldsOf(best.Case)) == 1 {
			stop()
		}
	}
	stopIfKnown()
	reduce.Case(limited, best.Case, func(candidate *scenario.Case) bool {
		traits := traitsOf(candidate)
		if !hasAll(best.Traits, traits) { // to gain one, as by losing a value, may be to slip to another cause
			return false
		}
		found := q.find(ctx, candidate, d)
		if found == nil {
			return false
		}
		if best = (&Cause{Difference: *found, Case: candidate, Traits: traits}); hasAll(fields, fieldsOf(candidate)) {
			fields = fieldsOf(candidate)
		}
		stopIfKnown()
		return true
	})
	return best, fields
}

// causeOf returns a known cause or a new one, and the fields that show it. There is none if the difference is only chance.
func (q *inquiry) causeOf(ctx context.Context, c *scenario.Case, d Difference, acceptedBy string) (*Cause, []string) {
	// An accepted case stays as it is. Shrunk, it could come to accept a plainer cause that nobody has seen.
	best, fields := &Cause{Difference: d, Case: c, Traits: traitsOf(c)}, fieldsOf(c)
	if acceptedBy == "" {
		best, fields = q.shrink(ctx, best)
	}
	if known := q.known(best); known != nil {
		return known, fields
	}
	if q.repeats(ctx, best.Case, best.Difference, repetitions) == nil {
		if best = (&Cause{Difference: d, Case: c, Traits: traitsOf(c)}); q.repeats(ctx, c, d, repetitions) == nil {
			return nil, nil
		}
	}
	q.scope = everything // for the story
	if judged := q.find(ctx, best.Case, d); judged != nil {
		best.Difference = *judged
	}
	if acceptedBy != "" {
		best.AcceptedBy, best.Reason = acceptedBy, c.Accepted
	}
	q.causes = append(q.causes, best)
	return best, fields
}

func fieldsOf(c *scenario.Case) (names []string) {
	for _, schema := range edit.Schemas(c) {
		names = append(names, schema.Names()...)
	}
	return slices.Compact(slices.Sorted(slices.Values(names)))
}

// without returns the case without some top-level fields, or nil if it loses none.
func without(c *scenario.Case, fields []string) *scenario.Case {
	rest := c.Clone()
	for _, schema := range edit.Schemas(rest) {
		for _, name := range fields {
			delete(schema, name)
		}
	}
	if edit.Refit(rest); len(fieldsOf(rest)) == len(fieldsOf(c)) {
		return nil
	}
	return rest
}
