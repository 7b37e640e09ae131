package compare_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/bridgefuzz/bridgefuzz/internal/bridges/compare"
	"github.com/bridgefuzz/bridgefuzz/internal/report/comparison"
	"github.com/bridgefuzz/bridgefuzz/internal/search/campaign"
	"github.com/bridgefuzz/bridgefuzz/internal/search/worker"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// A scripted bridge updates at every step, and has the violations that its function gives.
type scripted struct {
	violations func(*scenario.Case) []trace.Violation
	stores     string
}

func (s scripted) Play(_ context.Context, c *scenario.Case, _ worker.Options) (o campaign.Outcome, _ error) {
	for _, step := range c.Steps {
		o.Steps = append(o.Steps, campaign.Step{Changes: step.Op != scenario.Plan, Terraform: scenario.Update, Pulumi: scenario.Update, Stored: s.stores})
	}
	if s.violations != nil {
		o.Violations = s.violations(c)
	}
	return o, nil
}

func (s scripted) FromStoredState(_ context.Context, c *scenario.Case, _ int) (*scenario.Case, error) {
	resumed := c.Clone()
	resumed.Title = "stored " + s.stores
	return resumed, nil
}

func (scripted) Stop() {}

func withField(name string, v trace.Violation) func(*scenario.Case) []trace.Violation {
	return func(c *scenario.Case) []trace.Violation {
		if c.Schema[name] == nil {
			return nil
		}
		return []trace.Violation{v}
	}
}

var hidden = trace.Violation{Property: "diff-complete", Symptom: "hidden-change", Finding: "old-bug", Findings: []string{"old-bug"}, Message: "hides `<b>`"}

func run(t *testing.T, cases int, base, head compare.Bridge) compare.Report {
	t.Helper()
	text := &scenario.Field{Type: scenario.TypeString, Optional: true}
	c := &scenario.Case{Schema: scenario.Schema{"a": text, "b": text, "c": text}, Steps: []scenario.Step{{Op: scenario.Apply, Config: scenario.Object(nil)}}}
	r := compare.Report{Base: "base", Head: "head", Asked: cases, Tally: new(compare.Tally)}
	var err error
	r.Summary, err = campaign.Campaign{
		Case: func(int) *scenario.Case { return c }, Cases: cases, Workers: 1,
		NewChecker: func() campaign.Checker { return &compare.Pair{Base: base, Head: head, Tally: r.Tally} },
		Save:       func(campaign.Failure) (string, error) { return "case.json", nil },
	}.Run(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func expect(t *testing.T, r compare.Report, want ...string) {
	t.Helper()
	var got []string
	for _, f := range r.New {
		got = append(got, strings.TrimSpace(fmt.Sprint(f.Kind, " ", f.Violation.Symptom, " ", f.Case.Schema.Names(), " ", f.Case.Title)))
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestABreakInsideAKnownFindingIsShrunkAndReported(t *testing.T) {
	r := run(t, 3, scripted{violations: withField("c", trace.Violation{Property: "p", Symptom: "old"})}, scripted{violations: withField("b", hidden)})
	expect(t, r, "broke hidden-change [b]", "fixed old [c]")
	for _, want := range []string{"breaks 1 case\n", "| diff-complete | hidden-change | 3 |", "known finding `old-bug`", "| old-bug | 0 | 3 |", "hides \\`\\<b\\>", "### Fixed"} {
		if !strings.Contains(comparison.Markdown(r), want) {
			t.Errorf("no %q in:\n%s", want, comparison.Markdown(r))
		}
	}
}

func TestAFixAloneBreaksNothing(t *testing.T) {
	r := run(t, 1, scripted{violations: withField("a", hidden)}, scripted{})
	if expect(t, r, "fixed hidden-change [a]"); len(r.Breaks()) > 0 {
		t.Errorf("breaks: %v", r.Breaks())
	}
}

func TestHitsThatOutliveTheWitnessAreCounted(t *testing.T) {
	unmatched := hidden
	unmatched.Finding, unmatched.Findings = "", nil
	r := run(t, 3, scripted{violations: withField("a", hidden)}, scripted{violations: withField("a", unmatched)})
	r.FixedFindings = []string{"old-bug"}
	if want := "| old-bug | 3 | 3 | now passes; what remains may be another bug |"; !strings.Contains(comparison.Markdown(r), want) {
		t.Errorf("no %q in:\n%s", want, comparison.Markdown(r))
	}
}

func sometimes(oneIn int, seed uint64) scripted {
	random := rand.New(rand.NewPCG(seed, 0))
	return scripted{violations: func(c *scenario.Case) []trace.Violation {
		if random.IntN(oneIn) > 0 {
			return nil
		}
		return withField("a", hidden)(c)
	}}
}

func TestChanceIsNoDifference(t *testing.T) {
	for _, oneIn := range []int{2, 8} {
		r := run(t, 300, sometimes(oneIn, 1), sometimes(oneIn, 2))
		if expect(t, r); !strings.HasPrefix(comparison.Markdown(r), "## bridgefuzz: no difference\n") || strings.Contains(comparison.Markdown(r), "###") {
			t.Errorf("not silent:\n%s", comparison.Markdown(r))
		}
	}
}

func TestABreakThatShowsOnlySometimesIsFound(t *testing.T) {
	if r := run(t, 20, scripted{}, sometimes(2, 1)); len(r.Breaks()) == 0 {
		t.Error("nothing is broken")
	}
}

func TestTheUpgradeRunsOnTheBasesState(t *testing.T) {
	misreads := func(c *scenario.Case) []trace.Violation {
		if c.Title != "stored old" {
			return nil
		}
		return withField("b", hidden)(c)
	}
	expect(t, run(t, 1, scripted{stores: "old"}, scripted{stores: "new", violations: misreads}), "broke-upgrade hidden-change [b] stored old")
}
