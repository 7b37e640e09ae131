package props_test

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/kballard/go-shellquote"
	"pgregory.net/rapid"

	"github.com/bridgefuzz/bridgefuzz/corpus"
	"github.com/bridgefuzz/bridgefuzz/gen"
	"github.com/bridgefuzz/bridgefuzz/internal/explain"
	"github.com/bridgefuzz/bridgefuzz/internal/explain/mended"
	"github.com/bridgefuzz/bridgefuzz/internal/judge/harm"
	"github.com/bridgefuzz/bridgefuzz/internal/output/report"
	"github.com/bridgefuzz/bridgefuzz/internal/run/bridge"
	"github.com/bridgefuzz/bridgefuzz/internal/run/play"
	"github.com/bridgefuzz/bridgefuzz/internal/run/provider"
	"github.com/bridgefuzz/bridgefuzz/internal/search/shrink"
	"github.com/bridgefuzz/bridgefuzz/internal/search/store"
	"github.com/bridgefuzz/bridgefuzz/internal/support/testflag"
	"github.com/bridgefuzz/bridgefuzz/props"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// FuzzGenerated checks the case that the first of the fuzzer's bytes choose, and the others mutate.
func FuzzGenerated(f *testing.F) {
	const seeds = 16
	s := newSearch(f)
	for seed := range seeds {
		f.Add(randomChoices(seed))
	}
	f.Fuzz(func(t *testing.T, choices []byte) {
		head := min(len(choices), 2*bytesPerMutation)
		s.checkInTime(t, mutated(gen.Search{}.FromBytes(choices[:head]), choices[head:]))
	})
}

// FuzzMutated checks the variation of a corpus case that the fuzzer's bytes choose.
func FuzzMutated(f *testing.F) {
	s := newSearch(f)
	cases := s.known.Cases()
	for i := range cases {
		f.Add(uint(i), []byte{})
	}
	f.Fuzz(func(t *testing.T, base uint, choices []byte) {
		s.checkInTime(t, mutated(cases[base%uint(len(cases))], choices))
	})
}

const bytesPerMutation, mostMutations = 4, 4

// mutated makes one mutation for each few bytes. So an input that the fuzzer keeps for its coverage, and then
// extends or changes near its end, gives a case that is near the one that earned it.
func mutated(c *scenario.Case, choices []byte) *scenario.Case {
	for n := 1; len(choices) > 0; n++ {
		take := min(len(choices), bytesPerMutation)
		if n == mostMutations { // the rest, so that no change to the input is wasted
			take = len(choices)
		}
		c, choices = gen.MutateBytes(c, choices[:take]), choices[take:]
	}
	return c
}

func TestALongerInputMutatesTheCaseOfTheShorter(t *testing.T) {
	base, choices := gen.FromSeed(1, 0, nil), []byte("abcdefgh")
	first := mutated(base, choices[:bytesPerMutation])
	if got, want := mutated(base, choices), mutated(first, choices[bytesPerMutation:]); store.Hash(got) != store.Hash(want) || store.Hash(got) == store.Hash(first) {
		t.Errorf("got\n%swant a mutation of\n%s", got.Encode(), first.Encode())
	}
}

func TestGeneratedCasesShowNothingNew(t *testing.T) {
	s := newSearch(t)
	rapid.Check(t, func(t *rapid.T) { s.check(t.Context(), t, gen.Search{}.Cases().Draw(t, "case")) })
}

func TestMutatedCasesShowNothingNew(t *testing.T) {
	s := newSearch(t)
	mutations := gen.Mutation(s.known.Cases())
	rapid.Check(t, func(t *rapid.T) { s.check(t.Context(), t, mutations.Draw(t, "case")) })
}

func TestCorpusReplays(t *testing.T) {
	s := newSearch(t)
	for _, entry := range s.known.Entries() {
		t.Run(entry.Name, func(t *testing.T) {
			replay := replayCommand(t, filepath.Join(repository(t), "corpus", entry.Name))
			result, err := props.Check(t.Context(), entry.Case, s.known)
			shows := func(v trace.Violation) bool { return explain.Shows(entry, v) }
			for attempt := 1; attempt < store.Attempts(entry.Case) && err == nil && !slices.ContainsFunc(result.Violations, shows); attempt++ {
				result, err = props.Check(t.Context(), entry.Case, s.known)
			}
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
				t.Errorf("%s\nBefore shrinking: %s", s.describe(t, entry.Case, harm.Worst(result.New()), time.Now()), replay)
			case !bridge.Pinned():
			case fixed:
				t.Errorf("The witness no longer shows its finding. If the bug is fixed, make it a regression with bridgefuzz keep.\n%s", replay)
			case entry.Case.Finding != nil && !slices.ContainsFunc(result.Violations, takesOwnFix(entry)):
				t.Errorf("Other fixes explain this witness, so it shows no cause of its own.\n%s", replay)
			}
		})
	}
}

func takesOwnFix(witness corpus.Entry) func(trace.Violation) bool {
	return func(v trace.Violation) bool {
		return explain.Shows(witness, v) && slices.Contains(v.Findings, witness.Case.Finding.ID)
	}
}

// randomChoices is far shorter than a case needs. The rest of the choices then depend on every byte,
// so that the fuzzer wastes no mutation on bytes that no generator reads.
func randomChoices(seed int) []byte {
	choices := make([]byte, 2*bytesPerMutation)
	_, _ = rand.NewChaCha8([32]byte{byte(seed)}).Read(choices) // it never fails
	return choices
}

// A search checks cases with the known findings on.
type search struct {
	known *corpus.Corpus
	// reported holds what was said of each property and symptom. Go's fuzzer and rapid both run a
	// failing input again, and variations of it, and those must not be shrunk and saved in turn.
	reported map[string]string
}

func newSearch(t testing.TB) *search {
	t.Helper()
	known, err := corpus.Load()
	if err != nil {
		t.Fatal(err)
	}
	// Go's fuzzer would take the first build, inside an input, for a hang.
	if _, err := mended.Program(); err != nil {
		t.Fatal(err)
	}
	testflag.Repeatable(t)
	// The case itself is shrunk, which goes further than shrinking the choices that made it.
	testflag.Default(t, "rapid.shrinktime", "0s")
	testflag.Default(t, "test.fuzzminimizetime", "1x")
	return &search{known, map[string]string{}}
}

// A checker is the part of testing.T that rapid.T has too.
type checker interface {
	Context() context.Context
	Fatal(...any)
	Skip(...any)
}

// checkInTime gives up on a case just after a hang would be seen, and before Go's fuzzer would end the run for it.
func (s *search) checkInTime(t checker, c *scenario.Case) {
	ctx, cancel := play.Within(t.Context(), 9*time.Second)
	defer cancel()
	s.check(ctx, t, c)
}

func (s *search) check(ctx context.Context, t checker, c *scenario.Case) {
	start, tools := time.Now(), play.Models()
	tools.Repeats = play.FewPlans
	checked, err := explain.Explainer{Known: s.known, Unnamed: true}.Check(ctx, tools, c)
	result := (*props.Result)(checked)
	switch {
	case errors.Is(err, play.ErrAborted):
		t.Fatal(err)
	case err != nil:
		t.Skip(err) // the generators' own tests bound the share of invalid cases
	case result.Verdict() != props.Fail:
		return
	}
	v := harm.Worst(result.New())
	kind := v.Property + " " + v.Symptom
	if s.reported[kind] == "" {
		s.reported[kind] = s.describe(t, c, v, start)
	}
	t.Fatal(s.reported[kind])
}

// describe shrinks and saves a failure, and returns the text that reports it.
func (s *search) describe(t checker, c *scenario.Case, v trace.Violation, start time.Time) string {
	const budget = 8 * time.Second // Go's fuzzer allows an input ten
	ctx, cancel := context.WithDeadline(t.Context(), start.Add(budget))
	defer cancel()
	c, v = shrink.Violation(ctx, c, v, s.known)
	origin := "Found by go test."
	if ctx.Err() != nil {
		origin += " Not fully shrunk."
	}
	name, c := store.Failure(c, v, bridge.TestedVersion(), origin)
	dir := cmp.Or(os.Getenv("BRIDGEFUZZ_OUT"), "out")
	if !filepath.IsAbs(dir) {
		dir = filepath.Join(repository(t), dir)
	}
	text := fmt.Sprintf("%s\n%s", report.Sentence(v), c.Encode())
	file, err := store.Save(dir, name, c)
	if err != nil {
		return text + err.Error()
	}
	return text + "To replay it: " + replayCommand(t, file)
}

func replayCommand(t checker, file string) string {
	if !bridge.Pinned() {
		build := shellquote.Join("make", "-C", repository(t), "build", "BRIDGE="+os.Getenv("BRIDGE"))
		return build + " && " + shellquote.Join(filepath.Join(repository(t), "bin", "bridgefuzz"), "replay", file)
	}
	return shellquote.Join("go", "-C", repository(t), "run", "./cmd/bridgefuzz", "replay", file)
}

func repository(t checker) string {
	root, err := filepath.Abs("..")
	if err != nil {
		t.Fatal(err)
	}
	return root
}
