package language

import (
	"fmt"
	"testing"

	"github.com/bridgefuzz/bridgefuzz/internal/model/release"
	"github.com/bridgefuzz/bridgefuzz/internal/run/switches"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

const (
	text      = `{"type": "string", "optional": true}`
	defaulted = `{"type": "string", "optional": true, "pulumi": {"default": "d"}}`
	sensitive = `{"a": {"type": "string", "optional": true, "sensitive": true}}`
	list      = `{"a": {"type": "list", "optional": true, "block": {"b": ` + defaulted + `, "c": ` + text + `}}}`
	block     = `{"a": {"type": "list", "optional": true, "max_items": 1, "block": {"b": ` + defaulted + `, "c": ` + text + `}}}`
	unknown   = `{"$unknown": true}`
)

// Each row has what Go, Node and Python send, and what Node sends with the finding fixed.
var rows = []struct {
	name, schema, config string
	nullFields           bool
	want                 [3]string
	finding, mended      string
}{
	{
		name: "a null entry", schema: `{"a": {"type": "map", "optional": true}}`, config: `{"a": {"k": null}}`,
		want: [3]string{`{"a": {}}`, `{"a": {"k": null}}`, `{"a": {"k": null}}`},
	}, {
		name: "an unknown secret", schema: sensitive, config: `{"a": ` + unknown + `}`,
		want: [3]string{`{"a": {"$secret": ` + unknown + `}}`, `{"a": ` + unknown + `}`, `{"a": ` + unknown + `}`},
	}, {
		name: "an empty sensitive input", schema: sensitive, config: `{"a": ""}`,
		want:    [3]string{`{"a": {"$secret": ""}}`, `{}`, `{"a": {"$secret": ""}}`},
		finding: "falsy-secret-dropped", mended: `{"a": {"$secret": ""}}`,
	}, {
		name: "one that the program makes secret", schema: sensitive, config: `{"a": {"$secret": ""}}`,
		want: [3]string{`{"a": {"$secret": ""}}`, `{"a": {"$secret": ""}}`, `{"a": {"$secret": ""}}`},
	}, {
		name: "a sensitive default", config: `{}`,
		schema: `{"a": {"type": "string", "optional": true, "sensitive": true, "pulumi": {"default": "d"}}}`,
		want:   [3]string{`{}`, `{"a": "d"}`, `{"a": {"$secret": "d"}}`},
	}, {
		name: "a default from a hook", config: `{}`,
		schema: `{"a": {"type": "string", "required": true,
			"pulumi": {"default": "d", "default_from": "` + string(scenario.FromPreCheck) + `"}}}`,
		want: [3]string{`{}`, `{}`, `{}`},
	}, {
		name: "a default beside a conflict", config: `{"b": "b"}`,
		schema:  `{"a": ` + defaulted + `, "b": {"type": "string", "optional": true, "conflicts_with": ["a"]}}`,
		want:    [3]string{`{"b": "b"}`, `{"a": "d", "b": "b"}`, `{"a": "d", "b": "b"}`},
		finding: "default-despite-conflict", mended: `{"b": "b"}`,
	}, {
		name: "a deprecated default", config: `{}`,
		schema:  `{"a": {"type": "string", "optional": true, "deprecated": true, "pulumi": {"default": "d"}}}`,
		want:    [3]string{`{}`, `{"a": "d"}`, `{"a": "d"}`},
		finding: "default-despite-deprecation", mended: `{}`,
	}, {
		name: "a default in a list", schema: list, config: `{"a": [{}]}`,
		want: [3]string{`{"as": [{}]}`, `{"as": [{}]}`, `{"as": [{"b": "d"}]}`},
	}, {
		name: "a secret beside a default", schema: block, config: `{"a": [{"c": {"$secret": "c"}}]}`,
		want: [3]string{`{"a": {"c": {"$secret": "c"}}}`, `{"a": {"$secret": {"b": "d", "c": "c"}}}`, `{"a": {"b": "d", "c": {"$secret": "c"}}}`},
	}, {
		name: "an unknown beside a default", schema: block, config: `{"a": [{"c": ` + unknown + `}]}`,
		want:    [3]string{`{"a": {"c": ` + unknown + `}}`, `{"a": ` + unknown + `}`, `{"a": {"b": "d", "c": ` + unknown + `}}`},
		finding: "unknown-beside-default", mended: `{"a": {"b": "d", "c": ` + unknown + `}}`,
	}, {
		name: "names that Node keeps for itself", config: `{"a": {"__proto__": "p"}, "urn": "u"}`,
		schema:  `{"a": {"type": "map", "optional": true}, "urn": ` + text + `}`,
		want:    [3]string{`{"a": {"__proto__": "p"}, "urn": "u"}`, `{"a": {}}`, `{"a": {"__proto__": "p"}, "urn": "u"}`},
		finding: "urn-input-dropped", mended: `{"a": {}, "urn": "u"}`,
	}, {
		name: "a missing input", schema: `{"a": {"type": "string", "required": true}}`, config: `{}`,
		want: [3]string{`{}`, Missing + " 'a'", Missing + " 'a'"},
	}, {
		name: "a null field", schema: `{"a": ` + text + `}`, config: `{}`, nullFields: true,
		want: [3]string{`{}`, `{"a": null}`, `{}`},
	}, {
		name: "nested null fields", schema: list, config: `{"a": [{}]}`, nullFields: true,
		want: [3]string{`{"as": [{}]}`, `{"as": [{"b": null, "c": null}]}`, `{"as": [{"b": null, "c": null}]}`},
	}, {
		name: "a null block with a default", schema: block, config: `{}`, nullFields: true,
		want:    [3]string{`{}`, ReadsNull, `{}`},
		finding: "null-block-throws", mended: `{"a": null}`,
	},
}

func TestWhatEachLanguageSends(t *testing.T) {
	for _, row := range rows {
		t.Run(row.name, func(t *testing.T) {
			c, err := scenario.Decode(fmt.Appendf(nil, `{"version": 1, "null_fields": %t, "schema": %s, "steps": [{"op": "plan", "config": %s}]}`,
				row.nullFields, row.schema, row.config))
			if err != nil {
				t.Fatal(err)
			}
			expect := func(l scenario.Language, want string) {
				c.Language = l
				sent, err := Register(release.First(c), release.First(c).Shape(), c.Steps[0].Config)
				got := sent.Inputs.String()
				if err != nil {
					got = err.Error()
				}
				if got != want {
					t.Errorf("%s with the fixes %v: got %s, want %s", l, switches.InUse(), got, want)
				}
			}
			for _, l := range scenario.Languages() {
				expect(l, row.want[l])
			}
			if row.finding != "" {
				defer switches.Use(nil)
				switches.Use([]string{switches.InModel(row.finding)})
				expect(scenario.NodeJS, row.mended)
			}
		})
	}
}
