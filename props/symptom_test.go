package props

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/bridgefuzz/bridgefuzz/trace"
)

func TestWorstGoesByHarm(t *testing.T) {
	var byHarm []trace.Violation
	for _, s := range []*Symptom{
		UnwantedReplace, LostResource, DeletesFirst, MissedChange, OtherValue, PlainInput, Panic, HiddenChange, SpuriousUpdate,
		ReorderedAction, TerraformAction, PulumiAction, Unresolved, NoCause, DetailedDiff, {Property: "unheard-of"},
	} {
		byHarm = append(byHarm, s.At(0, ""))
	}
	for i, want := range byHarm {
		rest := slices.Clone(byHarm[i:])
		slices.Reverse(rest)
		if got := Worst(rest); got.Property != want.Property || got.Symptom != want.Symptom {
			t.Errorf("got %s/%s, want %s/%s", got.Property, got.Symptom, want.Property, want.Symptom)
		}
	}
}

func TestTheDocsListEachSymptom(t *testing.T) {
	page, err := os.ReadFile("../docs/properties.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range checks {
		row := regexp.MustCompile("(?m)^\\| `" + string(c.Property) + "` \\|.*\\|(.*)\\|$").FindSubmatch(page)
		if row == nil {
			t.Errorf("%s has no row", c.Property)
			continue
		}
		listed := strings.Split(strings.Join(regexp.MustCompile("`[^`]+`").FindAllString(string(row[1]), -1), ""), "`")
		listed = slices.DeleteFunc(listed, func(name string) bool { return name == "" })
		if slices.Sort(listed); !slices.Equal(listed, slices.Sorted(slices.Values(c.symptomNames()))) {
			t.Errorf("%s: the docs list %q, and it has %q", c.Property, listed, c.symptomNames())
		}
	}
}
