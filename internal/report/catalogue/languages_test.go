package catalogue

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/bridgefuzz/bridgefuzz/corpus"
	"github.com/bridgefuzz/bridgefuzz/internal/check"
	"github.com/bridgefuzz/bridgefuzz/props"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// measureLanguages returns the text of languagesFile.
func measureLanguages(t *testing.T, entries []Entry) string {
	t.Helper()
	var lines []string
	for _, e := range entries {
		var shown []scenario.Language
		for _, w := range e.Witnesses {
			shown = append(shown, languagesOf(t, w)...)
		}
		var titles []string
		for _, l := range slices.Compact(slices.Sorted(slices.Values(shown))) {
			titles = append(titles, l.Title())
		}
		lines = append(lines, fmt.Sprintf("%s: %s\n", e.ID, strings.Join(titles, ", ")))
	}
	return strings.Join(slices.Sorted(slices.Values(lines)), "")
}

// languagesOf returns those in which a witness has the very violation that it has in its own.
func languagesOf(t *testing.T, witness corpus.Entry) []scenario.Language {
	t.Helper()
	in := func(l scenario.Language, match func(trace.Violation) bool) []trace.Violation {
		c := witness.Case.Clone()
		c.Language = l
		for range props.Attempts(c.Finding.Property) {
			result, err := check.Checker{}.Check(t.Context(), c)
			if err != nil {
				t.Fatalf("%s in %s: %v", witness.Name, l, err)
			}
			if found := slices.DeleteFunc(result.Violations, func(v trace.Violation) bool { return !match(v) }); len(found) > 0 {
				return found
			}
		}
		return nil
	}
	own := in(witness.Case.Language, func(v trace.Violation) bool { return check.Shows(witness, v) })
	isOwn := func(v trace.Violation) bool {
		return slices.ContainsFunc(own, func(other trace.Violation) bool {
			// Generated code refuses a missing input before the bridge can, and in other words.
			return v.Step == other.Step && v.Symptom == other.Symptom && slices.Equal(v.Path, other.Path)
		})
	}
	return slices.DeleteFunc(scenario.Languages(), func(l scenario.Language) bool {
		return own == nil || l != witness.Case.Language && in(l, isOwn) == nil
	})
}

func TestLanguagesAreMeasured(t *testing.T) {
	entries := slices.DeleteFunc(slices.Concat(Of(builtin(t))), func(e Entry) bool {
		return !slices.Contains([]string{"falsy-secret-dropped", "default-despite-conflict", "unwanted-replace"}, e.ID)
	})
	const want = "default-despite-conflict: TypeScript, Python\nfalsy-secret-dropped: TypeScript\nunwanted-replace: YAML, TypeScript, Python\n"
	if got := measureLanguages(t, entries); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}
