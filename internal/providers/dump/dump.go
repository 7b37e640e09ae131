// Package dump reads real resources from the output of `tofu providers schema -json`.
package dump

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	tfjson "github.com/hashicorp/terraform-json"
	"github.com/zclconf/go-cty/cty"

	"github.com/bridgefuzz/bridgefuzz/gen"
	"github.com/bridgefuzz/bridgefuzz/internal/model/declared"
	"github.com/bridgefuzz/bridgefuzz/internal/run/provider"
	"github.com/bridgefuzz/bridgefuzz/internal/support/guard"
	"github.com/bridgefuzz/bridgefuzz/internal/support/textfile"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

const mostBytes = 1 << 30

// Skipped names a resource that no case can express, and says why.
type Skipped struct {
	Resource string `json:"resource"`
	Cause    string `json:"cause"`
}

// Load returns the resources in the files that match one of the patterns, if there are any, and are
// written with one of the SDKs. They are in order of their files, providers and their names.
func Load(files, patterns []string, sdks []scenario.SDK) (resources []gen.Resource, skipped []Skipped, err error) {
	var all []entry
	for _, file := range files {
		data, err := textfile.Read(file, mostBytes)
		if err != nil {
			return nil, nil, err
		}
		more, err := decode(data)
		if err != nil {
			return nil, nil, fmt.Errorf("%s is not the output of `providers schema -json`: %w", file, err)
		}
		all = append(all, more...)
	}
	file := strings.Join(files, ", ")
	chosen, err := Matching(all, func(e entry) string { return e.name }, patterns)
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", file, err)
	}
	for _, r := range chosen {
		sdk, schema, err := convert(r.block)
		switch {
		case err != nil:
			skipped = append(skipped, Skipped{r.name, err.Error()})
		case slices.Contains(sdks, sdk):
			resources = append(resources, gen.Resource{Name: r.name, SDK: sdk, Schema: schema})
		}
	}
	if len(resources)+len(skipped) == 0 {
		return nil, nil, fmt.Errorf("%s: none of the chosen resources is written with the SDK %s", file, sdks[0])
	}
	return resources, skipped, nil
}

type entry struct {
	name  string
	block *tfjson.SchemaBlock
}

func decode(data []byte) (all []entry, err error) {
	// The type's own UnmarshalJSON would lose the place of an error.
	type plain tfjson.ProviderSchemas
	var dump plain
	readType := json.UnmarshalFunc(func(text []byte, ty *cty.Type) error {
		return guard.Recover(func() error { return ty.UnmarshalJSON(text) }) // cty panics on some malformed types
	})
	if err := json.Unmarshal(data, &dump, json.WithUnmarshalers(readType)); err != nil {
		return nil, located(data, err)
	}
	if err := (*tfjson.ProviderSchemas)(&dump).Validate(); err != nil {
		return nil, err
	}
	for _, address := range slices.Sorted(maps.Keys(dump.Schemas)) {
		schemas := cmp.Or(dump.Schemas[address], &tfjson.ProviderSchema{}).ResourceSchemas
		for _, name := range slices.Sorted(maps.Keys(schemas)) {
			all = append(all, entry{name, cmp.Or(schemas[name], &tfjson.Schema{}).Block})
		}
	}
	if len(all) == 0 {
		return nil, errors.New("it has no resource under provider_schemas")
	}
	return all, nil
}

// located gives an error of the JSON library's its line and column, in place of the Go types that it names.
func located(data []byte, err error) error {
	var offset int64
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		offset, err = syntax.ByteOffset, syntax.Err
	} else if meaning, ok := errors.AsType[*json.SemanticError](err); ok {
		cause := cmp.Or(meaning.Err, errors.New("wrong type"))
		offset, err = meaning.ByteOffset, fmt.Errorf("%s: %w", cmp.Or(meaning.JSONPointer, "the whole file"), cause)
	}
	before := data[:min(int(offset), len(data))]
	return fmt.Errorf("line %d, column %d: %w", bytes.Count(before, []byte("\n"))+1, len(before)-bytes.LastIndexByte(before, '\n'), err)
}

// convert returns a resource's whole schema. An error means that no case can express it.
func convert(block *tfjson.SchemaBlock) (scenario.SDK, scenario.Schema, error) {
	schema, err := declared.Fields(block)
	if err != nil {
		return 0, nil, err
	}
	sdk := declared.InferSDK(block, schema)
	if schema, err = declared.Resource(sdk, schema); err != nil {
		return 0, nil, err
	}
	c := scenario.Case{SDK: sdk, Schema: schema, Steps: []scenario.Step{{Op: scenario.Refresh}}}
	if err := c.Validate(); err != nil {
		return 0, nil, err
	}
	// An old SDK lacks only some fields, and the cases that have them are counted as they run.
	if err := provider.Validate("$.schema", sdk, schema); err != nil && !errors.Is(err, provider.ErrUnsupported) {
		return 0, nil, err
	}
	return sdk, schema, nil
}

// Matching returns the resources that the patterns choose, or all if there are none. It demands a match of every
// pattern, so that a mistyped one cannot hide behind the others.
func Matching[T any](all []T, nameOf func(T) string, patterns []string) ([]T, error) {
	if len(patterns) == 0 {
		return all, nil
	}
	names := map[string]bool{}
	for _, pattern := range patterns {
		found := false
		for _, r := range all {
			matches, err := path.Match(pattern, nameOf(r))
			if err != nil {
				return nil, fmt.Errorf("%w %q", err, pattern)
			}
			if matches {
				found, names[nameOf(r)] = true, true
			}
		}
		if !found {
			return nil, fmt.Errorf("no resource matches %q; their names are like %s", pattern, nameOf(all[0]))
		}
	}
	return slices.DeleteFunc(slices.Clone(all), func(r T) bool { return !names[nameOf(r)] }), nil
}
