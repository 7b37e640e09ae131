package release_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/bridgefuzz/bridgefuzz/gen"
	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/internal/model/release"
	"github.com/bridgefuzz/bridgefuzz/internal/support/testflag"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

func decode(t *testing.T, schema, steps string) *scenario.Case {
	t.Helper()
	c, err := scenario.Decode(fmt.Appendf(nil, `{"version": 1, "schema": %s, "steps": [%s]}`, schema, steps))
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestTheReleaseAtAStepFollowsFromTheUpgradesBeforeIt(t *testing.T) {
	testflag.Repeatable(t)
	rapid.Check(t, func(t *rapid.T) {
		c := gen.Case().Draw(t, "case")
		version, releases := c.SchemaVersion, 1
		for i, step := range c.Steps {
			if step.Op == scenario.Upgrade {
				releases++
			}
			if step.Upgrader != nil {
				version++
			}
			if r := release.At(c, i); r.SchemaVersion != version || r.SDK != c.SDKAt(i) || r.Schema.String() != c.SchemaAt(i).String() {
				t.Fatalf("step %d has %+v", i, r)
			}
		}
		if got := len(release.All(c)); got != releases {
			t.Fatalf("got %d releases, want %d", got, releases)
		}
	})
}

func TestForTerraformLeavesTheCaseAndIgnoresOnlyWhatTerraformCan(t *testing.T) {
	testflag.Repeatable(t)
	rapid.Check(t, func(t *rapid.T) {
		c := gen.Case().Draw(t, "case")
		before := c.Encode()
		if err := release.ForTerraform(c).Validate(); err != nil || !bytes.Equal(before, c.Encode()) {
			t.Fatalf("got %v for\n%s", err, before)
		}
	})
}

func TestAPulumiPathStandsForTerraforms(t *testing.T) {
	const ports = `"optional": true, "block": {"to_port": {"type": "int", "optional": true}}`
	const schema = `{"rule": {"type": "list", ` + ports + `}, "one": {"type": "list", "max_items": 1, ` + ports + `},
		"member": {"type": "set", ` + ports + `}, "tags": {"type": "map", "optional": true}}`
	for path, want := range map[string]string{
		"rules[*].toPort": "[rule[0].to_port rule[1].to_port] []", "one.toPort": "[one[0].to_port] []", "tags.*": `[tags["a"]] []`,
		"members": "[member] []", "members[0]": "[] [members[0]]", "nothing": "[] [nothing]",
	} {
		c := decode(t, schema, `{"op": "plan", "config": {"rule": [{}, {}], "tags": {"a": "1"}}, "pulumi_ignore_changes": ["`+path+`"]}`)
		step := release.ForTerraform(c).Steps[0]
		if got := fmt.Sprint(step.IgnoreChanges, step.PulumiIgnoreChanges); got != want {
			t.Errorf("%s: got %s, want %s", path, got, want)
		}
	}
}

func TestAMinorReleaseKeepsItsFlattening(t *testing.T) {
	const list = `{"rule": {"type": "list", "optional": true, "elem": {"type": "int"}%s}}`
	for minor, want := range map[bool]string{true: "rule", false: "rules"} {
		c := decode(t, fmt.Sprintf(list, `, "max_items": 1`), fmt.Sprintf(`{"op": "upgrade", "minor": %t, "schema": `+list+`}`, minor, ""))
		if f := release.ShapeAt(c, 0).Fields[0]; f.PulumiName != want || f.Flat != minor || edit.Room(c.Steps[0].Schema["rule"]) != 0 {
			t.Errorf("minor is %t, and the field is %+v", minor, f)
		}
	}
}

func TestUpgradersRunFromTheStatesOwnVersion(t *testing.T) {
	schema := func(field string) string {
		return `{"rule": {"type": "list", "optional": true, "block": {` + field + `}}}`
	}
	c := decode(t, schema(`"age": {"type": "string", "optional": true}`),
		`{"op": "upgrade", "schema": `+schema(`"age": {"type": "int", "optional": true}`)+`, "upgrader": {"rule.age": "parse"}},
		 {"op": "upgrade", "schema": `+schema(`"days": {"type": "int", "optional": true}`)+`, "upgrader": {"rule.days": {"from": "age"}}}`)
	for _, tc := range []struct {
		version     int
		state, want string
	}{
		{0, `{"rule": [{"age": "1"}, {"age": "2"}]}`, `{"rule": [{"days": 1}, {"days": 2}]}`},
		{1, `{"rule": [{"age": "1"}]}`, `{"rule": [{"days": "1"}]}`},
		{2, `{"rule": [{"age": 1}]}`, `{"rule": [{"age": 1}]}`},
		{0, `{"rule": [{"age": "old"}]}`, "upgrading rule.age: the stored string is no int"},
	} {
		state, _ := scenario.ParseJSON([]byte(tc.state))
		if got, err := release.At(c, 1).Upgraded(tc.version, state, nil); !strings.Contains(fmt.Sprint(got, err), tc.want) {
			t.Errorf("%s of version %d became %s, %v; want %s", tc.state, tc.version, got, err, tc.want)
		}
	}
}
