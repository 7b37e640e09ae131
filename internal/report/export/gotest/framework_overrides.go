package gotest

import (
	"slices"

	"github.com/bridgefuzz/bridgefuzz/internal/model/release"
	"github.com/bridgefuzz/bridgefuzz/props"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// checkOverrides refuses the overrides that the harness, which runs tfgen on them, cannot give the bridge
// as the case does.
func (p framework) checkOverrides() error {
	for i := range p.Steps {
		for _, fields := range []scenario.Schema{p.Schema, p.SchemaAt(i)} {
			if name, found := overriddenInObject(fields.Object(), "", false); found && !p.Tfgen {
				return inexpressible("the override on %s must be both in Fields and in Elem.Fields, and the harness's tfgen rejects that", name)
			}
		}
	}
	if !p.shows(props.PlainInput, props.PlainOutput) || p.overridesLiteral(release.At(p.Case, p.last())) == "" {
		return nil
	}
	shape := p.shape()
	if slices.ContainsFunc(p.goal.Path, func(step scenario.PathStep) bool { shape = shape.Step(step); return shape.WriteOnly }) {
		return inexpressible("secrets-kept (%s) is about a write-only field, which the harness's tfgen makes secret where there are overrides", p.goal.Symptom)
	}
	return nil
}

// overriddenInObject finds a field with overrides that anything but lists and sets of blocks leads to.
func overriddenInObject(f *scenario.Field, path string, inObject bool) (string, bool) {
	if inObject && f.Pulumi != (scenario.Overrides{}) {
		return path[1:], true
	}
	if f.Elem != nil {
		return overriddenInObject(f.Elem, path, inObject)
	}
	for _, name := range f.Block.Names() {
		if found, ok := overriddenInObject(f.Block[name], path+"."+name, inObject || path != "" && !f.IsBlock()); ok {
			return found, true
		}
	}
	return "", false
}
