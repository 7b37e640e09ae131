package scenario_test

import (
	"os"
	"reflect"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"github.com/bridgefuzz/bridgefuzz/gen"
	"github.com/bridgefuzz/bridgefuzz/internal/support/testflag"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// identical is stricter than Value.Equal: it sees secrecy, and the order and duplicates in a set.
var identical = cmp.Options{
	cmp.Comparer(func(a, b scenario.Value) bool { return a.Equal(b) && a.String() == b.String() }),
	cmp.FilterValues(func(_, _ []scenario.Path) bool { return true }, cmpopts.EquateEmpty()),
}

func TestGeneratedCasesRoundTrip(t *testing.T) {
	testflag.Repeatable(t)
	testflag.Default(t, "rapid.checks", "500")
	rapid.Check(t, func(t *rapid.T) {
		c := gen.Search{}.Cases().Draw(t, "case")
		c.Title = rapid.String().Draw(t, "title")
		decoded, err := scenario.Decode(c.Encode())
		if err != nil {
			t.Fatalf("%v\n%s", err, c.Encode())
		}
		if diff := cmp.Diff(c, decoded, identical); diff != "" {
			t.Fatalf("-written +read:\n%s", diff)
		}
	})
}

func TestEncodingIsStable(t *testing.T) {
	text, err := os.ReadFile("testdata/every-key.json")
	if err != nil {
		t.Fatal(err)
	}
	c, err := scenario.Decode(text)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(string(text), string(c.Encode())); diff != "" {
		t.Errorf("-read +written:\n%s", diff)
	}
}

func TestSpellingsOfOneCaseEncodeAlike(t *testing.T) {
	var encodings []string
	for _, text := range []string{
		file(`{"a": {"type": "int", "optional": true}, "b": {"type": "string", "optional": true}}`, `{"op": "plan", "config": {"a": 100}}`),
		`{"steps": [{"config": {"b": null, "a": 1.0e2}, "ignore_changes": [], "op": "plan"}], "sdk": "sdkv2", "title": "", "version": 1,
			"schema": {"\u0062": {"optional": true, "computed": false, "type": "string"}, "a": {"optional": true, "type": "int"}}}`,
	} {
		c, err := scenario.Decode([]byte(text))
		if err != nil {
			t.Fatal(err)
		}
		encodings = append(encodings, string(c.Encode()))
	}
	if diff := cmp.Diff(encodings[0], encodings[1]); diff != "" {
		t.Error(diff)
	}
}

func TestPathsRoundTrip(t *testing.T) {
	testflag.Repeatable(t)
	rapid.Check(t, func(t *rapid.T) {
		name := rapid.StringMatching(`[a-z_][a-z0-9_]*`)
		path := scenario.Path{}.Name(name.Draw(t, "field")).Index(rapid.IntRange(0, 999).Draw(t, "index")).
			Name(name.Draw(t, "inner")).Key(rapid.String().Draw(t, "key"))
		if got, err := scenario.ParsePath(path.String()); err != nil || !cmp.Equal(got, path) {
			t.Fatalf("%s reads as %s, %v", path, got, err)
		}
	})
}

func TestTheSettingsAreAllThatAFieldDeclares(t *testing.T) {
	c, err := scenario.ReadFile("testdata/every-key.json")
	if err != nil {
		t.Fatal(err)
	}
	for name, f := range c.Schema {
		for _, s := range scenario.Settings() {
			if word, set := s.In(f); set && s.Words != nil && !slices.Contains(s.Words, word) {
				t.Errorf("%s: %s is %q", name, s.Key, word)
			}
			s.Unset(f)
		}
		if !reflect.DeepEqual(*f, scenario.Field{Type: f.Type, Elem: f.Elem, Block: f.Block, Nested: f.Nested}) {
			t.Errorf("%s is left with %+v", name, *f)
		}
	}
}
