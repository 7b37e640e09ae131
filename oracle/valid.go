package oracle

import (
	"errors"
	"fmt"
	"slices"

	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// checkPlan holds a provider to its contract: it may plan what it likes for a computed attribute that is
// unset, and must otherwise plan what is configured or what is stored. Only SDKv2 is let off.
func (b *block) checkPlan(at scenario.Path, prior, config, planned scenario.Value) error {
	var errs []error
	config, planned = unknownFields(b, config), unknownFields(b, planned)
	for name := range b.ty.AttributeTypes() {
		a, nested := b.attributes[name], b.nested(name)
		_, isAttribute := b.attributes[name]
		stored, configured, answer := prior.Get(name), config.Get(name), planned.Get(name)
		switch {
		case answer.Equal(configured):
		case isAttribute && answer.Equal(stored) && !stored.IsNull() && !configured.IsNull():
		case a.computed && configured.IsNull(), a.writeOnly && answer.IsNull():
		case nested == nil || configured.IsNull() || answer.IsNull() || answer.IsUnknown() || !nested.sizesAgree(configured, answer, isAttribute):
			errs = append(errs, fmt.Errorf("the provider produced an invalid plan: %s is not as configured", at.Name(name)))
		case nested.holder != scenario.KindSet: // whose elements cannot be paired
			for path, object := range nested.objects(answer) {
				counterpart, _ := lookUp(configured, path)
				if object.IsNull() || counterpart.IsNull() {
					return fmt.Errorf("%s is a null object, and Terraform crashes as it checks the plan for one", append(at.Name(name), path...))
				}
				errs = append(errs, nested.checkPlan(append(at.Name(name), path...), stored.At(path), counterpart, object))
			}
		}
	}
	return errors.Join(errs...)
}

// sizesAgree reports whether a plan can have as many nested objects as the configuration.
func (b *block) sizesAgree(config, planned scenario.Value, isAttribute bool) bool {
	// Elements with unknown parts may yet turn out equal, and then the set is smaller.
	sizeUnknown := func(v scenario.Value) bool {
		return v.IsUnknown() || v.Len() > 1 && v.Contains(scenario.Value.IsUnknown)
	}
	switch {
	case config.IsUnknown() && (!isAttribute || b.holder == scenario.KindList || b.holder == scenario.KindMap):
		return false
	case b.holder == scenario.KindObject:
		return true
	case b.holder != scenario.KindSet:
		return config.Len() == planned.Len()
	default:
		return !isAttribute || sizeUnknown(config) || config.Len() == planned.Len() || sizeUnknown(planned) && config.Len() < planned.Len()
	}
}

// checkWriteOnly refuses a state that has a value for a write-only attribute.
func (b *block) checkWriteOnly(at scenario.Path, state scenario.Value) error {
	for _, name := range state.Keys() {
		if b.attributes[name].writeOnly {
			return fmt.Errorf("invalid provider response: the state has a value for the write-only attribute %s", at.Name(name))
		}
		if nested := b.nested(name); nested != nil {
			for path, object := range nested.objects(state.Get(name)) {
				if err := nested.checkWriteOnly(append(at.Name(name), path...), object); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// isKept reports whether an apply's result has all that its plan knew. Only SDKv2 may return something else.
func isKept(planned, result scenario.Value) bool {
	switch {
	case planned.IsUnknown():
		return true
	case planned.Kind() != result.Kind() || planned.Text() != result.Text():
		return false
	case !planned.Contains(scenario.Value.IsUnknown):
		return planned.Equal(result)
	case planned.Kind() == scenario.KindSet: // whose elements cannot be paired, and may turn out equal
		fits := func(these, those []scenario.Value, match func(a, b scenario.Value) bool) bool {
			return !slices.ContainsFunc(these, func(a scenario.Value) bool {
				return !slices.ContainsFunc(those, func(b scenario.Value) bool { return match(a, b) })
			})
		}
		return result.Len() <= planned.Len() && fits(planned.Elements(), result.Elements(), isKept) &&
			fits(result.Elements(), planned.Elements(), func(a, b scenario.Value) bool { return isKept(b, a) })
	case planned.Kind() == scenario.KindMap && !slices.Equal(planned.Keys(), result.Keys()):
		return false
	default:
		return slices.EqualFunc(planned.Elements(), result.Elements(), isKept) &&
			!slices.ContainsFunc(values.Keys(planned, result), func(key string) bool { return !isKept(planned.Get(key), result.Get(key)) })
	}
}
