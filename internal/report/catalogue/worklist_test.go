package catalogue

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/bridgefuzz/bridgefuzz/corpus"
	"github.com/bridgefuzz/bridgefuzz/fixes"
	"github.com/bridgefuzz/bridgefuzz/internal/check"
	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/internal/search/reach"
	"github.com/bridgefuzz/bridgefuzz/props"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

func row(harm string, bridge reach.Bridge, resources int) reach.Row {
	return reach.Row{Harm: harm, Bridge: bridge, Addresses: make([]string, resources)}
}

func TestTheRankGoesByWhatRealResourcesMeet(t *testing.T) {
	entry := func(id string, witnessed *props.Symptom, contrived string, rows ...reach.Row) Entry {
		c := &scenario.Case{Finding: &scenario.Finding{Property: witnessed.Property.Name, Symptom: witnessed.Name}}
		return Entry{ID: id, Witnesses: []corpus.Entry{{Case: c}}, Explanation: scenario.Explanation{Contrived: contrived}, Reach: rows}
	}
	ranked := []Entry{
		entry("two static crashes", props.TooWide, "odd", row("crash", "static SDKv2", 1), row("crash", "static Framework", 1)),
		entry("many dynamic ones", props.Error, "", row("crash", "static SDKv2", 1), row("crash", "dynamic SDKv2", 800)),
		entry("one crash", props.Error, "", row("crash", "static SDKv2", 1), row("wording", "static SDKv2", 900)),
		entry("replaces only its witness", props.UnwantedReplace, "", row("spurious change", "static SDKv2", 200)),
		entry("unmet replacement", props.UnwantedReplace, ""),
		entry("unmet wording", props.TooWide, ""),
		entry("contrived", props.UnwantedReplace, "odd"),
	}
	for i, better := range ranked {
		for _, worse := range ranked[i+1:] {
			if ByRank(better, worse) >= 0 || ByRank(worse, better) <= 0 {
				t.Errorf("%q must come before %q", better.ID, worse.ID)
			}
		}
	}
}

func TestReachIsFoundUnderAnOldID(t *testing.T) {
	e := Entry{ID: "new", Explanation: scenario.Explanation{Formerly: []string{"old"}}}
	rows := e.ReachIn(reach.Table{Findings: map[string][]reach.Row{
		"new": {row("wording", "dynamic SDKv2", 3)}, "old": {row("leak", "static Framework", 2)}, "other": {row("crash", "static SDKv2", 9)},
	}})
	if got, want := rows.String(), "leak: 2 static, 0 dynamic; wording: 0 static, 3 dynamic"; got != want || rows[0].Harm != "leak" {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTheStoredReachHasOnlyWhatItsSearchCouldMeet(t *testing.T) {
	all := slices.Concat(Of(builtin(t)))
	if len(Measured().Findings) == 0 {
		t.Fatal("there are no counts")
	}
	for id := range Measured().Findings {
		i := slices.IndexFunc(all, func(e Entry) bool { return e.ID == id || slices.Contains(e.Formerly, id) })
		if i < 0 {
			t.Errorf("%s is no finding; run `make reach`", id)
		} else if edit.AnyField(all[i].Witnesses[0].Case, func(f *scenario.Field) bool { return f.Pulumi.Asset }) {
			t.Errorf("%s needs an asset, and a search of a binary has none", id)
		}
	}
}

func TestWhatAWitnessIsSaidToNeedItNeeds(t *testing.T) {
	for _, e := range slices.Concat(Of(builtin(t))) {
		for _, w := range e.Witnesses {
			if e.Needs() == "" {
				break
			}
			without := w.Case.Clone()
			without.DynamicBridge, without.AccuratePreviews = false, nil
			result, err := check.Checker{}.Check(t.Context(), without)
			if err != nil {
				t.Fatal(err)
			}
			if slices.ContainsFunc(result.Violations, func(v trace.Violation) bool { return check.Shows(w, v) }) {
				t.Errorf("%s shows its bug without %s too, so take that out", w.Name, e.Needs())
			}
		}
	}
}

func TestAGradeIsTheWorstThatWasMeasured(t *testing.T) {
	var got []Grade
	for _, fix := range []fixes.Fix{
		{Effects: fixes.Effects{Default: fixes.Effect{Stacks: 9}}},
		{Effects: fixes.Effects{Default: fixes.Effect{Stacks: 9, Rewritten: 1}}},
		{Effects: fixes.Effects{Default: fixes.Effect{Stacks: 9}, OptedIn: fixes.Effect{Stacks: 9, Replaced: 1}}, Flag: new(fixes.Flag)},
		{Effects: fixes.Effects{Default: fixes.Effect{Stacks: 9, Failed: 1}}, Flag: new(fixes.Flag)},
		{},
	} {
		got = append(got, Patch{Fix: &fix}.Grade())
	}
	if diff := cmp.Diff(Grades, got); diff != "" {
		t.Error(diff)
	}
}
