package dump_test

import (
	"cmp"
	"fmt"
	"os"
	"testing"

	"github.com/bridgefuzz/bridgefuzz/gen"
	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/internal/run/play"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// TestResourcesYieldValidSlices measures a real dump too, if the environment names one.
func TestResourcesYieldValidSlices(t *testing.T) {
	const fewestCases, leastShare = 150, 0.98
	file := os.Getenv(dumpVariable)
	resources, skipped := load(t, cmp.Or(file, shop))
	search, byName := gen.Search{Resources: resources}, map[string]gen.Resource{}
	for _, r := range resources {
		byName[r.Name] = r
	}
	cases, valid, seen := max(len(resources), fewestCases), 0, map[string]bool{}
	for index := range cases {
		c := search.FromSeed(1, index)
		seen[c.Resource] = true
		if err := unreal(c, byName[c.Resource]); err != nil {
			t.Errorf("case %d, of %s: %v", index, c.Resource, err)
		}
		if err := rejection(t, c); err != nil {
			t.Logf("case %d, of %s: %.300v", index, c.Resource, err)
		} else {
			valid++
		}
	}
	t.Logf("%d resources, %d skipped; %d of %d cases are valid", len(resources), len(skipped), valid, cases)
	if file != "" {
		cases += len(skipped)
	}
	if float64(valid) < leastShare*float64(cases) || len(seen) < len(byName) {
		t.Errorf("%d of %d are valid, from %d of %d resources", valid, cases, len(seen), len(byName))
	}
}

// rejection returns the first thing that keeps Terraform from running a case as it is written to a file.
func rejection(t *testing.T, c *scenario.Case) error {
	c, err := scenario.Decode(c.Encode())
	if err != nil {
		return err
	}
	steps, err := play.Tools{}.TerraformOnly(t.Context(), c)
	for i, step := range steps {
		if step.Failed() {
			return fmt.Errorf("step %d: %s", i, step.Error)
		}
	}
	return err
}

// unreal returns the first thing that a case's note calls real, and that is not.
func unreal(c *scenario.Case, r gen.Resource) error {
	for _, at := range edit.Addresses(edit.Schemas(c)...) {
		got, want := at.Field(c.Schema), at.Field(r.Schema)
		if got == nil || want == nil {
			return fmt.Errorf("%v is no field of the resource", at)
		}
		inType := len(at) > 1 && at.Parent().Field(r.Schema).AttrMode
		if a, b := declaration(r.SDK, got, inType), declaration(r.SDK, want, inType); a != b {
			return fmt.Errorf("%v is %s, and really %s", at, a, b)
		}
	}
	return nil
}

func declaration(sdk scenario.SDK, f *scenario.Field, inType bool) string {
	switch shape := fmt.Sprint(f.Kind(), f.Nested, f.AttrMode); {
	case inType:
		return shape
	case f.IsBlock() && sdk == scenario.SDKv2:
		return fmt.Sprintln(shape, f.Required, f.MinItems, f.MaxItems)
	default:
		return fmt.Sprintln(shape, f.Required, f.Optional, f.Computed, f.Sensitive, f.WriteOnly)
	}
}

func TestWhatADumpLacksIsVaried(t *testing.T) {
	resources, _ := load(t, shop)
	seen := map[string]bool{}
	for index := range 500 {
		schema := gen.Search{Resources: resources}.FromSeed(1, index).Schema
		for _, at := range edit.Addresses(schema) {
			f := at.Field(schema)
			for name, has := range map[string]bool{
				"force_new": f.ForceNew, "default": !f.Default.IsNull(), "int": f.Type == scenario.TypeInt, "float": f.Type == scenario.TypeFloat,
				"suppress": f.Suppress != "", "mirror": f.IsMirror(), "use_state": f.UseState != scenario.UseStateNever,
			} {
				seen[name] = seen[name] || has
			}
		}
	}
	for name, found := range seen {
		if !found {
			t.Errorf("no case has %s", name)
		}
	}
}

func TestASliceOfAHugeResourceIsSmall(t *testing.T) {
	const mostFields = 20
	resources, _ := load(t, write(t, synthetic(t, 1, 4)))
	for index := range 100 {
		if n := len(edit.Addresses(gen.Search{Resources: resources}.FromSeed(1, index).Schema)); n > mostFields {
			t.Errorf("case %d has %d fields", index, n)
		}
	}
}
