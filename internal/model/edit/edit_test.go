package edit_test

import (
	"bytes"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/bridgefuzz/bridgefuzz/gen"
	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/internal/model/release"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/internal/support/testflag"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

func forAnyCase(t *testing.T, check func(*rapid.T, *scenario.Case)) {
	t.Helper()
	testflag.Repeatable(t)
	rapid.Check(t, func(t *rapid.T) { check(t, gen.Case().Draw(t, "case")) })
}

func TestRefitLeavesNoValueOfAFieldThatHasGone(t *testing.T) {
	forAnyCase(t, func(t *rapid.T, c *scenario.Case) {
		gone := rapid.SampledFrom(edit.Addresses(c.Schema)).Draw(t, "field")
		for _, schema := range edit.Schemas(c) {
			delete(gone.Parent().Block(schema), gone.Name())
		}
		edit.Refit(c)
		for i, step := range c.Steps {
			if lost := values.Misfits(c.SchemaAt(i).Object(), edit.Data(step)); lost != nil {
				t.Fatalf("step %d still has %s", i, lost)
			}
			if slices.ContainsFunc(step.IgnoreChanges, func(path scenario.Path) bool { return slices.Equal(edit.AddressAt(path), gone) }) {
				t.Fatalf("step %d still ignores it", i)
			}
		}
		once := c.Encode()
		if edit.Refit(c); !bytes.Equal(once, c.Encode()) {
			t.Fatalf("a second Refit changed\n%s\nto\n%s", once, c.Encode())
		}
	})
}

func TestInObjectsAndObjectsAtMeetTheObjectsThatAWalkDoes(t *testing.T) {
	testflag.Repeatable(t)
	rapid.Check(t, func(t *rapid.T) {
		schema := gen.Schema(rapid.SampledFrom([]scenario.SDK{scenario.SDKv2, scenario.Framework}).Draw(t, "sdk")).Draw(t, "schema")
		config, block := gen.Config(schema).Draw(t, "config"), rapid.SampledFrom(edit.Addresses(schema)).Draw(t, "field").Parent()
		var walked []scenario.Value
		values.Walk(schema.Object(), config, func(path scenario.Path, _ *scenario.Field, v scenario.Value) {
			if v.Kind() == scenario.KindObject && slices.Equal(edit.AddressAt(path), block) {
				walked = append(walked, v)
			}
		})
		if got := edit.ObjectsAt(config, block); !slices.EqualFunc(got, walked, scenario.Value.Equal) {
			t.Fatalf("got %s, want %s", got, walked)
		}
		marked := edit.InObjects(config, block, func(v scenario.Value) scenario.Value { return v.With("mark", scenario.Bool(true)) })
		if slices.ContainsFunc(edit.ObjectsAt(marked, block), func(v scenario.Value) bool { return !v.Has("mark") }) {
			t.Fatalf("an object was passed over: %s", marked)
		}
		if back := edit.InObjects(marked, block, func(v scenario.Value) scenario.Value { return v.Without("mark") }); !back.Equal(config) {
			t.Fatalf("%s became %s", config, back)
		}
	})
}

func TestEachValueReachesEveryStep(t *testing.T) {
	forAnyCase(t, func(t *rapid.T, c *scenario.Case) {
		isText := func(v scenario.Value) bool { return v.Kind() == scenario.KindString && v.Text() != "swapped" }
		swap := func(_ string, _ *scenario.Field, whole scenario.Value) scenario.Value {
			return whole.Transform(func(v scenario.Value) scenario.Value {
				if isText(v) {
					return scenario.String("swapped")
				}
				return v
			})
		}
		edit.EachValue(c, swap)
		edit.EachSettingValue(c, swap)
		for i, step := range c.Steps {
			left := []scenario.Value{step.Config, step.Values, step.Provider, scenario.Map(step.Remote), scenario.Map(step.Import)}
			for _, f := range edit.Fields(c.SchemaAt(i)) {
				left = append(left, f.Default, f.Fill)
			}
			if scenario.List(left...).Contains(isText) {
				t.Fatalf("step %d keeps a text: %s", i, left)
			}
		}
	})
}

func TestOnlyKeepsEachPlansSettings(t *testing.T) {
	forAnyCase(t, func(t *rapid.T, c *scenario.Case) {
		for i := range c.Steps {
			if c.Steps[i].Op.Plans() && rapid.Bool().Draw(t, "configures") {
				c.Steps[i].Provider = scenario.Object(map[string]scenario.Value{"step": scenario.Int(int64(i))})
			}
		}
		kept, j := rapid.SliceOfN(rapid.Bool(), len(c.Steps), len(c.Steps)).Draw(t, "kept"), 0
		short := edit.Only(c, func(step int) bool { return kept[step] })
		for i, step := range c.Steps {
			if !kept[i] {
				continue
			}
			if got, want := release.At(short, j).Config, release.At(c, i).Config; step.Op.Plans() && !got.Equal(want) {
				t.Fatalf("step %d has the settings %s, want %s", i, got, want)
			}
			j++
		}
		if j != len(short.Steps) {
			t.Fatalf("got %d steps, want %d", len(short.Steps), j)
		}
	})
}

func TestClampCutsAListToWhatBothToolsAllow(t *testing.T) {
	three := scenario.List(scenario.Int(1), scenario.Int(2), scenario.Int(3))
	for want, f := range map[string]*scenario.Field{
		"[1, 2, 3]": {}, "[1, 2]": {MaxItems: 2}, "[1]": {MaxItems: 2, Pulumi: scenario.Overrides{MaxItemsOne: new(true)}},
	} {
		f.Type, f.Elem = scenario.TypeList, &scenario.Field{Type: scenario.TypeInt}
		if got := edit.Clamp(f, three).String(); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
