package explain

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/bridgefuzz/bridgefuzz/corpus"
	"github.com/bridgefuzz/bridgefuzz/internal/explain/fixes"
	"github.com/bridgefuzz/bridgefuzz/internal/judge"
	"github.com/bridgefuzz/bridgefuzz/internal/run/play"
	"github.com/bridgefuzz/bridgefuzz/internal/run/switches"
	"github.com/bridgefuzz/bridgefuzz/internal/support/testflag"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

func builtinRemedies(t *testing.T) *remedies {
	t.Helper()
	known, err := corpus.Load()
	if err != nil {
		t.Fatal(err)
	}
	all, err := fixes.Builtin()
	if err != nil {
		t.Fatal(err)
	}
	return newRemedies(known, all)
}

// inquire asks about a finding's witness in this process, where only the fixes to our models have switches.
func inquire(t *testing.T, r *remedies, id string, seen bool) reply {
	t.Helper()
	defer switches.Use(nil)
	c := r.witnesses[id][0]
	steps, err := play.Models().Case(t.Context(), c)
	if err != nil {
		t.Fatal(err)
	}
	var violations []trace.Violation
	if seen {
		violations = judge.Case(c, steps).Violations
	}
	answer, err := serve(t.Context(), r, newRequest(c, steps, violations, manner{}))
	if err != nil {
		t.Fatal(err)
	}
	return answer
}

func TestAViolationIsKnownOnlyWhileItsFixIsThere(t *testing.T) {
	const id = "write-only-stored"
	r := builtinRemedies(t)
	if got := inquire(t, r, id, true).Verdicts[0]; got.Lacking || !slices.Equal(got.Findings, []string{id}) {
		t.Errorf("with the fix: %+v", got)
	}
	r.switches = slices.DeleteFunc(r.switches, func(name string) bool { return switches.Finding(name) == id })
	if got := inquire(t, r, id, true).Verdicts[0]; got.Lacking || got.Findings != nil {
		t.Errorf("without it: %+v", got)
	}
}

func TestWhatOnlyTheMendedBridgeHasIsNew(t *testing.T) {
	if left := inquire(t, builtinRemedies(t), "unwanted-replace", false).Mended; len(left) != 1 || left[0].Symptom != "unwanted-replace" || !left[0].Mended {
		t.Errorf("got %+v", left)
	}
}

func TestACrashIsNoCure(t *testing.T) {
	c := builtinRemedies(t).witnesses["unwanted-replace"][0]
	steps, err := play.Models().Case(t.Context(), c)
	if err != nil {
		t.Fatal(err)
	}
	v := judge.Case(c, steps).Violations[0]
	steps[v.Step].Pulumi = trace.Pulumi{Outcome: trace.Outcome{Action: scenario.Error, Error: "Diff: planted", Cloud: steps[v.Step].Pulumi.Cloud}}
	if _, judged := (&run{Result: judge.WithoutFacts(c, steps)}).left(v, v.Step); judged {
		t.Error("a step that crashed counts as judged")
	}
}

func TestFewFindingsRestOnARewriteOrALimit(t *testing.T) {
	const most = 8
	r, unfixed := builtinRemedies(t), map[string]bool{}
	for _, w := range rewrites {
		unfixed[w.finding] = true
	}
	for _, l := range limits {
		unfixed[l.finding] = true
	}
	var bugs []string
	for id := range unfixed {
		if !slices.ContainsFunc(r.witnesses[id], func(c *scenario.Case) bool { return c.Finding.Intended != "" }) {
			bugs = append(bugs, id)
		}
	}
	if len(bugs) > most {
		t.Errorf("%d findings have no fix: %s", len(bugs), bugs)
	}
}

func TestFewestFindsExactlyWhatIsNeeded(t *testing.T) {
	testflag.Repeatable(t)
	rapid.Check(t, func(t *rapid.T) {
		candidates := rapid.SliceOfNDistinct(rapid.String(), 1, 40, rapid.ID).Draw(t, "candidates")
		needed := rapid.SliceOfNDistinct(rapid.SampledFrom(candidates), 1, 4, rapid.ID).Draw(t, "needed")
		want := slices.DeleteFunc(slices.Clone(candidates), func(name string) bool { return !slices.Contains(needed, name) })
		got := fewest(candidates, func(on []string) bool {
			return !slices.ContainsFunc(needed, func(name string) bool { return !slices.Contains(on, name) })
		})
		if !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	})
}
