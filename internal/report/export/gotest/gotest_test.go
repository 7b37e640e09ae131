package gotest

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"strings"
	"testing"

	"github.com/bridgefuzz/bridgefuzz/corpus"
	"github.com/bridgefuzz/bridgefuzz/gen"
	"github.com/bridgefuzz/bridgefuzz/internal/check"
	"github.com/bridgefuzz/bridgefuzz/props"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

func checked(t *testing.T, c *scenario.Case) *props.Result {
	t.Helper()
	result, err := check.Checker{}.Check(t.Context(), c)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func decode(t *testing.T, schema, steps string) *scenario.Case {
	t.Helper()
	return decodeWith(t, "", schema, steps)
}

func decodeWith(t *testing.T, settings, schema, steps string) *scenario.Case {
	t.Helper()
	c, err := scenario.Decode([]byte(`{"version": 1, ` + settings + ` "schema": {` + schema + `}, "steps": [` + steps + `]}`))
	if err != nil {
		t.Fatal(err)
	}
	return c
}

// typeCheck finds what the compiler would without the bridge's packages: a name that is undefined,
// unused or declared twice, or that is both a package and a variable.
func typeCheck(t *testing.T, source []byte) {
	t.Helper()
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "", source, 0)
	if err != nil {
		t.Fatal(err)
	}
	config := types.Config{Error: func(err error) {
		if !strings.Contains(err.Error(), "could not import") {
			t.Errorf("%v in\n%s", err, source)
		}
	}}
	info := types.Info{Defs: map[*ast.Ident]types.Object{}}
	_, _ = config.Check("tests", fset, []*ast.File{file}, &info) // Error gets them all
	for name, object := range info.Defs {
		_, isVariable := object.(*types.Var)
		if isVariable && object.Parent() != nil && slices.ContainsFunc(file.Imports, func(spec *ast.ImportSpec) bool {
			return importedName(string(source[spec.Pos()-1:spec.End()-1])) == name.Name
		}) {
			t.Errorf("the variable %s hides a package in\n%s", name, source)
		}
	}
}

func TestNearlyEveryCaseGetsAWellFormedTest(t *testing.T) {
	known, err := corpus.Load()
	if err != nil {
		t.Fatal(err)
	}
	cases := known.Cases()
	for i := range 40 {
		cases = append(cases, gen.Search{SDKs: []scenario.SDK{scenario.SDKv2}}.FromSeed(1, i))
	}
	for i := range 20 {
		cases = append(cases, frameworkCases.FromSeed(1, i))
	}
	for i, feature := range gen.Features() {
		cases = append(cases, gen.Search{Features: []string{feature}}.FromSeed(1, i))
	}
	refused := 0
	for _, c := range cases {
		t.Run("", func(t *testing.T) {
			test, err := Write(t.Context(), "case", c, checked(t, c))
			switch {
			case errors.Is(err, ErrInexpressible):
				refused++
				t.Log(err)
			case err != nil:
				t.Fatalf("%v for\n%s", err, c.Encode())
			default:
				typeCheck(t, test.Source)
			}
		})
	}
	if refused > len(cases)/10 {
		t.Errorf("%d of %d cases got no test", refused, len(cases))
	}
}

const (
	nameField = `"name": {"type": "string", "optional": true}`
	rename    = `{"op": "apply", "config": {"name": "a"}}, {"op": "plan", "config": {"name": "b"}}`
)

func TestEachWayThroughTheBridgeGetsATest(t *testing.T) {
	const (
		settings   = `"provider": {"region": {"type": "string", "optional": true}},`
		mirror     = nameField + `, "region": {"type": "string", "computed": true, "mirror": ["name", "provider.region"]}`
		configured = `{"op": "apply", "config": {}, "provider": {"region": "a"}}, {"op": "plan", "config": {"name": "b"}, "provider": {}}`
		move       = `{"op": "apply", "config": {}}, {"op": "upgrade", "sdk": "framework", "schema": {` + nameField + `}}, {"op": "plan", "config": {"name": "b"}}`
	)
	for want, c := range map[string]*scenario.Case{
		"tf5to6server.UpgradeServer proto.New":                  decodeWith(t, `"dynamic_bridge": true,`, nameField, rename),
		"provider.GRPCProvider() proto.New":                     decodeWith(t, `"dynamic_bridge": true, "sdk": "framework",`, nameField, rename),
		"sdkPulcheck.PulCheck ImportStack pulcheck.PulCheck":    decode(t, nameField, move),
		"ConfigureContextFunc planMirror( SetConfig RemoveConf": decodeWith(t, settings, mirror, configured),
		"ConfigureFunc mirrorOf( SetConfig RemoveConfig":        decodeWith(t, settings+`"sdk": "framework",`, mirror, configured),
	} {
		test, err := Write(t.Context(), "case", c, checked(t, c))
		if err != nil {
			t.Fatalf("%v for\n%s", err, c.Encode())
		}
		typeCheck(t, test.Source)
		for word := range strings.FieldsSeq(want) {
			if !strings.Contains(string(test.Source), word) {
				t.Errorf("%s is missing from\n%s", word, test.Source)
			}
		}
	}
}

// Each fault is planted in the trace, so that these hold whichever bugs the bridge has.
func TestRefusalsNameTheirCause(t *testing.T) {
	c := decode(t, nameField, rename)
	for want, plant := range map[string]func(*trace.Step){
		"repeatable (other-action)": func(s *trace.Step) { s.Again.Action = scenario.NoOp },
		"no-crash (hang)":           func(s *trace.Step) { s.Pulumi.Action, s.Pulumi.Failure = scenario.Error, trace.Hung },
		// The bridge does not really do this, so a test would not fail for it.
		"same-action (unwanted-replace)": func(s *trace.Step) { s.Pulumi.Action, s.Again = scenario.Replace, nil },
	} {
		steps := checked(t, c).Steps
		plant(&steps[1])
		_, err := Write(t.Context(), "case", c, props.Judge(c, steps))
		if !errors.Is(err, ErrInexpressible) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want a refusal that names %s", err, want)
		}
	}
}

func TestWhatATestSays(t *testing.T) {
	for name, tc := range map[string]struct {
		schema, steps string
		want          []string
	}{
		"two plain configurations": {nameField, rename, []string{
			"crosstests.Diff(t, res,", `assert.Equal(t, map[string]any{"name": map[string]any{"kind": "UPDATE"}}, detailedDiff)`,
		}},
		"the expected diff, and not the bridge's": {
			nameField, `{"op": "apply", "config": {"name": "a"}},
				{"op": "plan", "config": {"name": "b"}, "expect": {"detailed_diff": {"name": "DELETE"}}}`,
			[]string{`assert.Equal(t, map[string]any{"name": map[string]any{"kind": "DELETE"}}, detailedDiff)`},
		},
		"an unknown": {
			nameField, `{"op": "apply", "config": {}}, {"op": "plan", "config": {"name": {"$unknown": true}}}`,
			[]string{"jsondecode(uuid())", `"name": ${anyUnknown}`, `"fuzz_unknown"`, `assert.Equal(t, 1, preview.ChangeSummary["update"]`},
		},
		"a filled field that drifts": {
			`"zone": {"type": "string", "optional": true, "computed": true, "fill": "east"}`,
			`{"op": "apply", "config": {}}, {"op": "drift", "remote": {"zone": "west"}}, {"op": "refresh"}, {"op": "plan", "config": {"zone": "west"}}`,
			[]string{`remote = map[string]any{"zone": "east"}`, `remote = map[string]any{"zone": "west"}`, `assert.Equal(t, 2, preview.ChangeSummary["same"]`},
		},
		"two blocks that would share a type": {
			`"rule": {"type": "list", "optional": true, "block": {}}, "rules": {"type": "list", "optional": true, "block": {` + nameField + `}}`,
			`{"op": "apply", "config": {"rules": [{"name": "a"}]}}`,
			[]string{`"rules": {Elem: &info.Schema{NestedType: "Block1"}}`},
		},
		"a required field that Pulumi cannot spell": {
			`"zone": {"type": "list", "required": true, "max_items": 1, "elem": {"type": "string"}}`,
			`{"op": "plan", "config": {"zone": []}}`,
			[]string{`"zone": {MarkAsOptional: tfbridge.True()}`},
		},
		"an upgrader": {
			nameField, `{"op": "apply", "config": {"name": "a"}},
				{"op": "upgrade", "schema": {"title": {"type": "string", "optional": true}}, "upgrader": {"title": {"from": "name"}}},
				{"op": "plan", "config": {"title": "b"}}`,
			[]string{"SchemaVersion: 1", `sdkUpgrader([][3]string{{"title", "from", "name"}})`},
		},
		"a plan hook": {
			`"size": {"type": "int", "optional": true, "plan_hook": "replace_if_smaller"}`,
			`{"op": "apply", "config": {"size": 2}}, {"op": "plan", "config": {"size": 1}}`,
			[]string{"return d.ForceNew(name)", `hook(d, "size", []string{})`, `preview.ChangeSummary["replace"]`},
		},
		"a step that Terraform rejects": {
			`"name": {"type": "string", "required": true}`, `{"op": "plan", "config": {}}, {"op": "apply", "config": {"name": "a"}}`,
			[]string{"leaves out 1 step"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			c := decode(t, tc.schema, tc.steps)
			test, err := Write(t.Context(), "case", c, checked(t, c))
			if err != nil {
				t.Fatal(err)
			}
			expectIn(t, test.Source, tc.want)
		})
	}
}

// Both tools replace here, so an assertion of the action alone would pass.
func TestTheOrderOfAReplacementIsAsserted(t *testing.T) {
	c := decodeWith(t, `"sdk": "framework",`,
		`"name": {"type": "string", "optional": true, "pulumi": {"auto_name": true}}, "zone": {"type": "string", "optional": true, "force_new": true}`,
		`{"op": "apply", "config": {"name": "a"}}, {"op": "plan", "config": {"name": "a", "zone": "a"}}`)
	test, err := Write(t.Context(), "case", c, checked(t, c))
	if err != nil {
		t.Fatal(err)
	}
	expectIn(t, test.Source, []string{"assert.Equal(t, true, " + loggedDiff + ".DeleteBeforeReplace"})
}

// expectIn disregards how the source is wrapped and aligned.
func expectIn(t *testing.T, source []byte, wanted []string) {
	t.Helper()
	flat := strings.Join(strings.Fields(strings.ReplaceAll(string(source), "\n// ", " ")), " ")
	for _, want := range wanted {
		if !strings.Contains(flat, want) {
			t.Errorf("no %s in\n%s", want, source)
		}
	}
}
