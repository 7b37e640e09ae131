package spelling_test

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/bridgefuzz/bridgefuzz/gen"
	"github.com/bridgefuzz/bridgefuzz/internal/model/spelling"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/internal/support/testflag"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

func TestNames(t *testing.T) {
	text := &scenario.Field{Type: scenario.TypeString}
	list := scenario.Field{Type: scenario.TypeList, Elem: text}
	single, unflattened, renamed := list, list, list
	single.MaxItems = 1
	unflattened.MaxItems, unflattened.Pulumi.MaxItemsOne = 1, new(false)
	renamed.Pulumi.Name = "other"
	shape := spelling.Of(scenario.SDKv2, scenario.Schema{
		"ip_v4_range": &list, "policy": &list, "rule": &list, "rules": text, "tag": &list, "tags": &renamed,
		"disk": &single, "zone": &unflattened, "_a__b_": text,
	})
	for name, want := range map[string]string{
		"ip_v4_range": "ipV4Ranges", "policy": "policies", "rule": "rule", "rules": "rules", "tag": "tags", "tags": "other",
		"disk": "disk", "zone": "zones", "_a__b_": "_aB_",
	} {
		if got := shape.Step(scenario.PathStep{Name: name}).PulumiName; got != want {
			t.Errorf("%s is %s, want %s", name, got, want)
		}
	}
	if err := shape.Collision(); err != nil {
		t.Error(err)
	}
	err := spelling.Of(scenario.SDKv2, scenario.Schema{"a1": text, "a_1": text}).Collision()
	if err == nil || !strings.Contains(err.Error(), `both "a1"`) {
		t.Errorf("got %v", err)
	}
}

func TestValuesAndPathsTranslateAlike(t *testing.T) {
	testflag.Repeatable(t)
	rapid.Check(t, func(t *rapid.T) {
		schema := gen.Schema(scenario.SDKv2).Draw(t, "schema")
		shape := spelling.Of(scenario.SDKv2, schema)
		config := values.Rewrite(shape.Field, gen.Config(schema).Draw(t, "config"), func(f *scenario.Field, v scenario.Value) scenario.Value {
			if spelling.IsFlat(f) && v.Len() == 0 {
				return scenario.Value{} // the one value that has no spelling
			}
			return v
		})
		program := shape.ToPulumi(config)
		if back := shape.ToTerraform(program); !back.Equal(config) {
			t.Fatalf("%s came back as %s", config, back)
		}
		values.Walk(shape.Field, config, func(path scenario.Path, f *scenario.Field, v scenario.Value) {
			if spelled, ok := shape.PathToPulumi(path); f.IsScalar() && (!ok || !program.At(spelled).Equal(v)) {
				t.Fatalf("%s is %s in %s, which does not hold %s", path, spelled, program, v)
			}
		})
	})
}
