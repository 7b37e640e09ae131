package props_test

import (
	"flag"
	"os"
	"slices"
	"strings"
	"testing"
	"text/template"

	"github.com/google/go-cmp/cmp"

	"github.com/bridgefuzz/bridgefuzz/internal/check"
	"github.com/bridgefuzz/bridgefuzz/props"
)

var update = flag.Bool("update", false, "write docs/properties.md and docs/exceptions.md")

func TestTheDocsAreCurrent(t *testing.T) {
	data := struct {
		Properties []*props.Property
		Exceptions []props.Exception
		Scopes     []props.Scope
	}{props.Properties, props.Exceptions, []props.Scope{props.OneViolation, props.OneStep, props.RestOfCase}}
	for _, page := range []string{"properties.md", "exceptions.md"} {
		var want strings.Builder
		if err := template.Must(template.ParseFiles(page+".tmpl")).Execute(&want, data); err != nil {
			t.Fatal(err)
		}
		if *update {
			if err := os.WriteFile("../docs/"+page, []byte(want.String()), 0o666); err != nil {
				t.Fatal(err)
			}
		}
		got, err := os.ReadFile("../docs/" + page)
		if diff := cmp.Diff(want.String(), string(got)); err != nil || diff != "" {
			t.Errorf("run `make catalogue`: %v (-source +docs)\n%s", err, diff)
		}
	}
}

func TestEachPropertysWitnessBreaksIt(t *testing.T) {
	for _, p := range props.Properties {
		if p.Witness == "" {
			continue
		}
		result, err := check.Checker{}.Reproduce(t.Context(), corpusCase(t, p.Witness))
		if err != nil || !slices.ContainsFunc(result.Violations, p.Is) {
			t.Errorf("%s does not break %s (%v); give the property another example", p.Witness, p.Name, err)
		}
	}
}
