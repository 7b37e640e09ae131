package mutants

import (
	"context"
	"errors"
	"os"
	"testing"
	"time"

	"github.com/bridgefuzz/bridgefuzz/corpus"
	"github.com/bridgefuzz/bridgefuzz/gen"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

const pretendVariable = "BRIDGEFUZZ_PRETEND_RUNNER"

// TestMain lets the test binary act as the runner, whose mutant 1 dies in the case titled "fatal".
func TestMain(m *testing.M) {
	if os.Getenv(pretendVariable) == "" {
		os.Exit(m.Run())
	}
	_ = Serve(func(c *scenario.Case) Answer {
		if os.Getenv(Variable) == "1" && c.Title == "fatal" {
			os.Exit(2)
		}
		return Answer{Evaluated: []int{1}}
	}, func(c *scenario.Case) Answer { return Answer{Evaluated: []int{len(c.Title) % 2}} })
}

type checkerFunc func(*scenario.Case) Answer

func (f checkerFunc) Check(_ context.Context, c *scenario.Case) (Answer, error) { return f(c), nil }
func (checkerFunc) Stop()                                                       {}

func pretend(answer func(id int, c *scenario.Case) Answer, titles ...string) *Benchmark {
	b := &Benchmark{NewChecker: func(id int) Checker {
		return checkerFunc(func(c *scenario.Case) Answer { return answer(id, c) })
	}}
	for i, title := range titles {
		c := gen.Search{}.FromSeed(99, i)
		c.Title = title
		b.Corpus = append(b.Corpus, corpus.Entry{Name: title, Case: c})
	}
	return b
}

func try(t *testing.T, b *Benchmark, budget Budget) Result {
	t.Helper()
	_, surveyErr := b.Survey(t.Context(), 7, budget)
	result, err := b.Try(t.Context(), Mutant{ID: 1})
	if err := errors.Join(surveyErr, err); err != nil {
		t.Fatal(err)
	}
	return result
}

func TestOnlyTheMutantsOwnNewViolationIsACatch(t *testing.T) {
	fresh, known := Violation{Kind: "a/b"}, Violation{Kind: "a/b", Finding: "f"}
	evaluating := func(vs ...Violation) Answer { return Answer{Evaluated: []int{1}, Violations: vs} }
	for name, test := range map[string]struct {
		unmutated []Answer // in turn
		mutant    Answer
		want      string
	}{
		"new":                {[]Answer{evaluating()}, evaluating(fresh), "caught as a/b by case"},
		"no longer known":    {[]Answer{evaluating(known)}, evaluating(fresh), "caught as a/b by case"},
		"beside another":     {[]Answer{evaluating(fresh)}, evaluating(fresh, Violation{Kind: "c/d"}), "caught as c/d by case"},
		"the bridge's own":   {[]Answer{evaluating(fresh)}, evaluating(fresh), "survived 1 cases"},
		"its own, at times":  {[]Answer{evaluating(), evaluating(), evaluating(fresh)}, evaluating(fresh), "survived 1 cases"},
		"known":              {[]Answer{evaluating()}, evaluating(known), "survived 1 cases; hidden by f in case"},
		"unseen":             {[]Answer{evaluating()}, Answer{Digest: "other"}, "survived 1 cases; changes case"},
		"in an unused place": {[]Answer{{Evaluated: []int{2}}}, evaluating(fresh), "never evaluated"},
	} {
		runs := -1
		b := pretend(func(id int, _ *scenario.Case) Answer {
			if id != unmutated {
				return test.mutant
			}
			runs++
			return test.unmutated[runs%len(test.unmutated)]
		}, "case")
		if got := try(t, b, Budget{}).Outcome(); got != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}

func TestTheBudgetIsTheSearchsOwnFirstCases(t *testing.T) {
	search := gen.Search{SDKs: []scenario.SDK{scenario.SDKv2}}
	b := pretend(func(id int, c *scenario.Case) Answer {
		answer := Answer{Evaluated: []int{1}, CPU: time.Second}
		if id != unmutated && string(c.Encode()) == string(search.FromSeed(7, 4).Encode()) {
			answer.Violations = []Violation{{Kind: "a/b"}}
		}
		return answer
	}, "one", "two")
	b.Search = search
	if catch := try(t, b, Budget{Cases: 9}).Catch; catch == nil || catch.After != 5 {
		t.Errorf("got %+v, want a catch after 5 cases", catch)
	}
	b.Skip = 5
	if got := try(t, b, Budget{Cases: 9}).Outcome(); got != "survived 6 cases" {
		t.Errorf("past the case that catches it, got %q", got)
	}
	b.Skip = 0
	for budget, want := range map[Budget]string{
		{CPU: 4 * time.Second}:       "survived 6 cases",
		{CPU: 5 * time.Second}:       "caught as a/b by case 4 of seed 7",
		{Cases: 4, CPU: time.Minute}: "survived 6 cases",
		{Cases: 5, CPU: time.Second}: "caught as a/b by case 4 of seed 7",
	} {
		if got := try(t, b, budget).Outcome(); got != want {
			t.Errorf("%v: got %q, want %q", budget, got, want)
		}
	}
}

func TestADeathIsACatch(t *testing.T) {
	t.Setenv(pretendVariable, "1")
	b := pretend(nil, "harmless", "fatal")
	b.NewChecker = Processes(os.Args[0])
	if got, want := try(t, b, Budget{}).Outcome(), "caught as no-crash/death by fatal"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAScreenOnlyChoosesTheCases(t *testing.T) {
	t.Setenv(pretendVariable, "1")
	b := pretend(nil, "even", "odd", "fatal")
	b.NewChecker, b.Screen = Processes(os.Args[0]), true
	if got := try(t, b, Budget{}); got.Reached != 2 || got.Outcome() != "caught as no-crash/death by fatal" {
		t.Errorf("got %q after reaching %d cases, want a death in the second of 2", got.Outcome(), got.Reached)
	}
}

func TestARunnerThatCannotStartIsNoCatch(t *testing.T) {
	if answer, err := Processes("false")(1).Check(t.Context(), gen.Search{}.FromSeed(1, 0)); err == nil {
		t.Errorf("got %v, want an error", answer)
	}
}
