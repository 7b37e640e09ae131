// Package gen generates schemas, configurations and whole cases.
//
// Every generator is written once, against a source of small choices, and offered three ways: as a
// rapid generator for use in any test, from a seed and an index for a repeatable search, and from
// bytes for Go's native fuzzer.
//
// Schemas are ones that the SDK accepts. Values lean to the edges where diffs go wrong, and a later
// configuration is mostly an edit of the one before, since unrelated pairs seldom show much. Each
// case uses a random subset of the features, which reaches bugs that an even mix does not.
package gen

import (
	"pgregory.net/rapid"

	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// Schema generates the schema of an SDKv2 resource.
func Schema() *rapid.Generator[scenario.Schema] { return fromRapid((*generator).schema) }

// Config generates a valid configuration of the schema.
func Config(schema scenario.Schema) *rapid.Generator[scenario.Value] {
	return fromRapid(func(g *generator) scenario.Value { return g.config(schema) })
}

// Edit generates a valid configuration that is a few edits away from the given one.
func Edit(schema scenario.Schema, config scenario.Value) *rapid.Generator[scenario.Value] {
	return fromRapid(func(g *generator) scenario.Value { return g.editConfig(schema, config) })
}

// Case generates an SDKv2 schema and the steps of a resource's life.
func Case() *rapid.Generator[*scenario.Case] { return fromRapid((*generator).newCase) }

// Mutation generates a variation of one of the cases, of which there must be at least one.
func Mutation(cases []*scenario.Case) *rapid.Generator[*scenario.Case] {
	return fromRapid(func(g *generator) *scenario.Case { return g.mutate(pick(g, cases...)) })
}

// FromSeed is Search.FromSeed for SDKv2, and adds none of the Features.
func FromSeed(seed uint64, index int, corpus []*scenario.Case) *scenario.Case {
	return Search{SDKs: []scenario.SDK{scenario.SDKv2}, Corpus: corpus, Features: []string{}}.FromSeed(seed, index)
}

// FromBytes returns the SDKv2 case that the bytes choose, one byte to a choice. Any bytes give a case.
func FromBytes(data []byte) *scenario.Case { return newGenerator(newByteSource(data)).newCase() }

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
