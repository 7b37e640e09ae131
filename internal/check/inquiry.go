package check

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/internal/run/play"
	"github.com/bridgefuzz/bridgefuzz/internal/run/provider"
	"github.com/bridgefuzz/bridgefuzz/internal/run/switches"
	"github.com/bridgefuzz/bridgefuzz/props"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// An inquiry answers one request, in the mended program.
type inquiry struct {
	*remedies
	request
	ctx context.Context
	c   *scenario.Case

	whole  *trial
	trials map[string]*trial
	// cures holds the switches that earlier violations of the case took.
	cures []string
	// named holds the findings of the violations so far, by their kind and field.
	named map[string][]string
	err   error
}

// flakyRuns is how often the pinned bridge may lack a violation before that counts. Some of its answers depend on the
// order of a Go map. Where it fails in another way, that order may only have picked another of several errors, and the
// rarest comes first once in eight times.
const flakyRuns, otherFailureRuns = 16, 80

func (q *inquiry) answer() (answer reply) {
	tools := toolsFor(play.Tools{Limit: play.HangLimit + play.Slowdown*q.Spent}, q.Violations...)
	if q.Search {
		tools.Memo = new(provider.Memo)
	} else {
		tools.Pulumi = nil // as in newRequest, all of the case is played
	}
	q.whole = &trial{c: q.c, tools: tools, reference: q.Reference, seen: q.Steps}
	mended := q.run(q.whole, q.switches)
	if mended.Result == nil {
		q.err = cmp.Or(q.err, errors.New("the case is invalid on the pinned bridge"))
		return answer
	}
	var unexplained []int
	for _, v := range q.Violations {
		a := attribution{PinnedLacks: !q.Pinned && !q.pinnedHas(v)}
		if !a.PinnedLacks {
			a.Findings = q.explain(v, mended)
		}
		if answer.Attributions = append(answer.Attributions, a); a.Findings == nil {
			unexplained = append(unexplained, v.Step)
		}
	}
	if i := slices.IndexFunc(mended.Violations, props.Hang.Is); i >= 0 {
		answer.Hangs = mended.Violations[i].Step + 1
	}
	if unexplained != nil {
		_, err := tools.Recheck(q.ctx, q.c, mended.steps, unexplained...)
		q.note(err)
		answer.Varies = slices.IndexFunc(mended.steps, varies) + 1
	}
	return answer
}

// note keeps an error of the machinery's. Any other means that a rewritten case is invalid, and so explains nothing.
func (q *inquiry) note(err error) {
	if q.err == nil && play.IsUnjudged(err) {
		q.err = err
	}
}

func (q *inquiry) run(t *trial, on []string) *run {
	r, err := t.with(q.ctx, on)
	q.note(err)
	return r
}

// trialOf returns the short trial for a violation, of the case with the triggers taken out.
func (q *inquiry) trialOf(v trace.Violation, without []trigger) *trial {
	key := fmt.Sprint(v.Step, props.NeedsExtraPlans(v), props.Attempts(v.Property), without)
	if q.trials[key] == nil {
		t := q.whole.leadingTo(v)
		needsMore := func(other trace.Violation) bool {
			return props.NeedsExtraPlans(other) != props.NeedsExtraPlans(v) || props.Repeatable.Is(other)
		}
		if len(without) > 0 {
			t.c, t.reference, t.tools.Memo, t.rewritten = rewritten(t.c, without), nil, nil, true
		} else if q.Search && bytes.Equal(t.c.Encode(), q.Case) && !slices.ContainsFunc(q.Violations, needsMore) {
			t = q.whole // the same, and it has runs already
		}
		q.trials[key] = t
	}
	return q.trials[key]
}

func (q *inquiry) pinnedHas(v trace.Violation) bool {
	has := func(r *run, at int) bool {
		wanted := v
		wanted.Step = at
		return r.Result != nil && slices.ContainsFunc(r.Violations, func(other trace.Violation) bool { return props.SamePlace(wanted, other) })
	}
	first, runs := q.run(q.whole, q.On), max(flakyRuns, props.Attempts(v.Property))
	if has(first, v.Step) {
		return true
	}
	if others, _ := first.left(v, v.Step); props.NoCrash.Is(v) && len(others) > 0 {
		runs = otherFailureRuns
	}
	t := *q.trialOf(v, nil)
	t.tools.Memo = nil // it would repeat the provider's first answer
	for range runs {
		again, err := t.play(q.ctx, q.On)
		if q.note(err); has(again, len(t.c.Steps)-1) {
			return true
		}
	}
	return false
}

// explain returns the findings that a violation takes, or nil if it is new.
func (q *inquiry) explain(v trace.Violation, mended *run) []string {
	left, judged := mended.left(v, v.Step)
	if props.Attempts(v.Property) > 1 { // one run cannot show that it is gone
		left, judged = nil, q.curedBy(q.trialOf(v, nil), q.switches, v)
	}
	if limits, only := q.limitsOf(mended, left); judged && only && len(limits) > 0 {
		return limits
	} else if judged && only {
		return q.nameOnce(mended, v)
	}
	ids := q.rewrite(v, mended)
	if ids == nil && !judged { // the request that went wrong may be made only without the fixes
		ids = q.rewrite(v, q.run(q.whole, q.On))
	}
	if ids == nil && !judged {
		return q.withFewerFixes(v, mended)
	}
	return ids
}

// withFewerFixes is explain for a step that is not judged with every fix on. A fix can change what an earlier step stores,
// in a way that no property faults, and so leave nothing to compare at a step which the other fixes get right. It
// leaves out the steps that had no effect, then the fixes to our model of the engine, and then each one that changed something.
func (q *inquiry) withFewerFixes(v trace.Violation, mended *run) []string {
	t, omissions := q.trialOf(v, nil), []func(string) bool{func(string) bool { return false }, switches.IsInModel}
	for _, fired := range mended.fired {
		omissions = append(omissions, func(name string) bool { return name == fired })
	}
	for _, omits := range omissions {
		on := slices.DeleteFunc(slices.Clone(q.switches), func(name string) bool { return omits(name) && !slices.Contains(q.On, name) })
		r := q.run(t, on)
		if q.curedBy(t, on, v) {
			return q.name(t, r, v)
		}
		left, judged := r.left(v, len(t.c.Steps)-1)
		if limits, only := q.limitsOf(r, left); judged && only && len(limits) > 0 {
			return limits
		}
	}
	return nil
}

// rewrite is explain for a violation that is left on the mended bridge.
func (q *inquiry) rewrite(v trace.Violation, beside *run) []string {
	if beside.Result == nil {
		return nil
	}
	needed := triggersIn(q.rewritesFor(v, beside.Violations), q.whole.leadingTo(v), v)
	cures := func(without []trigger) bool {
		return len(without) > 0 && q.curedBy(q.trialOf(v, without), q.switches, v)
	}
	// A trigger in the violation's own field comes first. Taking out another could hide it by chance.
	if i := slices.IndexFunc(needed, func(one trigger) bool { return cures([]trigger{one}) }); i >= 0 {
		needed = needed[i : i+1]
	} else if !cures(needed) {
		return nil
	}
	for i := len(needed) - 1; i >= 0 && !q.Unnamed; i-- {
		if fewer := slices.Delete(slices.Clone(needed), i, i+1); cures(fewer) {
			needed = fewer
		}
	}
	var ids []string
	for _, one := range needed {
		ids = append(ids, one.finding)
	}
	if t := q.trialOf(v, needed); !q.Unnamed && !q.curedBy(t, q.On, v) {
		ids = append(ids, q.name(t, q.run(t, q.switches), v)...)
	}
	return q.findings(ids)
}

// limitsOf returns the findings of the limits that cover violations, and whether they cover them all.
func (q *inquiry) limitsOf(mended *run, violations []trace.Violation) (ids []string, all bool) {
	for _, v := range violations {
		ids = append(ids, q.limitOf(mended, v))
	}
	return q.findings(ids), !slices.Contains(ids, "")
}

// curedBy reports whether a short trial judges its last step under the switches, and lacks the violation there.
func (q *inquiry) curedBy(t *trial, on []string, v trace.Violation) bool {
	r := q.run(t, on)
	for attempt := 1; ; attempt++ {
		left, judged := r.left(v, len(t.c.Steps)-1)
		if t.rewritten { // another element of the field may have met a limit, which no rewrite takes away
			left = slices.DeleteFunc(left, func(other trace.Violation) bool { return q.limitOf(r, other) != "" })
		}
		if !judged || len(left) > 0 || attempt == props.Attempts(v.Property) {
			return judged && len(left) == 0
		}
		var err error
		r, err = t.play(q.ctx, on)
		q.note(err)
	}
}

// hangNamingLimit is how long a call gets while the fix of a cured hang is looked for. Each wrong guess costs that long.
const hangNamingLimit = 500 * time.Millisecond

// nameOnce is name, but a search takes the same fault in the same field for the same bug at every step. That can only
// change which finding a known violation is counted under.
func (q *inquiry) nameOnce(mended *run, v trace.Violation) []string {
	kind := fmt.Sprint(props.KeyOf(v).Symptom, values.WithoutIndices(v.Path))
	if !q.Search || q.named[kind] == nil {
		t := q.trialOf(v, nil)
		if props.Hang.Is(v) {
			t = &trial{c: t.c, tools: t.tools, reference: t.reference, seen: t.seen}
			t.tools.Limit = hangNamingLimit
		}
		q.named[kind] = q.name(t, mended, v)
	}
	return q.named[kind]
}

// name returns the findings of the fewest fixes that cure a violation, given a run in which all of them do.
func (q *inquiry) name(t *trial, cured *run, v trace.Violation) []string {
	candidates := q.firedIn(cured)
	if len(candidates) == 0 { // it comes and goes by itself
		return nil
	} else if q.Unnamed {
		return []string{Unnamed}
	}
	cures := func(on []string) bool { return q.curedBy(t, slices.Concat(q.On, on), v) }
	needed := fewest(q.likeliestFirst(candidates, v, q.cures), cures)
	// A fix can cure by accident, when it brings on an update that rewrites the place. One that acts there is the cause.
	if !props.SameAction.Is(v) && !props.NoCrash.Is(v) && !q.sameActions(t, needed) {
		all := slices.DeleteFunc(slices.Clone(q.switches), func(name string) bool { return slices.Contains(needed, name) })
		if others := q.likeliestFirst(q.firedIn(q.run(t, all)), v, q.cures); len(others) > 0 && cures(others) {
			if direct := fewest(others, cures); q.sameActions(t, direct) {
				needed = direct
			}
		}
	}
	q.cures = append(q.cures, needed...)
	return q.findings(needed)
}

// firedIn returns the switches that changed something in a run, and that the bridge under test does not have on.
func (q *inquiry) firedIn(r *run) []string {
	return slices.DeleteFunc(slices.Clone(r.fired), func(name string) bool { return slices.Contains(q.On, name) })
}

// sameActions reports whether Pulumi takes the same action at each step of a trial with more switches on.
func (q *inquiry) sameActions(t *trial, more []string) bool {
	return slices.EqualFunc(q.run(t, slices.Concat(q.On, more)).steps, t.seen, func(s trace.Step, was observed) bool {
		return s.Pulumi.Action == was.Action
	})
}

// fewest returns, in order, some of the candidates that are enough and of which none can be left out. All of them must
// be enough, and none must not be. It asks about twice the logarithm of each one's position.
func fewest(candidates []string, enough func([]string) bool) (needed []string) {
	for len(candidates) > 0 && (needed == nil || !enough(needed)) {
		works := func(n int) bool { return n == len(candidates) || enough(slices.Concat(candidates[:n], needed)) }
		tooFew, plenty := 0, 1
		for !works(plenty) {
			tooFew, plenty = plenty, min(2*plenty, len(candidates))
		}
		for plenty-tooFew > 1 {
			if middle := (tooFew + plenty) / 2; works(middle) {
				plenty = middle
			} else {
				tooFew = middle
			}
		}
		needed, candidates = slices.Insert(needed, 0, candidates[plenty-1]), candidates[:plenty-1]
	}
	return needed
}
