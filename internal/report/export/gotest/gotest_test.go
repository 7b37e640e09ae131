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
			return spec.Name.String() == name.Name || spec.Name == nil && strings.HasSuffix(spec.Path.Value, "/"+name.Name+`"`)
		}) {
			t.Errorf("the variable %s hides a package in\n%s", name, source)
		}
	}
}

func TestMostCasesGetAWellFormedTest(t *testing.T) {
	var cases []*scenario.Case
	for i := range 40 {
		cases = append(cases, gen.Search{}.FromSeed(1, i))
	}
	for i, feature := range gen.Features() {
		cases = append(cases, gen.Search{Features: []string{feature}}.FromSeed(1, i))
	}
	refused := 0
	for _, c := range cases {
		switch test, err := (Writer{}).Write(t.Context(), "case", c, checked(t, c)); {
		case errors.Is(err, ErrInexpressible):
			refused++
			t.Log(err)
		case err != nil:
			t.Fatalf("%v for\n%s", err, c.Encode())
		default:
			typeCheck(t, test.Source)
		}
	}
	// No fix is known here, which is what most refusals are for.
	if refused > len(cases)/2 {
		t.Errorf("%d of %d cases got no test", refused, len(cases))
	}
}

const (
	nameField = `"name": {"type": "string", "optional": true}`
	rename    = `{"op": "apply", "config": {"name": "a"}}, {"op": "plan", "config": {"name": "b"}}`
	framework = `"sdk": "framework", "accurate_previews": true,`
)

// Each fault is planted in the trace, so that these hold whichever bugs the bridge has.
func TestRefusalsNameTheirCause(t *testing.T) {
	c := decode(t, nameField, rename)
	for want, plant := range map[string]func(*trace.Step){
		"repeatable (other-action)": func(s *trace.Step) { s.Again.Action = scenario.NoOp },
		"no-crash (hang)":           func(s *trace.Step) { s.Pulumi.Action, s.Pulumi.Failure = scenario.Error, trace.Hung },
		"no-crash (warning)":        func(s *trace.Step) { s.Pulumi.Warnings = []string{"the bridge failed"} },
	} {
		steps := checked(t, c).Steps
		plant(&steps[1])
		_, err := Writer{}.Write(t.Context(), "case", c, props.Judge(c, steps))
		if !errors.Is(err, ErrInexpressible) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want a refusal that names %s", err, want)
		}
	}
}

func TestWhatATestsProviderLacksIsRefused(t *testing.T) {
	overriding := func(keys string) *scenario.Case {
		return decode(t, `"name": {"type": "string", "optional": true, "pulumi": {`+keys+`}}`, rename)
	}
	for want, c := range map[string]*scenario.Case{
		"PreCheckCallback":   overriding(`"default": "x", "default_from": "pre_check"`),
		"TransformFromState": overriding(`"formerly": "title"`),
		"TransformOutputs":   decode(t, nameField+`, "size": {"type": "int", "computed": true, "pulumi": {"output": "zero"}}`, rename),
		"composed text": decodeWith(t, framework, `"a": {"type": "dynamic", "computed": true, "fill": ["e\u0301"]}`,
			`{"op": "apply", "config": {}}`),
		"always a string": decodeWith(t, framework+`"id": "number",`, nameField, rename),
	} {
		_, err := Writer{}.Write(t.Context(), "case", c, new(props.Result))
		if !errors.Is(err, ErrInexpressible) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want a refusal that names %q", err, want)
		}
	}
}

// The test's own Create would succeed, and so might never bring out the panic.
func TestACrashInAFailingWriteIsRefused(t *testing.T) {
	c := decodeWith(t, framework, nameField, `{"op": "apply", "config": {}, "fails": "with_new_state"}`)
	result := checked(t, c)
	result.Violations = []trace.Violation{props.Panic.At(0, "planted")}
	if _, err := (Writer{}).Write(t.Context(), "case", c, result); err == nil || !strings.Contains(err.Error(), "never fail") {
		t.Errorf("got %v", err)
	}
}

func TestWhatATestSays(t *testing.T) {
	const (
		expecting = `{"op": "apply", "config": {"name": "a"}},
			{"op": "plan", "config": {"name": "b"}, "expect": {"detailed_diff": {"name": "ADD"}}}`
		retitled = `{"op": "apply", "config": {"name": "a"}},
			{"op": "upgrade", "schema": {"title": {"type": "string", "optional": true}}, "upgrader": {"title": {"from": "name"}}},
			{"op": "plan", "config": {"title": "b"}}`
		validated = `"name": {"type": "string", "optional": true, "rejects": "x", "deprecated": true}`
		drifted   = `{"op": "apply", "config": {}}, {"op": "drift", "remote": {"name": "west"}}, {"op": "import"}`
	)
	for name, tc := range map[string]struct {
		settings, schema, steps string
		want                    []string
	}{
		"two plain configurations": {"", nameField, rename, []string{
			"t.Parallel()", `after := map[string]cty.Value{"name": cty.StringVal("b")}`, "crosstests.Diff(t, res, before, after)",
			`assert.Equal(t, map[string]any{"name": map[string]any{"kind": "UPDATE"}}, detailedDiff)`,
		}},
		"the expected diff, and not the bridge's": {"", nameField, expecting, []string{`map[string]any{"name": map[string]any{}}, detailedDiff`}},
		"the same of a request": {framework, nameField, expecting, []string{
			"EnableAccuratePFBridgePreview: true", "server.Diff(ctx, &request)", `assert.Equal(t, map[string]string{"name": "ADD"}, detailedDiff)`,
		}},
		"a passing request": {framework, nameField, rename, []string{
			"replay.Replay(t, server,", `"news": {"name": "b"}`, `"detailedDiff": {"name": {"kind": "UPDATE"}}`,
		}},
		"the dynamic bridge": {`"dynamic_bridge": true,`, nameField, rename, []string{"tf5to6server.UpgradeServer", "proto.New(ctx, upgraded)"}},
		"an SDKv2 import":    {"", nameField, drifted, []string{"Importer:", `d.Set("name", "west")`, "ResourceProvider/Read"}},
		"a Framework import": {framework, nameField, drifted, []string{"ImportStateFunc:", `{"id": "id-1", "name": "west"}`}},
		"an upgrader":        {"", nameField, retitled, []string{"SchemaVersion: 1", `{"id": "id-1", "title": "a"}`}},
		"a plan hook": {
			"", `"size": {"type": "int", "optional": true, "plan_hook": "replace_if_smaller"}`,
			`{"op": "apply", "config": {"size": 2}}, {"op": "plan", "config": {"size": 1}}`,
			[]string{"return d.ForceNew(name)", `hook(d, "size", []string{})`, "assert.NotEqual(t, map[string]string{"},
		},
		"default tags": {
			`"provider": {"tags": {"type": "map", "optional": true}},`, `"all": {"type": "map", "computed": true, "mirror": "provider.tags"}`,
			`{"op": "apply", "config": {}, "provider": {"tags": {"a": "a"}}}, {"op": "plan", "config": {}, "provider": {"tags": {"a": "b"}}}`,
			[]string{"ResourceProvider/Configure", `settings.(*schema.ResourceData).Get("tags")`, `"all.a": {"kind": "UPDATE"}`},
		},
		"a required field with a DefaultFunc": {
			"", `"name": {"type": "string", "optional": true, "default": "x", "default_func": "required"}`, rename,
			[]string{`Required: true, DefaultFunc: func() (any, error) { return "x", nil }`, "replay.Replay("},
		},
		"an SDKv2 validator":    {"", validated, rename, []string{`if v == "x" {`, "Deprecated: "}},
		"a Framework validator": {framework, validated, rename, []string{`stringvalidator.NoneOf("x")`, "DeprecationMessage: "}},
		"a default from the environment": {
			"", `"name": {"type": "string", "optional": true, "pulumi": {"default": "x", "default_from": "env"}}`, rename,
			[]string{`(t *testing.T) { t.Setenv("FUZZ_DEFAULT_`},
		},
	} {
		t.Run(name, func(t *testing.T) {
			c := decodeWith(t, tc.settings, tc.schema, tc.steps)
			test, err := Writer{}.Write(t.Context(), "case", c, checked(t, c))
			if err != nil {
				t.Fatal(err)
			}
			typeCheck(t, test.Source)
			expectIn(t, test.Source, tc.want)
		})
	}
}

// Both tools replace here, so an assertion of the action alone would pass.
func TestTheOrderOfAReplacementIsAsserted(t *testing.T) {
	c := decodeWith(t, framework, `"name": {"type": "string", "optional": true, "pulumi": {"auto_name": true}},
		"zone": {"type": "string", "optional": true, "force_new": true}`,
		`{"op": "apply", "config": {"name": "a"}}, {"op": "plan", "config": {"name": "a", "zone": "a"}}`)
	test, err := Writer{}.Write(t.Context(), "case", c, checked(t, c))
	if err != nil {
		t.Fatal(err)
	}
	expectIn(t, test.Source, []string{"assert.True(t, diff.DeleteBeforeReplace)"})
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
