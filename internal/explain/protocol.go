package explain

import (
	"math/big"
	"strconv"
	"time"

	"github.com/bridgefuzz/bridgefuzz/internal/explain/fixes"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// A request asks the mended program about a case. With no case it asks for the files that the fixes edit.
type request struct {
	// Fixes tells a mended program that was built from other source.
	Fixes string
	Case  []byte
	// Terraform is its side of each step, which is played once for all the bridges.
	Terraform  []wireStep
	Violations []trace.Violation
	How        manner
}

// A manner says how the bridge under test played the case.
type manner struct {
	// Pinned is set if it is known to be the pinned bridge, which then need not be asked.
	Pinned bool
	// On, Like and Unnamed are the Explainer's.
	Like                        *trace.Violation
	On                          []string
	Unnamed, StepsOnly, Thrifty bool
	// Spent is the time that the case has taken, and Left what remains of its limit, if it has one.
	Spent, Left time.Duration
}

type reply struct {
	Error string
	// Verdicts has one for each violation of the request, and Mended the mended bridge's own that nothing explains.
	Verdicts []verdict
	Mended   []trace.Violation
	// Varies is the first step, counting from 1, at which Terraform's own answer turns out to vary.
	Varies    int
	Originals map[string][]byte
}

type verdict struct {
	// Lacking is set if the pinned bridge does not have the violation.
	Lacking  bool
	Findings []string
}

func newRequest(c *scenario.Case, steps []trace.Step, violations []trace.Violation, how manner) request {
	r := request{Fixes: fixes.Digest(), Case: c.Encode(), Violations: violations, How: how}
	for _, s := range steps {
		r.Terraform = append(r.Terraform, wireStep{toWire(&s.Pair), toWire(s.Reordered), toWire(s.Settled), s.TerraformVaries})
	}
	return r
}

func (r request) steps() (steps []trace.Step) {
	for _, s := range r.Terraform {
		steps = append(steps, trace.Step{Pair: *s.Step.pair(), Reordered: s.Reordered.pair(), Settled: s.Settled.pair(), TerraformVaries: s.Varies})
	}
	return steps
}

// The wire types stand in for those with a scenario.Value, which shows gob no fields.
type (
	wireStep struct {
		Step, Reordered, Settled *wireAnswer
		Varies                   bool
	}
	wireAnswer struct {
		Action                       scenario.Action
		Error                        string
		Cloud, Prior, Planned, State wireValue
		Replace, Unchanged           []scenario.Path
	}
	wireValue struct {
		Kind     scenario.Kind
		Secret   bool
		Text     string
		Elements []wireValue
		Entries  map[string]wireValue
	}
)

func toWire(p *trace.Pair) *wireAnswer {
	if p == nil {
		return nil
	}
	t := p.Terraform
	return &wireAnswer{t.Action, t.Error, wired(t.Cloud), wired(t.Prior), wired(t.Planned), wired(t.State), t.ReplacePaths, t.UnchangedReplacePaths}
}

func (w *wireAnswer) pair() *trace.Pair {
	if w == nil {
		return nil
	}
	return &trace.Pair{Terraform: trace.Terraform{
		Outcome: trace.Outcome{Action: w.Action, Error: w.Error, Cloud: w.Cloud.value()},
		Prior:   w.Prior.value(), Planned: w.Planned.value(), State: w.State.value(),
		ReplacePaths: w.Replace, UnchangedReplacePaths: w.Unchanged,
	}}
}

func wired(v scenario.Value) wireValue {
	w := wireValue{Kind: v.Kind(), Secret: v.IsSecret(), Text: v.Text()}
	for _, e := range v.Elements() {
		w.Elements = append(w.Elements, wired(e))
	}
	if v.IsKeyed() {
		w.Entries = make(map[string]wireValue, v.Len())
		for key, e := range v.Entries() {
			w.Entries[key] = wired(e)
		}
	}
	return w
}

func (w wireValue) value() (v scenario.Value) {
	const precision = 512 // Terraform's
	elements, entries := make([]scenario.Value, len(w.Elements)), make(map[string]scenario.Value, len(w.Entries))
	for i, e := range w.Elements {
		elements[i] = e.value()
	}
	for key, e := range w.Entries {
		entries[key] = e.value()
	}
	switch w.Kind {
	case scenario.KindNull:
	case scenario.KindUnknown:
		v = scenario.Unknown()
	case scenario.KindBool:
		v = scenario.Bool(w.Text == "true")
	case scenario.KindNumber:
		if n, err := strconv.ParseInt(w.Text, 10, 64); err == nil {
			v = scenario.Int(n)
		} else {
			x, _, _ := big.ParseFloat(w.Text, 10, precision, big.ToNearestEven) // a Value wrote it
			v = scenario.Number(x)
		}
	case scenario.KindString:
		v = scenario.String(w.Text)
	case scenario.KindList:
		v = scenario.List(elements...)
	case scenario.KindSet:
		v = scenario.Set(elements...)
	case scenario.KindMap:
		v = scenario.Map(entries)
	case scenario.KindObject:
		v = scenario.Object(entries)
	}
	return v.WithSecret(w.Secret)
}
