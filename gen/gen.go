// Package gen generates schemas, configurations and whole cases.
//
// The generators are ordinary ones of [pgregory.net/rapid]. [Case] gives what bridgefuzz fuzz searches, and a [Search]
// narrows that to an SDK, to some [Features] or to real resources. [Schema], [Config] and [Edit] give the parts, for a
// case of your own making. The package props/propstest checks a case against the properties.
//
// Each generator is written once, against a source of small choices. So a Search also gives its cases from a seed and an
// index, for a run that can be repeated, and from bytes, for Go's own fuzzer.
//
// Schemas are ones that the SDK accepts. Values lean to the edges where diffs go wrong, and a later
// configuration is mostly an edit of the one before, since unrelated pairs seldom show much. Each
// case uses a random subset of the features, which reaches bugs that an even mix does not.
package gen

import (
	"pgregory.net/rapid"

	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// UsualPlans is how many plans a search adds to each case; see Search.Plans.
const UsualPlans = 8

// Case generates a schema and the steps of a resource's life, for either SDK and with any of the Features.
func Case() *rapid.Generator[*scenario.Case] { return Search{Plans: UsualPlans}.Cases() }

// Schema generates the schema of a resource.
func Schema(sdk scenario.SDK) *rapid.Generator[scenario.Schema] {
	return fromRapid(func(g *generator) scenario.Schema { return g.using(sdk).schema() })
}

// Config generates a valid configuration of the schema.
func Config(schema scenario.Schema) *rapid.Generator[scenario.Value] {
	return fromRapid(func(g *generator) scenario.Value { return g.config(schema) })
}

// Edit generates a valid configuration that is a few edits away from the given one.
func Edit(schema scenario.Schema, config scenario.Value) *rapid.Generator[scenario.Value] {
	return fromRapid(func(g *generator) scenario.Value { return g.editConfig(schema, config) })
}

// Mutation generates a variation of one of the cases, of which there must be at least one.
func Mutation(cases []*scenario.Case) *rapid.Generator[*scenario.Case] {
	return fromRapid(func(g *generator) *scenario.Case { return g.mutate(pick(g, cases...)) })
}

// MutateBytes returns the variation of base that the bytes choose, or base itself for no bytes.
func MutateBytes(base *scenario.Case, data []byte) *scenario.Case {
	if len(data) == 0 {
		return base
	}
	return newGenerator(newByteSource(data)).mutate(base)
}

func fromRapid[T any](generate func(*generator) T) *rapid.Generator[T] {
	return rapid.Custom(func(t *rapid.T) T { return generate(newGenerator(rapidSource{t})) })
}
