package props_test

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/bridgefuzz/bridgefuzz/corpus"
	"github.com/bridgefuzz/bridgefuzz/gen"
	"github.com/bridgefuzz/bridgefuzz/internal/check"
	"github.com/bridgefuzz/bridgefuzz/internal/run/bridge"
	"github.com/bridgefuzz/bridgefuzz/internal/run/provider"
	"github.com/bridgefuzz/bridgefuzz/internal/support/testflag"
	"github.com/bridgefuzz/bridgefuzz/props"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// The stored cases were generated once, so that no edit to a generator can turn this test red.
func TestStoredCasesShowNothingNew(t *testing.T) {
	s := newSearch(t)
	lines, err := os.ReadFile("testdata/generated.jsonl")
	if err != nil || len(lines) == 0 {
		t.Fatal(err)
	}
	for line := range bytes.Lines(lines) {
		c, err := scenario.Decode(line)
		if err != nil {
			t.Fatal(err)
		}
		t.Run("", func(t *testing.T) { s.check(unskippable{t}, c) })
	}
}

// An unskippable fails for a case that was not judged. Each stored case was valid once, so only a fault of ours can change that.
type unskippable struct{ *testing.T }

func (t unskippable) Skip(reason ...any) {
	if err, _ := reason[0].(error); !errors.Is(err, provider.ErrUnsupported) {
		t.Fatal(reason...)
	}
	t.T.Skip(reason...)
}

// newDrawnSearch is for cases that rapid draws, which can meet a new bug whenever a generator changes.
func newDrawnSearch(t *testing.T) *search {
	t.Helper()
	if bridge.Pinned() && !testflag.Given("rapid.seed") && !testflag.Given("rapid.checks") {
		t.Skip("give -rapid.seed to run it")
	}
	return newSearch(t)
}

func TestGeneratedCasesShowNothingNew(t *testing.T) {
	s := newDrawnSearch(t)
	rapid.Check(t, func(t *rapid.T) { s.check(t, gen.Search{}.Cases().Draw(t, "case")) })
}

func TestMutatedCasesShowNothingNew(t *testing.T) {
	s := newDrawnSearch(t)
	mutations := gen.Mutation(s.known.Cases())
	rapid.Check(t, func(t *rapid.T) { s.check(t, mutations.Draw(t, "case")) })
}

func TestCorpusReplays(t *testing.T) {
	s := newSearch(t)
	for _, entry := range s.known.Entries() {
		t.Run(entry.Name, func(t *testing.T) {
			replay := replayCommand(t, filepath.Join(repository(t), "corpus", entry.Name))
			result, err := check.Checker{Known: s.known}.Reproduce(t.Context(), entry.Case)
			shows := func(v trace.Violation) bool { return check.Shows(entry, v) }
			fixed := err == nil && entry.Case.Finding != nil && !slices.ContainsFunc(result.Violations, shows)
			if fixed && !bridge.Pinned() {
				fmt.Printf("fixed: bridge %s does not show %s\n", bridge.Version(), entry.Name)
			}
			switch {
			case errors.Is(err, provider.ErrUnsupported):
				t.Skip(err)
			case err != nil:
				t.Errorf("%v\n%s", err, replay)
			case result.Verdict() == props.Fail:
				t.Errorf("%s\nBefore shrinking: %s", s.describe(t, entry.Case, props.Worst(result.New()), time.Now()), replay)
			case !bridge.Pinned():
			case fixed:
				t.Errorf("The witness no longer shows its finding. If the bug is fixed, make it a regression case with bridgefuzz keep.\n%s", replay)
			case entry.Case.Finding != nil && !slices.ContainsFunc(result.Violations, takesOwnFix(entry)):
				t.Errorf("Other fixes explain this witness, so it shows no cause of its own.\n%s", replay)
			}
		})
	}
}

func takesOwnFix(witness corpus.Entry) func(trace.Violation) bool {
	return func(v trace.Violation) bool {
		return check.Shows(witness, v) && slices.Contains(v.Findings, witness.Case.Finding.ID)
	}
}
