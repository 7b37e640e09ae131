package scenario_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/bridgefuzz/bridgefuzz/scenario"
)

const fields = `{
	"s": {"type": "string", "optional": true},
	"n": {"type": "int", "optional": true},
	"m": {"type": "map", "optional": true},
	"rule": {"type": "set", "optional": true, "block": {"port": {"type": "int", "optional": true}}}}`

func file(schema, steps string) string {
	return `{"version": 1, "schema": ` + schema + `, "steps": [` + steps + `]}`
}

func framework(schema, steps string) string { return `{"sdk": "framework", ` + file(schema, steps)[1:] }

func withSteps(steps string) string { return file(fields, steps) }
func withPlan(config string) string { return withSteps(`{"op": "plan", "config": ` + config + `}`) }
func withField(field string) string { return file(`{"f": `+field+`}`, `{"op": "refresh"}`) }

func nested(levels int) string {
	schema := strings.Repeat(`{"b": {"type": "list", "optional": true, "block": `, levels) + "{}" + strings.Repeat("}}", levels)
	config := strings.Repeat(`{"b": {"$secret": [`, levels) + "{}" + strings.Repeat("]}}", levels)
	return file(schema, `{"op": "apply", "config": `+config+`}`)
}

func TestBadInputNamesFilePathAndCause(t *testing.T) {
	for _, test := range []struct{ name, text, path, cause string }{
		{"empty", " \n", "$ (line", "the text is empty"},
		{"cut short", `{"version": 1, "steps": [`, "$.steps (line 1,", "unexpected EOF"},
		{"trailing comma", "{\"version\": 1,\n \"steps\": [1,]}", "$.steps (line 2, column 13)", "no trailing comma"},
		{"comment", "// why\n{}", "$ (line 1, column 1)", "JSON has no comments"},
		{"YAML", "version: 1\nsteps: []\n", "$ (line 1, column 1)", "looks like YAML"},
		{"two cases", withPlan("{}") + withPlan("{}"), "$ (line", "more text after the end"},
		{"duplicate key", withPlan(`{"s": "a", "s": "b"}`), "$.steps[0].config.s (line", "duplicate"},
		{"Latin-1", withPlan("{\"s\": \"caf\xe9\"}"), "$.steps[0].config.s (line", "invalid UTF-8"},
		{"no object", `[]`, "$:", "want an object, got an array"},
		{"null", `null`, "$:", "missing"},

		{"no version", `{"schema": {}, "steps": []}`, "$.version:", "missing"},
		{"newer version", `{"version": 2, "novelty": 1}`, "$.version:", "newer than 1"},
		{"version 0", `{"version": 0}`, "$.version:", "start at 1"},
		{"version as text", `{"version": "1"}`, "$.version:", "want a number, got a string"},
		{"no schema", `{"version": 1, "steps": []}`, "$.schema:", "missing"},
		{"another language", `{"language": "typescript", ` + withPlan("{}")[1:], "$.language:", `one of ["go" "nodejs" "python"]`},
		{"no steps", withSteps(""), "$.steps:", "at least one step"},
		{"an object in SDKv2", `{"version": 1, "schema": {"a": {"type": "object", "block": {}}}, "steps": []}`, "$.schema.a.type:",
			`needs "sdk": "framework"`},
		{"a hash in the Framework",
			framework(`{"a": {"type": "set", "hash": "lower", "elem": {"type": "string"}}}`, ``),
			"$.schema.a.hash:", `needs "sdk": "sdkv2"`},
		{"a block in an attribute",
			framework(`{"a": {"type": "object", "attributes": {"b": {"type": "list", "block": {}}}}}`, ``),
			"$.schema.a.attributes.b.block:", "cannot be inside an attribute"},
		{"an unknown single block",
			framework(`{"a": {"type": "object", "block": {}}}`, `{"op": "plan", "config": {"a": {"$unknown": true}}}`),
			"$.steps[0].config.a:", "no unknown block"},
		{"unknown key", `{"version": 1, "titel": ""}`, "$.titel:", `unknown key "titel"`},
		{"symptom without its property", `{"version": 1, "finding": {"id": "a", "property": "b", "symptom": "c", "also": ["hang"]}}`,
			"$.finding.also[0]:", `want "property/symptom"`},

		{"unknown field key", withField(`{"type": "int", "forcenew": true}`), "$.schema.f.forcenew:", "unknown key"},
		{"unknown type", withField(`{"type": "number"}`), "$.schema.f.type:", `got "number"`},
		{"flag as text", withField(`{"type": "int", "optional": "yes"}`), "$.schema.f.optional:", "want true or false"},
		{"negative count", withField(`{"type": "list", "max_items": -1}`), "$.schema.f.max_items:", "whole number"},
		{"list of nothing", withField(`{"type": "list"}`), "$.schema.f.elem:", "required for a list"},
		{"block on a scalar", withField(`{"type": "int", "block": {}}`), "$.schema.f.block:", "needs a list or a set"},
		{"default of another type", withField(`{"type": "int", "default": "1"}`), "$.schema.f.default:", "want a number"},
		{"secret default", withField(`{"type": "int", "default": {"$secret": 1}}`), "$.schema.f.default:", "only a configuration"},
		{"fill without computed", withField(`{"type": "int", "fill": 1}`), "$.schema.f.fill:", "needs a computed field"},
		{"hash of no field", withField(`{"type": "set", "block": {}, "hash": ["x"]}`), "$.schema.f.hash[0]:", `no field "x"`},
		{"mirror of no field", withField(`{"type": "map", "computed": true, "mirror": "x"}`), "$.schema.f.mirror:", `no field "x"`},
		{"id", file(`{"id": {"type": "string"}}`, `{"op": "refresh"}`), "$.schema.id:", "sets id itself"},

		{"unknown op", withSteps(`{"op": "destroy"}`), "$.steps[0].op:", `got "destroy"`},
		{"null step", withSteps(`null`), "$.steps[0]:", "missing"},
		{"no config", withSteps(`{"op": "apply"}`), "$.steps[0].config:", "missing"},
		{"key of another op", withSteps(`{"op": "refresh", "config": {}}`), "$.steps[0].config:", "unknown key"},
		{"drift first", withSteps(`{"op": "drift", "remote": {}}`), "$.steps[0]:", "nothing is in the cloud"},
		{"unknown action", withSteps(`{"op": "plan", "config": {}, "expect": {"action": "noop"}}`), "$.steps[0].expect.action:", `got "noop"`},
		{"unknown kind", withSteps(`{"op": "plan", "config": {}, "expect": {"detailed_diff": {"a.b": "add"}}}`),
			`$.steps[0].expect.detailed_diff["a.b"]:`, `got "add"`},
		{"no path", withSteps(`{"op": "plan", "config": {}, "ignore_changes": ["m['a']"]}`), "$.steps[0].ignore_changes[0]:", "not a path"},
		{"wildcard", withSteps(`{"op": "plan", "config": {}, "ignore_changes": ["m[*]"]}`), "$.steps[0].ignore_changes[0]:", "wildcard"},
		{"path into a set", withSteps(`{"op": "plan", "config": {}, "ignore_changes": ["rule[0]"]}`), "$.steps[0].ignore_changes[0]:",
			"is a set"},
		{"field gone after an upgrade", withSteps(`{"op": "upgrade", "schema": {}}, {"op": "plan", "config": {"s": ""}}`),
			"$.steps[1].config.s:", `no field "s"`},
		{"encrypted secret", withSteps(`{"op": "state", "values": {}, "pulumi": {"inputs": {"s":
			{"4dabf18193072939515e22adb298388d": "1b47061264138c4ac30d75fd1eb44270", "ciphertext": "x"}}}}`),
			"$.steps[0].pulumi.inputs:", "--show-secrets"},

		{"field that the schema lacks", withPlan(`{"rule": [{"prot": 1}]}`), "$.steps[0].config.rule[0].prot:", `no field "prot"; it has port`},
		{"text for a number", withPlan(`{"n": "1"}`), "$.steps[0].config.n:", "want a number, got a string"},
		{"fraction for an int", withPlan(`{"n": 1.5}`), "$.steps[0].config.n:", "whole number"},
		{"int too large", withPlan(`{"n": 9223372036854775808}`), "$.steps[0].config.n:", "64 bits"},
		{"number out of range", withPlan(`{"n": 1e999999999}`), "$.steps[0].config.n (line", "out of range"},
		{"object for blocks", withPlan(`{"rule": {"port": 1}}`), "$.steps[0].config.rule:", "want an array, got an object"},
		{"object for MaxItemsOne", file(`{"f": {"type": "list", "max_items": 1, "block": {}}}`, `{"op": "plan", "config": {"f": {}}}`),
			"$.steps[0].config.f:", "put it in [ ]"},
		{"slip for a marker", withPlan(`{"m": {"$unknowm": true}}`), "$.steps[0].config.m:", `a slip for "$unknown"`},
		{"null block", withPlan(`{"rule": [null]}`), "$.steps[0].config.rule[0]:", "no null or unknown block"},
		{"odd map key", withPlan(`{"m": {"a.b": 1}}`), `$.steps[0].config.m["a.b"]:`, "want a string"},
		{"unknown in an apply", withSteps(`{"op": "apply", "config": {"s": {"$unknown": true}}}`), "$.steps[0].config.s:",
			"only the configuration of a plan"},
		{"unknown that is false", withPlan(`{"s": {"$unknown": false}}`), "$.steps[0].config.s.$unknown:", "want true"},

		{"too large", withPlan("{}") + strings.Repeat(" ", scenario.MaxBytes), "$:", "limit of 32 MB"},
		{"one level too deep", nested(scenario.MaxDepth + 1), "$.schema.b.block", "limit of 64 levels"},
		{"far too deep", nested(100_000), "$.schema.b.block", "limit of 64 levels"},
		{"arrays too deep", strings.Repeat("[", 1_000_000), "$[0][0]", "limit of 64 levels"},
	} {
		t.Run(test.name, func(t *testing.T) {
			name := filepath.Join(t.TempDir(), "case.json")
			if err := os.WriteFile(name, []byte(test.text), 0o666); err != nil {
				t.Fatal(err)
			}
			_, err := scenario.ReadFile(name)
			if err == nil || !strings.HasPrefix(err.Error(), name+": "+test.path) || !strings.Contains(err.Error(), test.cause) {
				t.Errorf("got %v\nwant the file, %s and %q", err, test.path, test.cause)
			}
		})
	}
}

func TestCasesAtTheLimitsAreRead(t *testing.T) {
	small := withPlan("{}")
	for _, text := range []string{nested(scenario.MaxDepth), small + strings.Repeat(" ", scenario.MaxBytes-len(small))} {
		if _, err := scenario.Decode([]byte(text)); err != nil {
			t.Error(err)
		}
	}
}

func TestEditorsEncodingsAreRead(t *testing.T) {
	text := withPlan(`{"s": "café 🙂"}`)
	utf16 := func(order unicode.Endianness) string {
		encoded, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text)
		if err != nil {
			t.Fatal(err)
		}
		return encoded
	}
	for name, variant := range map[string]string{
		"UTF-8 with a BOM": "\ufeff" + text,
		"CRLF":             strings.ReplaceAll(text, "\n", "\r\n"),
		"UTF-16LE":         utf16(unicode.LittleEndian),
		"UTF-16BE":         utf16(unicode.BigEndian),
	} {
		if c, err := scenario.Decode([]byte(variant)); err != nil {
			t.Errorf("%s: %v", name, err)
		} else if got := c.Steps[0].Config.Get("s").Text(); got != "café 🙂" {
			t.Errorf("%s: read %q", name, got)
		}
	}
}

func BenchmarkRefusingALargeFileThatIsTooDeep(b *testing.B) {
	const filler = `"padding", `
	tooDeep := strings.TrimPrefix(nested(scenario.MaxDepth+1), "{")
	text := []byte(`{"note": [` + strings.Repeat(filler, 30<<20/len(filler)) + `""], ` + tooDeep)
	for b.Loop() {
		if _, err := scenario.Decode(text); err == nil || !strings.Contains(err.Error(), "limit of 64 levels") {
			b.Fatal(err)
		}
	}
}

func TestAFailureKnowsWhatItWasSavedFor(t *testing.T) {
	for _, keys := range []string{
		`"saved_for": "no-crash/panic", "note": "Reworded."`,
		`"note": "Breaks no-crash (panic) on bridge v3.133.0."`,
	} {
		c, err := scenario.Decode([]byte(strings.Replace(withPlan("{}"), "{", "{"+keys+",", 1)))
		if err != nil || c.SavedFor != "no-crash/panic" {
			t.Errorf("%s: got %+v, %v", keys, c, err)
		}
	}
}
