package judge

import (
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/bridgefuzz/bridgefuzz/internal/model/ctyvalue"
	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/internal/model/spelling"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// addFrameworkFacts notes the facts that hold only for the Framework, of the values near a site.
func (s *situation) addFrameworkFacts(f *trace.Facts, near *site) {
	s.addFlatteningFacts(f, near)
	addTypeFacts(f, near)
	note(&f.DecomposedText, !norm.NFC.IsNormalString(near.config.String()+near.output.String()))
	note(&f.SetOrderDiffers, anyPart(near.Field, outOfOrder, near.config, near.ToTerraform(near.output)))
	note(&f.SetBlockUnset, anyPart(near.Field, lacksSetBlock, near.config))
	note(&f.DuplicateElement, anyPart(near.Field, hasDuplicate, withDefaults(near.Field, near.config), withDefaults(near.Field, near.ToTerraform(near.input))))
	note(&f.DuplicateOutput, anyPart(near.Field, hasDuplicate, near.ToTerraform(near.output)))
	planned := setElements(near.Field, near.after)
	for set, written := range setElements(near.Field, near.config) {
		note(&f.MergedElements, len(planned[set]) > 0 && len(planned[set]) < len(written))
	}
	note(&f.EmptyTupleStored, s.outputs.Get(spelling.DeltaKey).Contains(isEmptyTupleType))
	note(&f.UniformTupleStored, near.anyInput(s.storesUniformTuple))
	note(&f.DecomposedConfig, !norm.NFC.IsNormalString(near.config.String()))
	note(&f.DecomposedDefault, anyPart(near.Field, func(field *scenario.Field, _ scenario.Value) bool {
		return !norm.NFC.IsNormalString(field.Default.String())
	}, near.after))
	note(&f.DecomposedOutput, !norm.NFC.IsNormalString(s.outputs.String()))
}

func (s *situation) storesUniformTuple(at *site) bool {
	return at.Type == scenario.TypeDynamic && !at.changed() && at.within(func(outer *site) bool { return outer.ForceNew }) &&
		s.outputs.Get(spelling.DeltaKey).Get("obj").Get("ps").Get(at.topField().PulumiName).Contains(isUniformTupleType)
}

// isUniformTupleType reports whether v is the type of a tuple that the bridge would encode as a list.
func isUniformTupleType(v scenario.Value) bool {
	return v.IsSequence() && v.Index(0).Text() == "tuple" && len(values.Distinct(v.Index(1).Elements())) == 1
}

func hasDuplicate(_ *scenario.Field, v scenario.Value) bool {
	return v.Kind() == scenario.KindSet && len(values.Distinct(v.Elements())) < v.Len()
}

// isEmptyTupleType reports whether v is ["tuple", []], which is how Terraform writes that type.
func isEmptyTupleType(v scenario.Value) bool {
	return v.IsSequence() && v.Index(0).Text() == "tuple" && v.Index(1).IsSequence() && v.Index(1).Len() == 0
}

// addPlaceFacts notes those of the site itself.
func (s *situation) addPlaceFacts(f *trace.Facts, at *site) {
	note(&f.DecomposedText, !norm.NFC.IsNormalString(at.path.String()))
	if p := at.top().preview; p != nil {
		f.NamesOnly = !s.accurate
		f.EntryAround = slices.ContainsFunc(p.placed, func(e placed) bool { return len(e.at.path) < len(at.path) && at.path.HasPrefix(e.at.path) })
		f.MisreadEntry = at.within(hasEmptyKey) && slices.ContainsFunc(p.placed, func(e placed) bool {
			return slices.Equal(e.at.path, at.path) && strings.Contains(e.Key, "..")
		})
	}
	f.InAttributeList = at.parent != nil && at.parent.within(func(outer *site) bool {
		return outer.Type == scenario.TypeList && !outer.IsBlock() && !outer.Flat
	})
	f.OnlySetsDiffer = at.changed() && withSetsAlike(at.Field, at.before).Equal(withSetsAlike(at.Field, at.after))
	note(&f.ReservedKey, slices.ContainsFunc(at.path, func(step scenario.PathStep) bool { return slices.Contains(reservedKeys, step.Name) }))
	note(&f.EmptyKey, slices.Contains(at.path, scenario.PathStep{Kind: scenario.KeyStep}))
	note(&f.SensitiveInside, edit.Declares(at.Block, spelling.IsSecret))

	f.BlankNotInput = lacksOnlyBlanks(at.topField())
}

func lacksOnlyBlanks(property *site) bool {
	input := property.ToTerraform(property.input)
	return !input.Equal(property.config) && withContentOnly(input).Equal(withContentOnly(property.config))
}

func hasEmptyKey(at *site) bool { return at.before.Has("") || at.after.Has("") }

func lacksSetBlock(f *scenario.Field, v scenario.Value) bool {
	return f.Type == scenario.TypeSet && anyPart(f, func(inner *scenario.Field, part scenario.Value) bool {
		return inner != f && inner.Type == scenario.TypeSet && inner.IsBlock() && !spelling.IsFlat(inner) && part.IsNull()
	}, v)
}

func isFlattenedUnset(f *scenario.Field, v scenario.Value) bool {
	return spelling.IsFlat(f) && !f.IsBlock() && v.IsNull()
}

func (s *situation) addFlatteningFacts(f *trace.Facts, near *site) {
	stateCounts := s.since.state || near.config.IsNull()
	note(&f.FlattenedUnset, anyPart(near.Field, isFlattenedUnset, near.config) || stateCounts && anyPart(near.Field, isFlattenedUnset, near.before))
	for _, path := range s.asked.IgnoreChanges {
		ignored := near.top().down(path)
		note(&f.IgnoredFlattened, path.Overlaps(near.path) && anyPart(ignored.Field, isFlattenedUnset, ignored.before))
	}

	unknown := func(at *site) bool { return at.Flat && at.config.IsUnknown() }
	note(&f.UnknownFlattened, near.within(unknown) || near.anyInput(unknown))
}

func addTypeFacts(f *trace.Facts, near *site) {
	note(&f.ObjectType, near.within(func(outer *site) bool { return outer.AttrMode }) ||
		anyPart(near.Field, func(field *scenario.Field, v scenario.Value) bool { return field.AttrMode && v.Len() > 0 }, near.before))
	note(&f.Dynamic, anyPart(near.Field, func(field *scenario.Field, v scenario.Value) bool {
		return field.Type == scenario.TypeDynamic && !v.IsNull()
	}, near.before, near.after, near.config))
	note(&f.DynamicEmptyList, anyPart(near.Field, func(field *scenario.Field, v scenario.Value) bool {
		return field.Type == scenario.TypeDynamic && v.Contains(func(v scenario.Value) bool { return v.IsSequence() && v.Len() == 0 })
	}, near.before, near.after))
	note(&f.DynamicDefaultsKey, anyPart(near.Field, func(field *scenario.Field, v scenario.Value) bool {
		return field.Type == scenario.TypeDynamic && v.Contains(func(v scenario.Value) bool { return v.Has(spelling.DefaultsKey) })
	}, near.before, near.after))
}

// withSetsAlike makes every set that has elements, and that Pulumi does not flatten, the same.
func withSetsAlike(f *scenario.Field, v scenario.Value) scenario.Value {
	return values.Rewrite(f, v, func(f *scenario.Field, v scenario.Value) scenario.Value {
		if v.Kind() == scenario.KindSet && v.Len() > 0 && !spelling.IsFlat(f) {
			return scenario.Set(scenario.Unknown())
		}
		return v
	})
}

// withContentOnly unsets each field that has no scalar other than zero, at any depth.
func withContentOnly(v scenario.Value) scenario.Value {
	if !v.Contains(hasContent) {
		return scenario.Value{}
	}
	return v.Transform(func(part scenario.Value) scenario.Value {
		for _, name := range part.Keys() {
			if !part.Get(name).Contains(hasContent) {
				part = part.Without(name)
			}
		}
		return part
	})
}

func outOfOrder(f *scenario.Field, v scenario.Value) bool {
	if f.Type != scenario.TypeSet || f.Block == nil || v.Len() < 2 {
		return false
	}
	schema := scenario.Schema{"set": f}
	written := values.WithEmptyBlocks(schema, scenario.Object(map[string]scenario.Value{"set": v}))
	evaluated, err := ctyvalue.To(written, ctyvalue.ResourceType(schema))
	return err == nil && !slices.EqualFunc(ctyvalue.From(evaluated).Get("set").Elements(), written.Get("set").Elements(), scenario.Value.Equal)
}
