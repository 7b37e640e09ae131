package upgrades

import (
	"context"
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/bridgefuzz/bridgefuzz/gen"
	"github.com/bridgefuzz/bridgefuzz/internal/providers/draw"
	"github.com/bridgefuzz/bridgefuzz/internal/run/binary"
	"github.com/bridgefuzz/bridgefuzz/internal/support/testflag"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// labelled is the code of a resource that does something once a program has a label.
type labelled func() error

func (labelled) Validate(scenario.Value) error { return nil }

func (then labelled) PlanCreate(config scenario.Value) error {
	if config.Has("label") {
		return then()
	}
	return nil
}

// The program with no label settles first, and must not speak for the rest.
func TestAResourceIsUnchangedOnlyIfEveryProgramWasJudged(t *testing.T) {
	for want, then := range map[string]func(interrupt func()) error{
		"":                     func(func()) error { return nil },
		binary.ErrLost.Error(): func(func()) error { return binary.ErrLost },
		"interrupted":          func(interrupt func()) error { interrupt(); return nil },
	} {
		ctx, interrupt := context.WithCancel(t.Context())
		r := &Release{Resources: []string{"a_b"}, hasCode: true, subject: func(name string) (*draw.Subject, error) {
			schema := scenario.Schema{"label": {Type: scenario.TypeString, Optional: true}}
			code := labelled(func() error { return then(interrupt) })
			return &draw.Subject{Resource: gen.Resource{Name: name, Schema: schema}, Code: code}, nil
		}}
		if o := (Check{Old: r, New: r}).Resource(ctx, "a_b"); o.Skipped != want || o.Changes != nil {
			t.Errorf("got %+v, want it skipped for %q", o, want)
		}
		interrupt()
	}
}

// between judges a simulated resource, whose defaults and force_new its schemas hold.
func between(ctx context.Context, sdk scenario.SDK, old, next scenario.Schema) Outcome {
	release := func(schema scenario.Schema) *Release {
		return &Release{Resources: []string{"a_b"}, subject: func(name string) (*draw.Subject, error) {
			return &draw.Subject{Resource: gen.Resource{Name: name, SDK: sdk, Schema: schema}}, nil
		}}
	}
	return Check{Old: release(old), New: release(next), Seed: 1, Programs: 2}.Resource(ctx, "a_b")
}

func describe(o Outcome) (lines []string) {
	for _, c := range o.Changes {
		lines = append(lines, fmt.Sprintf("%s, %s, %s: %s [%s]", c.Terraform, c.Pulumi, c.Refresh, c.Why, c.Values))
	}
	return lines
}

func TestEachCauseIsNamedAsPulumiDoesWithWhatARefreshDoes(t *testing.T) {
	const text, lacks = `"type": "string", "optional": true`, "the state lacks %s, and the new release plans a value [%s]"
	rule := func(kind, more string) string {
		return `"firewall_rule": {"type": "` + kind + `", "optional": true, "block": {"host": {"type": "string", "required": true}` + more + `}}`
	}
	for name, tc := range map[string]struct {
		old, next string
		want      []string
	}{
		"a new field with no default": {`"a": {` + text + `}`, `"a": {` + text + `}, "b": {` + text + `}`, nil},
		"a new default": {`"a": {` + text + `}`, `"a": {` + text + `}, "deletion_policy": {` + text + `, "default": "DELETE"}`,
			[]string{"update, update, clears-if-read: " + fmt.Sprintf(lacks, "deletionPolicy", `null => "DELETE"`)}},
		"a changed default": {`"disk_type": {` + text + `, "default": "hdd"}`, `"disk_type": {` + text + `, "default": "ssd"}`,
			[]string{`update, no-op, stays: the new release changes diskType ["hdd" => "ssd"]`}}, // the bridge keeps an old default
		"a secret default": {`"a": {` + text + `}`, `"a": {` + text + `}, "key": {` + text + `, "sensitive": true, "default": "x"}`,
			[]string{"update, update, clears-if-read: " + fmt.Sprintf(lacks, "key", "")}},
		"a default in a set": {rule("set", ""), rule("set", `, "ip_protocol": {`+text+`, "default": "tcp"}`),
			[]string{"update, update, clears-if-read: " + fmt.Sprintf(lacks, "firewallRules[*].ipProtocol", `null => "tcp"`)}},
		"a replacement, and not what follows from it": {`"url": {"type": "string", "computed": true}`,
			`"url": {"type": "string", "computed": true}, "tier": {` + text + `, "force_new": true, "default": "basic"}`,
			[]string{"replace, replace, clears-if-read: " + fmt.Sprintf(lacks, "tier", `null => "basic"`)}},
		"not the zeros that SDKv2 plans beside a change": {rule("list", ""),
			rule("list", `, "note": {`+text+`}`) + `, "tier": {` + text + `, "default": "basic"}`,
			[]string{"update, update, clears-if-read: " + fmt.Sprintf(lacks, "tier", `null => "basic"`)}},
		"two causes, the worst first": {`"old_name": {` + text + `}`, `"tier": {` + text + `, "default": "basic"}`, []string{
			"error, error, stays: the new release does not take oldName as it is written []",
			"update, update, clears-if-read: " + fmt.Sprintf(lacks, "tier", `null => "basic"`),
		}},
		"a list that is no longer flattened": {`"rule": {"type": "list", "optional": true, "max_items": 1, "block": {"a": {` + text + `}}}`,
			`"rule": {"type": "list", "optional": true, "block": {"a": {` + text + `}}}`,
			[]string{"no-op, error, stays: a Pulumi program must write rule in another way []"}},
	} {
		const format = `{"version": 1, "schema": {%s}, "steps": [{"op": "upgrade", "schema": {%s}}]}`
		c, err := scenario.Decode(fmt.Appendf(nil, format, tc.old, tc.next))
		if err != nil {
			t.Fatal(name, err)
		}
		if o := between(t.Context(), scenario.SDKv2, c.Schema, c.Steps[0].Schema); !slices.Equal(describe(o), tc.want) || o.Skipped != "" {
			t.Errorf("%s: got %q %s, want %q", name, describe(o), o.Skipped, tc.want)
		}
	}
}

func TestAZeroThatGoesFromOneBlockOfSeveralMayOnlyFollowAChange(t *testing.T) {
	a, zero := scenario.String("a"), scenario.String("")
	for want, before := range map[bool][]scenario.Value{true: {a, zero}, false: {a, scenario.String("b")}} {
		if f := (changedField{[]string{"rule", "title"}, before, []scenario.Value{a}}); f.mayFollow(scenario.SDKv2) != want {
			t.Errorf("from %s, want %t", before, want)
		}
	}
}

func TestAnyResourceMeetsJustTheChangeThatWasPlanted(t *testing.T) {
	testflag.Long(t) // rapid would draw too few
	testflag.Repeatable(t)
	testflag.Default(t, "rapid.checks", "12")
	judged := 0
	rapid.Check(t, func(t *rapid.T) {
		c := &scenario.Case{Schema: gen.Schema(scenario.SDKv2).Draw(t, "schema")}
		if plain := draw.Plain(c, true); plain != nil {
			c = plain
		}
		same := between(t.Context(), scenario.SDKv2, c.Schema, c.Schema)
		if same.Changes != nil {
			t.Fatalf("a release against itself gives %q", describe(same))
		} else if same.Skipped != "" {
			return
		}
		judged++
		next := c.Schema.Clone()
		next["planted_field"] = &scenario.Field{Type: scenario.TypeString, Optional: true, Default: scenario.String("x")}
		o := between(t.Context(), scenario.SDKv2, c.Schema, next)
		// Beside any change, SDKv2 may well garble a set of blocks.
		top := slices.DeleteFunc(slices.Clone(o.Changes), func(c Change) bool { return c.field.at.Field(next).IsBlock() || len(c.field.at) > 1 })
		if len(top) != 1 || top[0].Why != "the state lacks plantedField, and the new release plans a value" || top[0].Refresh != ClearsIfRead {
			t.Fatalf("got %q", describe(o))
		}
	})
	if judged < 6 {
		t.Errorf("only %d resources were judged", judged)
	}
}
