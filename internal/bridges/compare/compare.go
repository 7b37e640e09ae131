// Package compare plays the same cases on two bridges. It finds what the change between them breaks, what it does to
// the stacks that the base stored, and what it fixes. docs/fixing.md has the rules.
package compare

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/bridgefuzz/bridgefuzz/corpus"
	"github.com/bridgefuzz/bridgefuzz/internal/search/store"
	"github.com/bridgefuzz/bridgefuzz/props"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// A Comparison is one that waits to be run.
type Comparison struct {
	// Pairs work side by side.
	Pairs []Pair
	// Given is the corpus. After its cases come Generated more, which Generate makes from many goroutines.
	Given     []corpus.Entry
	Generated int
	Generate  func(index int) *scenario.Case
	// Time, unless it is zero, is how long new cases are started.
	Time time.Duration
	// Progress, if not nil, is told how many cases have been compared and how many differences seen.
	Progress func(cases, differences int)
}

// A Report is what a comparison came to.
type Report struct {
	// Played counts the cases that were started, and Same those in which the bridges did the very same.
	Played, Same int
	// Quiet counts the previews that are no-ops on the base.
	Quiet int
	// Unsupported counts the cases that one bridge's SDK is too old for, and Refused the generated ones whose provider
	// neither bridge builds. Unjudged names each other case that was not compared, with the reason.
	Unsupported, Refused int
	Unjudged             []string
	// Causes has the most harmful first.
	Causes []*Cause
	// Unsorted counts the differences that were put down to no cause, since their symptom has many already.
	Unsorted int
	// Chance counts those that did not repeat, or that one bridge also has between two runs.
	Chance int
	// Unneeded names the accepted cases that show no cause of their own.
	Unneeded []string
}

// Breaks returns the causes that make the comparison fail.
func (r Report) Breaks() []*Cause {
	return slices.DeleteFunc(slices.Clone(r.Causes), func(c *Cause) bool { return c.Kind == Fixed || c.AcceptedBy != "" })
}

// Run compares every case, and then finds the causes of the differences. The number of pairs changes nothing.
func (c Comparison) Run(ctx context.Context) (Report, error) {
	for _, e := range c.Given {
		if e.Case.Accepted != "" && e.Case.SavedFor == "" {
			return Report{}, fmt.Errorf(`%s: $.accepted: it needs the key "saved_for", which names the symptom that is accepted`, e.Name)
		}
	}
	r, hits, err := c.scan(ctx)
	if err != nil {
		return r, err
	}
	// The accepted come first, since the others are measured by them. Then the small ones, which are quick to shrink.
	slices.SortFunc(hits, func(a, b hit) int {
		return cmp.Or(cmp.Compare(b.acceptedBy, a.acceptedBy), cmp.Compare(a.size, b.size), cmp.Compare(a.index, b.index))
	})
	bySymptom := map[string][]hit{}
	for _, h := range hits {
		key := string(h.Kind) + " " + h.Name()
		bySymptom[key] = append(bySymptom[key], h)
	}
	symptoms := slices.Sorted(maps.Keys(bySymptom))
	inquiries := make([]inquiry, len(symptoms))
	err = c.each(ctx, len(symptoms), func(ctx context.Context, p Pair, i int) error {
		q := &inquiries[i]
		q.Pair = p
		for _, h := range bySymptom[symptoms[i]] {
			q.examine(ctx, h)
		}
		return q.err
	})
	for _, q := range inquiries {
		r.Causes, r.Unsorted, r.Chance = append(r.Causes, q.causes...), r.Unsorted+q.unsorted, r.Chance+q.chance
	}
	slices.SortStableFunc(r.Causes, func(a, b *Cause) int { return cmp.Compare(a.harm(), b.harm()) })
	for _, e := range c.Given {
		if e.Case.Accepted != "" && !slices.ContainsFunc(r.Causes, func(cause *Cause) bool { return cause.AcceptedBy == e.Name }) {
			r.Unneeded = append(r.Unneeded, e.Name)
		}
	}
	return r, err
}

// harm is lower the worse a difference is. Nothing is worse than to disturb a stack whose program has not changed.
func (d Difference) harm() int {
	if props.QuietStack.Is(d.Violation) {
		return -1 - slices.Index([]scenario.Action{scenario.Update, scenario.Error, scenario.Replace}, scenario.Action(d.Symptom))
	}
	return int(props.Harm(d.Violation))
}

// scan compares each case once.
func (c Comparison) scan(ctx context.Context) (r Report, hits []hit, err error) {
	var mu sync.Mutex
	start := time.Now()
	err = c.each(ctx, len(c.Given)+c.Generated, func(ctx context.Context, p Pair, i int) error {
		if c.Time > 0 && time.Since(start) > c.Time {
			return nil
		}
		e := c.entry(i)
		o, err := p.compare(ctx, e.Case, everything)
		mu.Lock()
		defer mu.Unlock()
		r.Played, r.Quiet = r.Played+1, r.Quiet+o.quiet
		switch {
		case o.same:
			r.Same++
		case o.trouble == Unsupported:
			r.Unsupported++
		case o.trouble == Invalid && i >= len(c.Given):
			r.Refused++
		case o.trouble != 0:
			r.Unjudged = append(r.Unjudged, e.Name+": "+o.message)
		}
		for _, d := range o.differences {
			d.Base, d.Head = nil, nil // there can be thousands
			h := hit{Difference: d, index: i, size: store.Size(e.Case), c: e.Case}
			if i < len(c.Given) && props.SameSymptom(props.SavedFor(e.Case))(d.Violation) {
				if d.Kind == Fixed && e.Case.Finding != nil {
					h.witnessOf = e.Case.Finding.ID
				} else if d.Kind != Fixed && e.Case.Accepted != "" {
					h.acceptedBy = e.Name
				}
			}
			hits = append(hits, h)
		}
		if c.Progress != nil {
			c.Progress(r.Played, len(hits))
		}
		return err
	})
	slices.Sort(r.Unjudged)
	return r, hits, err
}

func (c Comparison) entry(i int) corpus.Entry {
	if i < len(c.Given) {
		return c.Given[i]
	}
	i -= len(c.Given)
	return corpus.Entry{Name: fmt.Sprint("generated case ", i), Case: c.Generate(i)}
}

// each shares out the numbers below n among the pairs.
func (c Comparison) each(ctx context.Context, n int, do func(context.Context, Pair, int) error) error {
	var taken atomic.Int64
	group, ctx := errgroup.WithContext(ctx)
	for _, p := range c.Pairs {
		group.Go(func() (err error) {
			for i := int(taken.Add(1)); i <= n && err == nil; i = int(taken.Add(1)) {
				err = cmp.Or(ctx.Err(), do(ctx, p, i-1))
			}
			return err
		})
	}
	return group.Wait()
}
