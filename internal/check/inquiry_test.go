package check

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/bridgefuzz/bridgefuzz/corpus"
	"github.com/bridgefuzz/bridgefuzz/fixes"
	"github.com/bridgefuzz/bridgefuzz/internal/run/play"
	"github.com/bridgefuzz/bridgefuzz/internal/run/switches"
	"github.com/bridgefuzz/bridgefuzz/internal/support/testflag"
	"github.com/bridgefuzz/bridgefuzz/props"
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
	return newRemedies(known, all, "")
}

// inquire asks about a finding's witness in this process, where only the fixes to our models have switches.
func inquire(t *testing.T, r *remedies, id string) reply {
	t.Helper()
	defer switches.Use(nil)
	c := r.witnesses[id][0]
	steps, err := play.Tools{}.Case(t.Context(), c)
	if err != nil {
		t.Fatal(err)
	}
	seen := observation{Run: play.Run{Steps: steps, Reference: play.ReferenceOf(steps)}}
	asked, _ := Checker{}.newRequest(t.Context(), c, seen, props.Judge(c, steps))
	answer, err := serve(t.Context(), r, asked)
	if err != nil {
		t.Fatal(err)
	}
	return answer
}

func TestAViolationIsKnownOnlyWhileItsFixIsThere(t *testing.T) {
	const id = "write-only-stored"
	r := builtinRemedies(t)
	if got := inquire(t, r, id).Attributions[0]; got.PinnedLacks || !slices.Equal(got.Findings, []string{id}) {
		t.Errorf("with the fix: %+v", got)
	}
	r.switches = slices.DeleteFunc(r.switches, func(name string) bool { return switches.Finding(name) == id })
	if got := inquire(t, r, id).Attributions[0]; got.PinnedLacks || got.Findings != nil {
		t.Errorf("without it: %+v", got)
	}
}

func TestACrashIsNoCure(t *testing.T) {
	c := builtinRemedies(t).witnesses["unwanted-replace"][0]
	steps, err := play.Tools{}.Case(t.Context(), c)
	if err != nil {
		t.Fatal(err)
	}
	v := props.Judge(c, steps).Violations[0]
	steps[v.Step].Pulumi = trace.Pulumi{
		Outcome: trace.Outcome{Action: scenario.Error, Error: "Diff: planted", Cloud: steps[v.Step].Pulumi.Cloud},
	}
	if _, judged := (&run{Result: props.Judge(c, steps)}).left(v, v.Step); judged {
		t.Error("a step that crashed counts as judged")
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
