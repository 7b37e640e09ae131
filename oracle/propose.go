package oracle

import (
	"slices"

	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// propose merges a configuration with the prior state. The configuration wins, except that a
// computed attribute which it leaves unset keeps its prior value. SDKv2 diffs against this value
// and not against the configuration, so every detail here can change the plan.
func (b *block) propose(prior, config scenario.Value) scenario.Value {
	if config.IsNull() {
		return config
	}
	fields := unknownFields(b, config).Entries()
	for name := range b.ty.AttributeTypes() {
		a, nested := b.attributes[name], b.nested(name)
		switch {
		case a.computed && fields[name].IsNull():
			// What only a user can have written is gone once it leaves the configuration.
			if !a.optional || nested == nil || !nested.holdsConfigured(prior.Get(name)) {
				fields[name] = prior.Get(name)
			}
		case nested != nil:
			fields[name] = nested.proposeObjects(prior.Get(name), fields[name])
		}
	}
	return scenario.Object(fields)
}

// holdsConfigured reports whether a nested attribute's value sets an attribute that is not computed.
func (b *block) holdsConfigured(v scenario.Value) bool {
	for _, object := range b.objects(v) {
		for name, a := range b.attributes {
			if part := object.Get(name); !part.IsNull() && (!a.computed || a.nested != nil && a.nested.holdsConfigured(part)) {
				return true
			}
		}
	}
	return false
}

// proposeObjects pairs the objects of a list by position, and those of a map by key. In a set, each
// takes the first prior object, not yet taken, that it could have produced.
func (b *block) proposeObjects(prior, config scenario.Value) scenario.Value {
	free := slices.Clone(prior.Elements())
	return b.rewrite(config, func(at scenario.Path, configured scenario.Value) scenario.Value {
		partner, exists := lookUp(prior, at)
		if b.holder == scenario.KindSet {
			if j := slices.IndexFunc(free, func(p scenario.Value) bool { return b.couldProduce(configured, p) }); j >= 0 {
				partner = free[j]
				free = slices.Delete(free, j, j+1)
			}
		} else if !exists {
			return configured
		}
		return b.propose(partner, configured)
	})
}

// couldProduce reports whether prior differs from config only in computed attributes that config
// leaves unset. As in Terraform, any nested set must be identical, computed or not, and config may
// have nested objects that prior lacks.
func (b *block) couldProduce(config, prior scenario.Value) bool {
	if prior.IsNull() || config.IsNull() {
		return prior.IsNull() || len(b.ty.AttributeTypes()) == 0
	}
	config = unknownFields(b, config)
	for name, ty := range b.ty.AttributeTypes() {
		configured, stored := config.Get(name), prior.Get(name)
		switch nested := b.nested(name); {
		case configured.Equal(stored):
		case ty.IsSetType(), nested == nil && (!b.attributes[name].computed || !configured.IsNull()):
			return false
		case nested != nil:
			for at, object := range nested.objects(stored) {
				if counterpart, exists := lookUp(configured, at); !exists || !nested.couldProduce(counterpart, object) {
					return false
				}
			}
		}
	}
	return true
}

// unknownFields spells an unknown block as one whose fields are all unknown.
func unknownFields(b *block, v scenario.Value) scenario.Value {
	if !v.IsUnknown() {
		return v
	}
	fields := map[string]scenario.Value{}
	for name := range b.ty.AttributeTypes() {
		fields[name] = v
	}
	return scenario.Object(fields)
}
