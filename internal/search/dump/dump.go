// Package dump reads real resources from the output of `tofu providers schema -json`.
package dump

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"slices"

	tfjson "github.com/hashicorp/terraform-json"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/bridgefuzz/bridgefuzz/gen"
	"github.com/bridgefuzz/bridgefuzz/internal/support/guard"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// Skipped names a resource that no case can express, and says why.
type Skipped struct{ Resource, Cause string }

// Load returns the resources in a file that match one of the patterns, if there are any, and are
// written with one of the SDKs. They are in order of their providers, then their names.
func Load(file string, patterns []string, sdks []scenario.SDK) (resources []gen.Resource, skipped []Skipped, err error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, nil, err
	}
	all, err := decode(data)
	if err != nil {
		return nil, nil, fmt.Errorf("%s is not the output of `providers schema -json`: %w", file, err)
	}
	chosen, err := matching(all, patterns)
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

type declared struct {
	name  string
	block *tfjson.SchemaBlock
}

func decode(data []byte) (all []declared, err error) {
	if data, _, err = transform.Bytes(unicode.BOMOverride(encoding.Nop.NewDecoder()), data); err != nil {
		return nil, err
	}
	var dump tfjson.ProviderSchemas
	// cty panics on some malformed types.
	if err := guard.Recover(func() error { return json.Unmarshal(data, &dump) }); err != nil {
		return nil, err
	}
	for _, address := range slices.Sorted(maps.Keys(dump.Schemas)) {
		schemas := cmp.Or(dump.Schemas[address], &tfjson.ProviderSchema{}).ResourceSchemas
		for _, name := range slices.Sorted(maps.Keys(schemas)) {
			all = append(all, declared{name, cmp.Or(schemas[name], &tfjson.Schema{}).Block})
		}
	}
	if len(all) == 0 {
		return nil, errors.New("it has no resource under provider_schemas")
	}
	return all, nil
}

// matching demands a match of every pattern, so that a mistyped one cannot hide behind the others.
func matching(all []declared, patterns []string) ([]declared, error) {
	if len(patterns) == 0 {
		return all, nil
	}
	names := map[string]bool{}
	for _, pattern := range patterns {
		found := false
		for _, r := range all {
			matches, err := path.Match(pattern, r.name)
			if err != nil {
				return nil, fmt.Errorf("%w %q", err, pattern)
			}
			if matches {
				found, names[r.name] = true, true
			}
		}
		if !found {
			return nil, fmt.Errorf("no resource matches %q; their names are like %s", pattern, all[0].name)
		}
	}
	return slices.DeleteFunc(all, func(r declared) bool { return !names[r.name] }), nil
}
