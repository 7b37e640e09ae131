package history

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/bridgefuzz/bridgefuzz/internal/check/mended"
	"github.com/bridgefuzz/bridgefuzz/internal/selfcheck/mutants"
)

func TestEachFixOfTheListIsPlanted(t *testing.T) {
	list, err := Load()
	if err != nil {
		t.Fatal(err)
	}
	pinned, err := mended.PinnedDir(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	files, err := Files(os.DirFS(pinned))
	if err != nil {
		t.Fatal(err)
	}
	code := bytes.Join(slices.Collect(maps.Values(files)), nil)
	if got := bytes.Count(code, []byte("mutantswitch.On(")); got != len(list.Pulls) {
		t.Errorf("the bridge has %d switches for %d bugs", got, len(list.Pulls))
	}
	for i, p := range list.Pulls {
		if p.Number%2 != 0 || i > 0 && p.Number <= list.Pulls[i-1].Number {
			t.Errorf("%d is odd, or out of order", p.Number)
		}
		if !bytes.Contains(code, fmt.Appendf(nil, "mutantswitch.On(%d)", p.Number)) {
			t.Errorf("%d is not planted", p.Number)
		}
		if witness, err := p.Witness(); err != nil || witness == nil && p.Lacks == "" {
			t.Errorf("%d has no witness, and the list does not say what it lacks: %v", p.Number, err)
		}
	}
}

func after(cases int) mutants.Result { return mutants.Result{Catch: &mutants.Catch{After: cases}} }

func TestTheTableCountsEachSeedApart(t *testing.T) {
	got := Table([]uint64{5, 6}, []Row{
		{Pull: Pull{Number: 2, Commit: "abc", What: "one"}, Searches: []mutants.Result{after(7), {}}},
		{Pull: Pull{Number: 4, Commit: "def", What: "two"}, Searches: []mutants.Result{after(1), after(300)}},
	})
	want := []string{"pull|commit|seed 5|seed 6|bug", "2|abc|7|missed|one", "4|def|1|300|two", "caught||2 of 2|1 of 2|", ""}
	if diff := cmp.Diff(want, strings.Split(strings.ReplaceAll(got, "\t", "|"), "\n")); diff != "" {
		t.Error(diff)
	}
}

func TestEachMissMustSayWhatItLacks(t *testing.T) {
	caught, missedOnce := []mutants.Result{after(1), after(2)}, []mutants.Result{after(1), {}}
	for want, test := range map[string]struct {
		row       Row
		accounted bool
	}{
		"":               {Row{Shown: &caught[0], Searches: caught}, true},
		"0 lacks a hook": {Row{Pull: Pull{Lacks: "a hook"}, Searches: missedOnce}, true},
		"0 is missed, and the list does not say why: never evaluated": {Row{Searches: missedOnce}, false},
		"0 is caught, though the list says that it lacks a hook":      {Row{Pull: Pull{Lacks: "a hook"}, Searches: caught}, false},
		"0 is not shown by its witness: never evaluated":              {Row{Shown: new(mutants.Result), Searches: caught}, false},
	} {
		if lines, accounted := Audit([]Row{test.row}); strings.Join(lines, "\n") != want || accounted != test.accounted {
			t.Errorf("got %q and %t, want %q and %t", lines, accounted, want, test.accounted)
		}
	}
}
