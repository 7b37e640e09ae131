package mutants

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/bridgefuzz/bridgefuzz/scenario"
)

const sampleReasons = `# A comment.
equivalent: it only logs
  same
  not the same
outside: it needs an asset
  asset
hole: no generator makes it
  ungenerated
  closed
rare: it needs luck
  lucky
  deleted
`

func sample(t *testing.T) (all []Mutant, results []Result, reasons Reasons) {
	t.Helper()
	reasons, err := parseReasons(sampleReasons)
	if err != nil {
		t.Fatal(err)
	}
	caught := &Catch{Case: "c", Violation: Violation{Kind: "a/b"}}
	results = []Result{
		{Mutant: Mutant{Name: "error", Part: "p", ErrorCheck: true}, Reached: 1, Catch: caught},
		{Mutant: Mutant{Name: "closed", Part: "p"}, Reached: 1, Catch: caught},
		{Mutant: Mutant{Name: "lucky", Part: "p"}, Reached: 1, Catch: caught},
		{Mutant: Mutant{Name: "same", Part: "p"}, Reached: 1},
		{Mutant: Mutant{Name: "not the same", Part: "q"}, Reached: 1, Changes: "c"},
		{Mutant: Mutant{Name: "asset", Part: "q"}},
		{Mutant: Mutant{Name: "ungenerated", Part: "q"}},
		{Mutant: Mutant{Name: "unexplained", Part: "q"}},
	}
	for _, r := range results {
		all = append(all, r.Mutant)
	}
	return all, results, reasons
}

func TestScores(t *testing.T) {
	_, results, reasons := sample(t)
	const want = `mutants	caught
all	3 of 8, 37.5%
evaluated	3 of 5, 60.0%
evaluated, less the equivalent	3 of 3, 100.0%
reachable	3 of 7, 42.9%
reachable, less err != nil	2 of 6, 33.3%
reachable faults	3 of 5, 60.0%
reachable, in p	3 of 4, 75.0%
reachable, in q	0 of 3, 0.0%
survivors	evaluated	never evaluated
equivalent	2	0
outside	0	1
hole	0	1
no reason	0	1
`
	if diff := cmp.Diff(want, reasons.Scores(results)+reasons.Survivors(results)); diff != "" {
		t.Error(diff)
	}
}

func TestAudit(t *testing.T) {
	all, results, reasons := sample(t)
	want := []string{
		"stale reason: closed is listed as hole (caught as a/b by c)",
		"stale reason: not the same is listed as equivalent (survived 1 cases; changes c)",
		"no reason: unexplained (never evaluated)",
		"stale reason: deleted is no mutant",
	}
	if diff := cmp.Diff(want, reasons.Audit(all, results)); diff != "" {
		t.Error(diff)
	}
}

func TestBadReasons(t *testing.T) {
	for text, want := range map[string]string{
		"boring: it is\n  a":        `line 1: want "CLASS: REASON"`,
		"hole:\n  a":                `line 1: want "CLASS: REASON"`,
		"\n  a":                     "line 2: a mutant comes before any reason",
		"hole: x\n  a\nrare: y\n a": "line 4: the mutant already has a reason",
	} {
		if _, err := parseReasons(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
	for _, sdk := range []scenario.SDK{scenario.SDKv2, scenario.Framework} {
		if _, err := KnownReasons(sdk); err != nil {
			t.Error(err)
		}
	}
}
