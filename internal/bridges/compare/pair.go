package compare

import (
	"context"
	"reflect"
	"slices"
	"time"

	"github.com/bridgefuzz/bridgefuzz/internal/run/play"
	"github.com/bridgefuzz/bridgefuzz/props"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// A Pair compares one case at a time on two bridges.
type Pair struct {
	Base, Head Player
	// Limit is the time for each run of a case. Zero is no limit.
	Limit time.Duration
}

// An outcome is what one case came to.
type outcome struct {
	// same is set if the bridges answered and stored the very same, which leaves nothing to judge.
	same bool
	// quiet counts the base's no-ops, and differences has those of the case that are not alike.
	quiet       int
	differences []Difference
	// trouble is set if the case was not compared, and message then says why.
	trouble Trouble
	message string
}

// A scope says which parts of a comparison are made. Shrinking needs only those that show its difference.
type scope struct{ extraPlans, upgrades, secondRun bool }

var everything = scope{extraPlans: true, upgrades: true, secondRun: true}

func scopeOf(d Difference) scope {
	return scope{
		extraPlans: props.QuietStack.Is(d.Violation) || props.NeedsExtraPlans(d.Violation),
		upgrades:   d.Kind == BrokeUpgrade || d.Step == noStep, secondRun: props.Repeatable.Is(d.Violation),
	}
}

// noStep is that of a violation which leaves no trace.
const noStep = -1

// A trial is the comparison of one case. After an error or a trouble it plays no more.
type trial struct {
	Pair
	scope
	outcome
	c         *scenario.Case
	text      []byte
	reference []trace.Step
	err       error
}

// compare plays Pulumi's side on both bridges. Only if they differ does it play Terraform's, once, and judge both by that.
func (p Pair) compare(ctx context.Context, c *scenario.Case, s scope) (outcome, error) {
	t := &trial{Pair: p, scope: s, c: c, text: c.Encode()}
	base, head, ok := t.both(ctx, Request{ExtraPlans: s.extraPlans})
	if !ok {
		return t.outcome, t.err
	}
	for _, step := range base.Steps {
		for _, p := range []*trace.Pair{&step.Pair, step.Settled} {
			if p != nil && p.Pulumi.Action == scenario.NoOp {
				t.quiet++
			}
		}
	}
	hangs := base.hangs() || head.hangs()
	if t.same = !hangs && reflect.DeepEqual(base, head); t.same {
		return t.outcome, nil
	}
	terraform, ok := t.play(ctx, t.Head, Request{Terraform: true, ExtraPlans: s.extraPlans})
	if !ok {
		return t.outcome, t.err
	} else if hangs && play.Slowdown*terraform.Spent > play.HangLimit {
		t.trouble, t.message = Unfinished, "it is so slow in Terraform too that a hang cannot be told; raise --case-timeout"
	}
	t.reference = terraform.Steps
	if s.secondRun {
		baseAgain, headAgain, _ := t.both(ctx, Request{})
		base.addSecond(baseAgain)
		head.addSecond(headAgain)
	}
	was, is := t.judge(base), t.judge(head)
	t.add(Difference{Kind: Broke, Base: was.result, Head: is.result}, onlyIn(c, is.result, was.result))
	t.add(Difference{Kind: Fixed, Base: was.result, Head: is.result}, onlyIn(c, was.result, is.result))
	if s.upgrades {
		for _, h := range base.Handovers() {
			t.upgrade(ctx, h, was, is)
		}
	}
	return t.outcome, t.err
}

// upgrade has the new bridge go on from what the base left. The two are their runs from the start.
func (t *trial) upgrade(ctx context.Context, h Handover, base, head judged) {
	request, own := Request{ExtraPlans: t.extraPlans, From: &h}, base
	if !reflect.DeepEqual(head.handover(h.Step), h) { // or else its own run has done so
		next, ok := t.play(ctx, t.Head, request)
		if !ok {
			return
		}
		if head = t.judge(next.after(own.Run, h.Step)); len(t.afterUpgrade(h.Step, base, head)) == 0 {
			return
		}
		// To start anew from a stored stack may be what does it, so the base must do that too.
		if next, ok = t.play(ctx, t.Base, request); !ok {
			return
		}
		base = t.judge(next.after(own.Run, h.Step))
	}
	t.add(Difference{Kind: BrokeUpgrade, Handover: h.Step, Base: base.result, Head: head.result}, t.afterUpgrade(h.Step, base, head))
}

func (t *trial) afterUpgrade(step int, base, head judged) []trace.Violation {
	_, disturbed := Disturbed(t.c, step, base.Run, head.Run)
	disturbed = slices.DeleteFunc(disturbed, func(v trace.Violation) bool {
		return followsRefresh(t.c, v, step, base.Steps, head.result.Steps)
	})
	return slices.DeleteFunc(append(disturbed, onlyIn(t.c, head.result, base.result)...), func(v trace.Violation) bool {
		// What is broken from any state is not the upgrade's doing.
		return t.has(Difference{Kind: Broke, Violation: v}) || t.has(Difference{Kind: BrokeUpgrade, Violation: v})
	})
}

func (t *trial) has(d Difference) bool { return slices.ContainsFunc(t.differences, d.alike) }

func (t *trial) add(d Difference, violations []trace.Violation) {
	for _, d.Violation = range violations {
		if !t.has(d) {
			t.differences = append(t.differences, d)
		}
	}
}

func (r Run) addSecond(again Run) {
	for i := range again.Steps {
		r.Steps[i].Again = &again.Steps[i].Pulumi
	}
}

type judged struct {
	Run
	result *props.Result
}

// judge puts Terraform's side beside a bridge's.
func (t *trial) judge(r Run) judged {
	join := func(terraform, pulumi *trace.Pair) *trace.Pair {
		if terraform == nil || pulumi == nil {
			return nil
		}
		return &trace.Pair{Terraform: terraform.Terraform, Pulumi: pulumi.Pulumi}
	}
	steps := slices.Clone(r.Steps)
	for i, own := range steps {
		other := t.reference[i]
		steps[i].Terraform = other.Terraform
		steps[i].Reordered, steps[i].Settled = join(other.Reordered, own.Reordered), join(other.Settled, own.Settled)
	}
	return judged{r, props.Judge(t.c, steps)}
}

func (t *trial) ask(ctx context.Context, p Player, r Request) (run Run) {
	if r.Case, r.Limit = t.text, t.Limit; t.err == nil && t.trouble == 0 {
		run, t.err = p.Play(ctx, r)
	}
	return run
}

// play makes a run of a case that both bridges have got through. If the new bridge dies of it, that is a difference.
func (t *trial) play(ctx context.Context, p Player, r Request) (run Run, ok bool) {
	if run = t.ask(ctx, p, r); run.Trouble == Died && p == t.Head && r.From != nil {
		t.add(Difference{Kind: BrokeUpgrade, Handover: r.From.Step}, []trace.Violation{run.failure()})
	} else if run.Trouble != 0 {
		t.trouble, t.message = Unfinished, run.Message
	}
	return run, run.Steps != nil
}

// both makes a run on each bridge. If only one refuses the case or dies of it, that is a difference.
func (t *trial) both(ctx context.Context, r Request) (base, head Run, ok bool) {
	base, head = t.ask(ctx, t.Base, r), t.ask(ctx, t.Head, r)
	for _, run := range []Run{base, head} {
		if run.Trouble == Unsupported || run.Trouble == Unfinished || base.Trouble != 0 && head.Trouble != 0 {
			t.trouble, t.message = run.Trouble, run.Message
			return Run{}, Run{}, false
		}
	}
	if head.Trouble != 0 {
		t.add(Difference{Kind: Broke}, []trace.Violation{head.failure()})
	} else if base.Trouble != 0 {
		t.add(Difference{Kind: Fixed}, []trace.Violation{base.failure()})
	}
	return base, head, base.Steps != nil && head.Steps != nil
}

func (r Run) failure() trace.Violation {
	if r.Trouble == Died {
		return props.Death.At(noStep, r.Message)
	}
	return props.Error.At(noStep, "the provider cannot be built: "+r.Message)
}
