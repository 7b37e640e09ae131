package secret

import (
	"slices"

	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// A Swap puts stand-ins in every place of a case, and of what the tools did with it, that can hold a user's value.
type Swap struct {
	// Value is for those of the steps, and Declared for those of a schema or the provider's configuration.
	Value, Declared func(scenario.Value) scenario.Value
	// Name is for one key of a map, and Key for a path as Pulumi writes it.
	Name, Key func(string) string
	// Text is for a message, and Code for a link or a condition.
	Text, Code func(string) string
}

// Case returns a copy with the stand-ins.
func (s Swap) Case(c *scenario.Case) *scenario.Case {
	c = c.Clone()
	c.Title, c.Source, c.Note = s.Text(c.Title), s.Code(c.Source), s.Text(c.Note)
	if c.Finding != nil {
		f := *c.Finding
		f.Cause, f.Fix, f.When = s.Text(f.Cause), s.Text(f.Fix), s.Code(f.When)
		f.Design, f.Contrived = s.Text(f.Design), s.Text(f.Contrived)
		c.Finding = &f
	}
	declared := func(_ string, _ *scenario.Field, v scenario.Value) scenario.Value { return s.Declared(v) }
	edit.EachDeclaredValue(c, declared)
	edit.EachSettingValue(c, declared)
	for i := range c.Steps {
		step := &c.Steps[i]
		edit.SetData(step, s.Value(edit.Data(*step)))
		step.IgnoreChanges, step.PulumiIgnoreChanges = Each(step.IgnoreChanges, s.Path), Each(step.PulumiIgnoreChanges, s.Key)
		step.ReplaceOnChanges = Each(step.ReplaceOnChanges, s.Key)
		for name, v := range step.Import {
			step.Import[name] = s.Value(v)
		}
		if stored := step.Pulumi; stored != nil {
			step.Pulumi = &scenario.StoredState{Inputs: s.Value(stored.Inputs), Outputs: s.Value(stored.Outputs)}
		}
		if expect := step.Expect; expect != nil && expect.DetailedDiff != nil {
			step.Expect = &scenario.Expect{Action: expect.Action, DetailedDiff: map[string]scenario.DiffKind{}}
			for key, kind := range expect.DetailedDiff {
				step.Expect.DetailedDiff[s.Key(key)] = kind
			}
		}
	}
	return c
}

// Path returns a copy with the stand-ins.
func (s Swap) Path(path scenario.Path) scenario.Path {
	return Each(path, func(step scenario.PathStep) scenario.PathStep {
		step.Name = s.Name(step.Name)
		return step
	})
}

// Violation returns a copy with the stand-ins.
func (s Swap) Violation(v trace.Violation) trace.Violation {
	v.Path, v.Message, v.Accused = s.Path(v.Path), s.Text(v.Message), s.Text(s.Key(v.Accused))
	return v
}

// Step returns a copy with the stand-ins, and without the provider's requests.
func (s Swap) Step(step trace.Step) trace.Step {
	step.Pair = *s.pair(&step.Pair)
	step.Reordered, step.Settled = s.pair(step.Reordered), s.pair(step.Settled)
	if step.Again != nil {
		step.Again = new(s.Pulumi(*step.Again))
	}
	return step
}

func (s Swap) pair(pair *trace.Pair) *trace.Pair {
	if pair == nil {
		return nil
	}
	return &trace.Pair{Terraform: s.Terraform(pair.Terraform), Pulumi: s.Pulumi(pair.Pulumi)}
}

// Terraform is Step for one side.
func (s Swap) Terraform(t trace.Terraform) trace.Terraform {
	return trace.Terraform{
		Outcome: s.outcome(t.Outcome), Prior: s.Value(t.Prior), Planned: s.Value(t.Planned), State: s.Value(t.State),
		ReplacePaths: Each(t.ReplacePaths, s.Path), UnchangedReplacePaths: Each(t.UnchangedReplacePaths, s.Path),
		Warnings: Each(t.Warnings, s.Text),
	}
}

// Pulumi is Step for one side.
func (s Swap) Pulumi(p trace.Pulumi) trace.Pulumi {
	entry := func(e trace.Entry) trace.Entry {
		return trace.Entry{Key: s.Key(e.Key), Path: s.Path(e.Path), Kind: e.Kind}
	}
	summary := p.Summary
	summary.Changed, summary.Replacing = Each(summary.Changed, s.Name), Each(summary.Replacing, s.Name)
	summary.Stable = Each(summary.Stable, s.Name)
	return trace.Pulumi{
		Outcome: s.outcome(p.Outcome), Warnings: Each(p.Warnings, s.Text),
		Diff: Each(p.Diff, entry), Names: Each(p.Names, entry), Summary: summary,
		OldOutputs: s.Value(p.OldOutputs), NewInputs: s.Value(p.NewInputs), Inputs: s.Value(p.Inputs), Outputs: s.Value(p.Outputs),
		ComparedInputs: s.Value(p.ComparedInputs), ID: s.Text(p.ID), Settings: s.Declared(p.Settings),
	}
}

func (s Swap) outcome(o trace.Outcome) trace.Outcome {
	return trace.Outcome{
		Action: o.Action, Error: s.Text(o.Error), Cloud: s.Value(o.Cloud), Text: s.Text(o.Text), Failure: o.Failure,
		Interrupted: o.Interrupted,
	}
}

// Each returns a copy of the items, each changed.
func Each[S ~[]T, T any](items S, change func(T) T) S {
	items = slices.Clone(items)
	for i, item := range items {
		items[i] = change(item)
	}
	return items
}
