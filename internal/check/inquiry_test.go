package check

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/bridgefuzz/bridgefuzz/corpus"
	"github.com/bridgefuzz/bridgefuzz/fixes"
	"github.com/bridgefuzz/bridgefuzz/gen"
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

// A fix gets the credit if a short trial lacks a violation, so leaving steps and calls out must not lose one.
func TestAShortTrialWithNoFixStillHasItsViolation(t *testing.T) {
	testflag.Long(t)
	tried := 0
	for index := range 100 {
		c := gen.Search{Plans: 2}.FromSeed(1, index)
		played, err := play.Tools{}.Against(t.Context(), c, nil)
		if err != nil {
			continue
		}
		result, whole := props.Judge(c, played.Steps), &trial{c: c, reference: played.Reference}
		for i := range c.Steps {
			whole.seen = append(whole.seen, observed{Idle: result.ChangedNothing(i)})
		}
		for _, v := range result.Violations {
			q := &inquiry{ctx: t.Context(), remedies: new(remedies)}
			shows := false
			for run := 0; run < flakyRuns && !shows; run++ {
				shows = !q.curedBy(whole.leadingTo(v), nil, v)
			}
			if tried++; !shows {
				t.Errorf("%s/%s at step %d is lost from\n%s", v.Property, v.Symptom, v.Step, c.Encode())
			}
		}
	}
	if tried == 0 {
		t.Error("no case had a violation")
	}
}
