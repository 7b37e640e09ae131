package triage

import (
	"cmp"
	"context"
	"errors"
	"fmt"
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
	control control
	// terraform holds the real code's answers, where the case has none of that code.
	terraform []trace.Terraform
	// noTwin says that the user's bridge is a static one, and that no case for one plans as the binary does.
	noTwin bool
	// reproduced says that our own bridge showed each violation of the last run.
	reproduced bool
}

// trial chooses the bridge. Only the dynamic one can run a binary, so a static one gets a twin.
func (triager Triager) trial(ctx context.Context, d *draft) (t *trial, err error) {
	t = &trial{draft: d, triager: triager}
	if t.control, err = d.settle(ctx); err != nil {
		return nil, err
	}
	c := d.plain(d.config)
	if d.subject.Code == nil {
		c.DynamicBridge = *d.dynamic
		d.guess("Only the schema is known, so no field is taken to have a default, to hide a difference or, " +
			"unless the schema says so, to force a replacement.")
	} else if !*d.dynamic {
		if c, err = t.forStaticBridge(ctx, c); err != nil {
			return nil, err
		}
	}
	if d.logged != nil && len(d.logged.Diff) > 0 && !release.First(c).Shape().UsesSDKv2Bridge() {
		c.AccuratePreviews = new(true)
	}
	t.c = d.stored(c)
	return t, nil
}

func tools() play.Tools { return play.Tools{Extras: play.StepsOnly} }

var (
	errTerraformFails  = errors.New("with the inputs as they were mapped, Terraform fails")
	errOtherName       = errors.New("the dynamic bridge, which runs the binary, would give the resource a name that it does not have")
	errNoConfiguration = errors.New("no Terraform configuration means what this program does, as when it has a whole number beyond 2^53")
)

// run judges a case of the trial. Where the file has Pulumi's answer, that is set against the real code's plan.
func (t *trial) run(ctx context.Context, c *scenario.Case) (*props.Result, error) {
	ctx, cancel := play.Within(ctx, t.triager.Limit)
	defer cancel()
	steps, err := tools().Case(ctx, c)
	if err == nil {
		_, err = tools().Recheck(ctx, c, steps)
	}
	if err != nil {
		return nil, err
	} else if failure := cmp.Or(steps[0].Terraform.Error, steps[planStep].Terraform.Error); failure != "" {
		return nil, fmt.Errorf("%w: %s", errTerraformFails, failure)
	}
	checker := check.Checker{Known: t.triager.Known, Real: t.logged != nil}
	own := props.Judge(c, withoutRequests(steps))
	if t.logged != nil {
		t.takeRealAnswers(c, steps)
		if t.noTwin { // a fix would be tried on another resource
			checker.Known, own.Violations = nil, nil
		}
	}
	result, err := checker.Judge(ctx, c, withoutRequests(steps))
	if err != nil {
		return nil, err
	} else if len(result.Violations) == 0 && !result.Judges(props.SameAction, planStep) {
		return nil, errNoConfiguration
	}
	// A real provider's overrides, which no log shows, may ask to delete first.
	if t.logged != nil {
		result.Violations = slices.DeleteFunc(result.Violations, props.DeletesFirst.Is)
	}
	t.reproduced = !slices.ContainsFunc(result.Violations, func(v trace.Violation) bool {
		return !slices.ContainsFunc(own.Violations, props.SameSymptom(v))
	})
	return result, nil
}

// withoutRequests leaves what a user sees. The provider's own code has had its say on the rest.
func withoutRequests(steps []trace.Step) []trace.Step {
	for i := range steps {
		steps[i].Terraform.Requests = nil
	}
	return steps
}

func (t *trial) takeRealAnswers(c *scenario.Case, steps []trace.Step) {
	for i, answer := range t.terraform {
		steps[i].Terraform = answer
	}
	p, logged := &steps[planStep].Pulumi, *t.logged
	if t.previewed {
		logged = t.options.undo(logged, *p)
	}
	if engineFailsOn(logged, *p) {
		return
	}
	if p.Failed() { // it got no further
		p.OldOutputs, p.NewInputs = steps[0].Pulumi.Outputs, release.First(c).Shape().ToPulumi(c.Steps[planStep].Config)
	}
	if !logged.NewInputs.IsNull() {
		p.NewInputs = logged.NewInputs
	}
	p.Action, p.Error, p.Diff, p.Names, p.Summary = logged.Action, logged.Error, logged.Diff, logged.Names, logged.Summary
}

// engineFailsOn reports whether our engine failed on the very diff that was logged, which a log of the provider cannot show.
func engineFailsOn(logged, played trace.Pulumi) bool {
	return played.Failed() && len(played.Diff) > 0 && slices.EqualFunc(logged.Diff, played.Diff, func(a, b trace.Entry) bool {
		return a.Kind == b.Kind && slices.Equal(a.Path, b.Path)
	})
}

// realPlan is Terraform's for a reader: the real code's, where the case is only its twin.
func (t *trial) realPlan(result *props.Result) trace.Terraform {
	if t.terraform != nil {
		return t.terraform[planStep]
	}
	return result.Steps[planStep].Terraform
}

// reasons says what a user may not expect of a plan that the tools agree on, besides the judge's notes.
func (t *trial) reasons(result *props.Result) (sentences []string) {
	plan := t.realPlan(result)
	if plan.Action == scenario.Replace {
		sentences = append(sentences, fmt.Sprintf("Terraform replaces it too, because of %s.", fieldsAt(plan.ReplacePaths)))
	}
	unasked := t.unasked(plan)
	if lacked := t.lacked(unasked); len(lacked) > 0 {
		return append(sentences, fmt.Sprintf("The state lacks %s, to which %s gives a value. An older release wrote it, or it was cut down.",
			fieldsAt(lacked), t.subject.Binary))
	} else if len(unasked) > 0 {
		return append(sentences, fmt.Sprintf("Terraform changes %s even with the old inputs, so the state is not what those ask for.",
			fieldsAt(unasked)))
	}
	return sentences
}

// unasked returns the changes of a plan that the old inputs would bring too.
func (t *trial) unasked(plan trace.Terraform) []scenario.Path {
	changes := control{plan}.changes()
	return slices.DeleteFunc(t.control.changes(), func(path scenario.Path) bool { return !slices.ContainsFunc(changes, path.Overlaps) })
}

// lacked returns those of the control's changes for which the file's state has no property.
func (t *trial) lacked(paths []scenario.Path) []scenario.Path {
	return slices.DeleteFunc(slices.Clone(paths), func(path scenario.Path) bool {
		isNull := len(path) == 1 && slices.ContainsFunc(t.Outputs.Keys(), func(property string) bool {
			return fieldFor(t.subject.Schema, property) == path[0].Name
		})
		return isNull || path[len(path)-1].Kind != scenario.NameStep || !values.IsAbsent(t.state.At(path))
	})
}

// fieldsAt names the outermost few of the fields that some paths lead to, and so none of the user's keys.
func fieldsAt(paths []scenario.Path) string {
	const most = 6
	var keys []string
	for _, path := range paths {
		keys = append(keys, cmp.Or(edit.AddressAt(path).Key(), "id"))
	}
	slices.SortFunc(keys, func(a, b string) int { return cmp.Or(strings.Count(a, ".")-strings.Count(b, "."), cmp.Compare(a, b)) })
	if keys = slices.Compact(keys); len(keys) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(keys[:most], ", "), len(keys)-most)
	}
	return strings.Join(keys, ", ")
}
