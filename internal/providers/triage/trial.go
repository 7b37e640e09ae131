package triage

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/internal/check"
	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/internal/model/release"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/internal/run/play"
	"github.com/bridgefuzz/bridgefuzz/props"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// planStep is the second of a case's two.
const planStep = 1

// A trial is a draft's case, ready to run.
type trial struct {
	*draft
	triager Triager
	c       *scenario.Case
	// terraform holds the real code's answers, where the case is only its twin.
	terraform []trace.Terraform
	// otherBridge is a guess that decides any answer but that the tools agree.
	otherBridge string
}

// trial chooses the bridge. Only the dynamic one can run a binary, so a static one gets a twin.
func (d *draft) trial(ctx context.Context, triager Triager) (*trial, error) {
	t, c := &trial{draft: d, triager: triager}, d.plain()
	switch {
	case d.subject.Code == nil:
		c.DynamicBridge = *d.Dynamic
		d.guess("Only the schema is known, so no field is taken to have a default, to hide a difference or, unless the schema says so, to force a replacement.")
	case !*d.Dynamic:
		twin, answers, err := d.subject.Twin(ctx, c)
		if err != nil {
			return nil, err
		} else if twin == nil {
			t.otherBridge = d.guess("A static bridge cannot run %s, so the dynamic one stands in for it.", d.subject.Binary)
			break
		}
		c, t.terraform = twin, answers
		if err := d.learnFromPulumi(ctx, twin); err != nil {
			return nil, err
		}
		d.guess("A static bridge cannot run %s, so it ran a resource that was learnt from the binary's answers, and plans the same. "+
			"It lacks the Pulumi provider's own defaults and hooks.", d.subject.Binary)
	}
	if d.Logged != nil && len(d.Logged.Diff) > 0 && !release.First(c).Shape().UsesSDKv2Bridge() {
		c.AccuratePreviews = new(true)
	}
	t.c = d.stored(c)
	return t, nil
}

func tools() play.Tools { return play.Tools{Extras: play.StepsOnly} }

var (
	errTerraformFails  = errors.New("with the inputs as they were mapped, Terraform fails")
	errOtherName       = errors.New("the dynamic bridge, which stands in for the provider's, would give the resource a name that it does not have")
	errNoConfiguration = errors.New("no Terraform configuration means what this program does, as when it has a whole number beyond 2^53")
)

// run judges a case of the trial, with the log's answer in place of the bridge's.
func (t *trial) run(ctx context.Context, c *scenario.Case) (*props.Result, error) {
	ctx, cancel := play.Within(ctx, t.triager.Limit)
	defer cancel()
	steps, err := tools().Case(ctx, c)
	if err == nil {
		_, err = tools().Recheck(ctx, c, steps)
	}
	if err != nil {
		return nil, err
	} else if plan := steps[planStep].Terraform; plan.Failed() {
		return nil, fmt.Errorf("%w: %s", errTerraformFails, cmp.Or(steps[0].Terraform.Error, plan.Error))
	}
	if asked := release.ForTerraform(c).Steps[planStep].Config; !asked.Equal(c.Steps[planStep].Config) && t.otherBridge != "" {
		return nil, errOtherName
	}
	steps[planStep].Terraform.Requests = nil // a user reports what they see, and the provider's own code has had its say
	// Where another bridge stands in, the log's paths are in other names.
	if p := &steps[planStep].Pulumi; t.Logged != nil && !engineFailsOn(*t.Logged, *p) && (p.Action != t.Logged.Action || t.otherBridge == "") {
		if p.Failed() { // it got no further
			p.OldOutputs, p.NewInputs = steps[0].Pulumi.Outputs, release.First(c).Shape().ToPulumi(c.Steps[planStep].Config)
		}
		if !t.Logged.NewInputs.IsNull() && t.otherBridge == "" {
			p.NewInputs = t.Logged.NewInputs
		}
		p.Action, p.Error, p.Diff, p.Names, p.Summary = t.Logged.Action, t.Logged.Error, t.Logged.Diff, t.Logged.Names, t.Logged.Summary
	}
	if judged := props.Judge(c, steps); len(judged.Violations) == 0 && !judged.Judges(props.SameAction, planStep) {
		return nil, errNoConfiguration
	}
	result, err := check.Checker{Known: t.triager.Known, Real: t.Logged != nil}.Judge(ctx, c, steps)
	// A real provider's overrides, which no log shows, may ask to delete first.
	result.Violations = slices.DeleteFunc(result.Violations, func(v trace.Violation) bool { return t.Logged != nil && props.DeletesFirst.Is(v) })
	return result, err
}

// engineFailsOn reports whether our engine failed on the very diff that was logged, which a log of the provider cannot show.
func engineFailsOn(logged, played trace.Pulumi) bool {
	return played.Failed() && len(played.Diff) > 0 && slices.EqualFunc(logged.Diff, played.Diff, func(a, b trace.Entry) bool {
		return a.Kind == b.Kind && slices.Equal(a.Path, b.Path)
	})
}

// decidingGuess returns one under whose opposite the answer would be another, or "".
func (t *trial) decidingGuess(ctx context.Context, answer Answer, plan trace.Terraform) string {
	var deciding string
	// Two real answers with different actions need no stand-in to show it.
	if answer == KnownBug || answer == NewBug && (t.Logged == nil || t.Logged.Action == plan.Effect()) {
		deciding = t.otherBridge
	}
	if answer == NewBug && t.Logged != nil && t.subject.Code == nil {
		deciding = "Pulumi's answer may come of the provider's code, which a schema lacks; give --provider."
	}
	if answer == NewBug && len(t.names.unmapped) > 0 {
		deciding = cmp.Or(deciding, "The tools differ, but that may come of a property that maps to no field: "+strings.Join(t.names.unmapped, ", ")+".")
	}
	for sentence, change := range t.alternatives() {
		other := t.c.Clone()
		if change(other); deciding != "" || play.Validate(other) != nil {
			continue
		}
		if result, err := t.run(ctx, other); err == nil && answerTo(result) != answer {
			deciding = sentence
		}
	}
	return deciding
}

// alternatives yields what else may be so, each with the sentence that says it would matter.
func (t *trial) alternatives() iter.Seq2[string, func(*scenario.Case)] {
	return func(yield func(string, func(*scenario.Case)) bool) {
		for _, at := range t.encrypted {
			// The stack's inputs and outputs are encrypted apart, so only a log can contradict their being equal.
			if t.Logged != nil && !yield(fmt.Sprintf("The answer depends on the encrypted value of %s; export with --show-secrets.", at.Key()), func(c *scenario.Case) {
				c.Steps[planStep].Config = edit.InObjects(c.Steps[planStep].Config, at.Parent(), func(object scenario.Value) scenario.Value {
					return object.With(at.Name(), t.subject.Plausible(at, 1))
				})
			}) {
				return
			}
		}
		if t.terraform != nil && t.Logged != nil && t.mapped == nil && !yield(
			"The answer depends on whether the schema forces the replacement or the provider's code does; give --pulumi-provider.", func(c *scenario.Case) {
				for _, f := range c.Schema {
					replaceByCode(f)
				}
			}) {
			return
		}
		if t.subject.Code != nil {
			return
		}
		for _, at := range t.differing() {
			for _, code := range unknownCode {
				sentence := fmt.Sprintf("The answer depends on whether %s %s, which a dump does not say; give --provider.", at.Key(), code.name)
				if !yield(sentence, func(c *scenario.Case) { code.add(at.Field(c.Schema), valueAt(t.state, at)) }) {
					return
				}
			}
		}
	}
}

// unknownCode is what a dump may hide of a field.
var unknownCode = []struct {
	name string
	add  func(f *scenario.Field, stored scenario.Value)
}{
	{"forces a replacement", func(f *scenario.Field, _ scenario.Value) { f.ForceNew = true }},
	{"is computed", func(f *scenario.Field, _ scenario.Value) { f.Computed = f.Computed || f.IsBlock() }},
	{"has a default", func(f *scenario.Field, stored scenario.Value) { f.Default = stored }},
}

func valueAt(v scenario.Value, at edit.Address) (found scenario.Value) {
	edit.InObjects(values.WithoutSecrecy(v), at.Parent(), func(object scenario.Value) scenario.Value {
		found = object.Get(at.Name())
		return object
	})
	return found
}

// differing returns the fields that a program can set, and that it has otherwise than the state.
func (t *trial) differing() (all []edit.Address) {
	for _, path := range trace.ChangedPaths(values.WithoutBlanks(values.Configurable(t.c.Schema, t.state)), values.WithoutBlanks(t.config)) {
		all = append(all, edit.AddressAt(path))
	}
	return slices.CompactFunc(all, slices.Equal)
}

// shownPlan is Terraform's for a reader: the real code's, where the case is only its twin.
func (v Verdict) shownPlan() trace.Terraform {
	if v.trial.terraform != nil {
		return v.trial.terraform[planStep]
	}
	return v.Result.Steps[planStep].Terraform
}
