package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/bridgefuzz/bridgefuzz/corpus"
	"github.com/bridgefuzz/bridgefuzz/internal/search/journal"
	"github.com/bridgefuzz/bridgefuzz/internal/support/testflag"
)

type outcome struct {
	Property, Symptom string
	Shrunk            bool
}

type summary struct {
	Seed, Cases, Comparisons, Resumed int
	Actions                           map[string]int
	New                               []outcome
}

func shortSearch(t *testing.T, args ...string) *exec.Cmd {
	return exec.CommandContext(t.Context(), "bridgefuzz",
		append([]string{"fuzz", "--fresh", "--sdk=sdkv2", "--plans=0", "--cases=12", "--seed=1", "--workers=2", "--json"}, args...)...)
}

func finish(t *testing.T, args ...string) (s summary) {
	t.Helper()
	output, err := shortSearch(t, args...).Output()
	if notJSON := json.Unmarshal(output, &s); notJSON != nil {
		t.Fatal(err, notJSON)
	}
	return s
}

// stopTwice signals a search each time it has recorded more than it had, and returns how many cases that is.
func stopTwice(t *testing.T, out string, signal syscall.Signal) (recorded int) {
	t.Helper()
	stopped, random := false, rand.New(rand.NewPCG(1, 0))
	for range 2 {
		running := shortSearch(t, "--resume", "--out", out)
		var printed bytes.Buffer
		running.Stdout = &printed
		if err := running.Start(); err != nil {
			t.Fatal(err)
		}
		ended := make(chan error, 1)
		go func() { ended <- running.Wait() }()
		for before := recorded; recorded == before && len(ended) == 0; time.Sleep(time.Duration(random.IntN(20)) * time.Millisecond) {
			if runs, err := journal.Read(out); err != nil {
				t.Fatal(err)
			} else if len(runs) > 0 {
				recorded = runs[0].Cases
			}
		}
		_ = running.Process.Signal(signal) // it may have ended
		err := <-ended
		if !strings.Contains(printed.String(), `"interrupted":false`) {
			if stopped = true; err == nil {
				t.Error("an unfinished search has the status 0")
			}
		}
		if _, err := corpus.Load(out); err != nil {
			t.Fatalf("a saved case is not whole: %v", err)
		}
	}
	if !stopped {
		t.Fatal("the search ended before it could be stopped")
	}
	return recorded
}

func TestAStoppedSearchResumesAsIfItHadRunOn(t *testing.T) {
	testflag.Long(t)
	t.Parallel()
	// Which further hits of a symptom are sampled depends on where the search was taken up.
	settled := func(s summary) summary {
		slices.SortFunc(s.New, func(a, b outcome) int { return strings.Compare(fmt.Sprint(a), fmt.Sprint(b)) })
		s.Resumed, s.New = 0, slices.Compact(s.New)
		return s
	}
	whole := settled(finish(t, "--out", t.TempDir()))
	for _, signal := range []syscall.Signal{syscall.SIGKILL, syscall.SIGINT, syscall.SIGTERM} {
		out := t.TempDir()
		recorded := stopTwice(t, out, signal)
		resumed := finish(t, "--resume", "--out", out)
		if resumed.Resumed < recorded || len(whole.New) == 0 {
			t.Errorf("%s: resumed at case %d, though %d were recorded; %d failures", signal, resumed.Resumed, recorded, len(whole.New))
		}
		if diff := cmp.Diff(whole, settled(resumed)); diff != "" {
			t.Errorf("%s: -never stopped +resumed:\n%s", signal, diff)
		}
	}
}
