package main

import (
	"encoding/json"
	"math/rand/v2"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/bridgefuzz/bridgefuzz/corpus"
	"github.com/bridgefuzz/bridgefuzz/internal/search/journal"
)

func TestAKilledSearchResumes(t *testing.T) {
	t.Parallel()
	type symptom struct{ Property, Symptom string }
	type summary struct {
		Seed, Cases, Comparisons, Resumed int
		Actions                           map[string]int
		New                               []symptom
	}
	search := func(args ...string) *exec.Cmd {
		return exec.CommandContext(t.Context(), "bridgefuzz", append([]string{"fuzz", "--fresh", "--sdk=sdkv2", "--plans=0", "--cases=24", "--json"}, args...)...)
	}
	finish := func(args ...string) (s summary) {
		output, err := search(args...).Output()
		if notJSON := json.Unmarshal(output, &s); notJSON != nil {
			t.Fatal(err, notJSON)
		}
		return s
	}
	// Each kill comes a moment after the search has recorded more than it had.
	out, recorded, killed, random := t.TempDir(), 0, false, rand.New(rand.NewPCG(1, 0))
	for range 2 {
		running := search("--seed=1", "--resume", "--out", out)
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
		_ = running.Process.Kill() // it may have ended
		<-ended
		killed = killed || !running.ProcessState.Exited()
		if _, err := corpus.Load(out); err != nil {
			t.Fatalf("a saved case is not whole: %v", err)
		}
	}
	if !killed {
		t.Fatal("the search ended before it could be killed")
	}

	resumed, whole := finish("--seed=1", "--resume", "--out", out), finish("--seed=1", "--out", t.TempDir())
	if resumed.Resumed < recorded || len(whole.New) == 0 {
		t.Errorf("resumed at case %d, though %d were recorded; %d failures", resumed.Resumed, recorded, len(whole.New))
	}
	// Which further hits of a symptom are sampled depends on where the search was taken up.
	for _, s := range []*summary{&resumed, &whole} {
		slices.SortFunc(s.New, func(a, b symptom) int { return strings.Compare(a.Property+a.Symptom, b.Property+b.Symptom) })
		s.Resumed, s.New = 0, slices.Compact(s.New)
	}
	if diff := cmp.Diff(whole, resumed); diff != "" {
		t.Errorf("-never killed +resumed:\n%s", diff)
	}
}
