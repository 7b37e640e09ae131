package oracle

import (
	"slices"

	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// propose merges a configuration with the prior state. The configuration wins, except that a
// computed attribute which it leaves unset keeps its prior value. SDKv2 diffs against this value
// and not against the configuration, so every detail here can change the plan.
func (b *block) propose(prior, config scenario.Value) scenario.Value {
	if prior.IsNull() {
		return config
	}
	fields := config.Entries()
	for name, a := range b.attributes {
		if a.Computed && config.Get(name).IsNull() {
			fields[name] = prior.Get(name)
		}
	}
	for name, nested := range b.blocks {
		fields[name] = nested.proposeElements(prior.Get(name), config.Get(name))
	}
	return scenario.Object(fields)
}

// proposeElements pairs the blocks of a list by position. In a set, each takes the first prior
// block, not yet taken, that it could have produced.
func (b *block) proposeElements(prior, config scenario.Value) scenario.Value {
	if !config.IsSequence() {
		return config
	}
	free := slices.Clone(prior.Elements())
	proposed := make([]scenario.Value, config.Len())
	for i, configured := range config.Elements() {
		partner := prior.Index(i)
		if config.Kind() == scenario.KindSet {
			partner = scenario.Value{}
			if j := slices.IndexFunc(free, func(p scenario.Value) bool { return b.couldProduce(configured, p) }); j >= 0 {
				partner = free[j]
				free = slices.Delete(free, j, j+1)
			}
		}
		proposed[i] = b.propose(partner, configured)
	}
	return config.WithElements(proposed)
}

// couldProduce reports whether prior differs from config only in computed attributes that config
// leaves unset. As in Terraform, any nested set must be identical, computed or not, and a nested
// list of blocks may have grown.
func (b *block) couldProduce(config, prior scenario.Value) bool {
	for name, a := range b.attributes {
		filledIn := a.Computed && config.Get(name).IsNull() && !b.ty.AttributeType(name).IsSetType()
		if !filledIn && !config.Get(name).Equal(prior.Get(name)) {
			return false
		}
	}
	for name, nested := range b.blocks {
		configured, stored := config.Get(name), prior.Get(name)
		if nested.isSet {
			if !configured.Equal(stored) {
				return false
			}
			continue
		}
		for i, element := range stored.Elements() {
			counterpart, exists := lookUp(configured, scenario.Path{}.Index(i))
			if !exists || !nested.couldProduce(unknownFields(nested, counterpart), element) {
				return false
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
