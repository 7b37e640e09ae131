package oracle

import (
	"context"
	"fmt"
	"slices"

	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// A plan is a decision, and what applying it needs.
type plan struct {
	trace.Terraform
	config      scenario.Value
	prior, next instance
}

func (r *Resource) plan(ctx context.Context, written scenario.Value, ignoreChanges []scenario.Path) (*plan, error) {
	schema := r.provider.schema
	config, err := schema.decodeConfig(written)
	if err != nil {
		return nil, err
	}
	prior, err := r.load(ctx)
	if err != nil {
		return nil, err
	}
	warnings, err := r.provider.validate(ctx, config)
	if err != nil {
		return nil, err
	}

	stored := prior
	if prior.tainted { // planned as if it were not there
		prior = instance{}
	}
	effective := IgnoreChanges(schema.ty, withSecrets(prior.value, prior.sensitive), config, ignoreChanges)
	answer, err := r.provider.plan(ctx, prior, effective)
	if err != nil {
		return nil, err
	}
	if answer.legacy { // SDKv2 may plan a change that the configuration does not ask for
		answer.value = IgnoreChanges(schema.ty, prior.value, answer.value, ignoreChanges)
	} else if err := schema.checkPlan(nil, prior.value, effective, answer.value); err != nil {
		return nil, err
	}

	p := &plan{config: config, prior: prior, next: answer.instance}
	p.Prior, p.Planned, p.Warnings = prior.value, answer.value, warnings
	p.next.sensitive = schema.sensitivePaths(answer.value, slices.Concat(secretPaths(effective), prior.ignoredNullMarks(ignoreChanges)))
	if err := p.decide(schema, answer.requiresReplace); err != nil {
		return nil, err
	}
	if p.Action == scenario.Replace {
		// The new object is planned from nothing, so there is nothing whose changes to ignore.
		answer, err = r.provider.plan(ctx, instance{private: answer.private}, config)
		if err != nil {
			return nil, err
		}
		p.next = answer.instance
		p.next.sensitive = schema.sensitivePaths(answer.value, secretPaths(config))
	}
	if stored.tainted {
		p.Action, p.Prior, p.prior = scenario.Replace, stored.value, stored
	}
	return p, nil
}

func (p *plan) decide(schema *block, requiresReplace []scenario.Path) error {
	if p.Prior.IsNull() {
		p.Action = scenario.Create
		return nil
	}
	slices.SortFunc(requiresReplace, comparePaths)
	for _, path := range slices.CompactFunc(requiresReplace, slices.Equal) {
		before, inPrior := lookUp(p.Prior, path)
		after, inPlanned := lookUp(p.Planned, path)
		switch {
		case !inPrior && !inPlanned:
			return fmt.Errorf("the provider produced an invalid plan: it replaces because of %s, which does not exist", path)
		case inPrior && inPlanned && before.Equal(after) && !schema.isWriteOnly(path): // whose change no plan can show
			p.UnchangedReplacePaths = append(p.UnchangedReplacePaths, path)
		default:
			p.ReplacePaths = append(p.ReplacePaths, path)
		}
	}
	switch {
	case len(p.ReplacePaths) > 0:
		p.Action = scenario.Replace
	case p.Prior.Equal(p.Planned) && samePaths(existing(p.Prior, p.prior.sensitive), p.next.sensitive):
		p.Action = scenario.NoOp
	default:
		p.Action = scenario.Update
	}
	return nil
}

// lookUp follows a path. An unset field exists, but nothing below it does; every part of an unknown
// value exists, and is unknown.
func lookUp(v scenario.Value, path scenario.Path) (part scenario.Value, exists bool) {
	for _, step := range path {
		switch {
		case v.IsUnknown():
			return v, true
		case step.Kind == scenario.IndexStep && v.Kind() == scenario.KindList && step.Index < v.Len():
			v = v.Index(step.Index)
		case step.Kind != scenario.IndexStep && (v.Kind() == scenario.KindObject || v.Has(step.Name)):
			v = v.Get(step.Name)
		default:
			return scenario.Value{}, false
		}
	}
	return v, true
}
