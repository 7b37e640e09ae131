package props_test

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/kballard/go-shellquote"

	"github.com/bridgefuzz/bridgefuzz/corpus"
	"github.com/bridgefuzz/bridgefuzz/internal/check"
	"github.com/bridgefuzz/bridgefuzz/internal/check/mended"
	"github.com/bridgefuzz/bridgefuzz/internal/report"
	"github.com/bridgefuzz/bridgefuzz/internal/run/bridge"
	"github.com/bridgefuzz/bridgefuzz/internal/run/play"
	"github.com/bridgefuzz/bridgefuzz/internal/search/shrink"
	"github.com/bridgefuzz/bridgefuzz/internal/search/store"
	"github.com/bridgefuzz/bridgefuzz/internal/support/testflag"
	"github.com/bridgefuzz/bridgefuzz/props"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// A search checks cases with the known findings on.
type search struct {
	known *corpus.Corpus
	// reported holds what was said of each property and symptom. Go's fuzzer and rapid both run a
	// failing input again, and variations of it, and those must not be shrunk and saved in turn.
	reported map[string]string
	tally    tally
}

func newSearch(t testing.TB) *search {
	t.Helper()
	testflag.Long(t)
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
	return &search{known, map[string]string{}, newTally(t)}
}

// A checker is the part of testing.T that rapid.T has too.
type checker interface {
	Context() context.Context
	Fatal(...any)
	Skip(...any)
}

// Go's fuzzer ends the run if an input takes ten seconds. In that time a call must be seen to hang, and the hang get its verdict.
const (
	fuzzHangLimit = 6 * time.Second
	fuzzCaseLimit = 7500 * time.Millisecond
	fuzzGrace     = time.Second
	// Stopping the mended program can take another second.
	fuzzPatience = fuzzCaseLimit + fuzzGrace
)

// checkInTime is check for Go's fuzzer, which goes by the clock on the wall.
func (s *search) checkInTime(t checker, c *scenario.Case) {
	ctx, stop := context.WithTimeout(t.Context(), fuzzPatience)
	defer stop()
	ctx, cancel := play.Budget{Limit: fuzzCaseLimit, Grace: fuzzGrace}.Start(ctx)
	defer cancel()
	s.checkWith(ctx, t, play.Tools{Limit: fuzzHangLimit}, c)
}

func (s *search) check(t checker, c *scenario.Case) { s.checkWith(t.Context(), t, play.Tools{}, c) }

func (s *search) checkWith(ctx context.Context, t checker, tools play.Tools, c *scenario.Case) {
	start := time.Now()
	tools.Extras = play.Sampled
	result, err := check.Checker{Known: s.known, Tools: tools, Search: true, Unnamed: true}.Check(ctx, c)
	if err == nil && len(result.Violations) == 0 {
		err = props.Rejected(c, result.Steps)
	}
	switch s.tally.count(err); {
	case errors.Is(err, play.ErrAborted) && ctx.Err() == nil:
		t.Fatal(err)
	case err != nil:
		t.Skip(err)
	case result.Verdict() != props.Fail:
		return
	}
	v := props.Worst(result.New())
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
