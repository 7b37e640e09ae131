package bisect_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/bridgefuzz/bridgefuzz/internal/bridges/bisect"
	"github.com/bridgefuzz/bridgefuzz/internal/support/testflag"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

var (
	bug   = trace.Violation{Property: "diff-sound", Symptom: "spurious-entry"}
	older = trace.Violation{Property: "same-cloud", Symptom: "other-value"}
	crash = trace.Violation{Property: "no-crash", Symptom: "panic"}
)

func release(minor int) string { return fmt.Sprintf("v3.%d.0", minor) }

// history returns a search in which each letter is a release: good, bad, missing or crashing.
func history(letters string, good, bad int) bisect.Search {
	return bisect.Search{
		Good: release(good), Bad: release(bad), Progress: func(string, string) {},
		Replay: func(_ context.Context, version string) ([]trace.Violation, error) {
			var minor int
			if _, err := fmt.Sscanf(version, "v3.%d.0", &minor); err != nil || letters[minor] == 'm' {
				return nil, errors.New("not served")
			}
			return map[byte][]trace.Violation{'g': {older}, 'b': {older, bug}, 'c': {crash}}[letters[minor]], nil
		},
	}
}

func TestTheRangeIsAsNarrowAsTheReleasesAllow(t *testing.T) {
	testflag.Repeatable(t)
	rapid.Check(t, func(t *rapid.T) {
		before, after := rapid.StringMatching(`g[gmc]{0,12}`).Draw(t, "before"), rapid.StringMatching(`[bmc]{0,12}b`).Draw(t, "after")
		letters, good, bad := before+after, 0, len(before+after)-1
		wantGood, wantBad := strings.LastIndex(letters, "g"), strings.Index(letters, "b")
		if rapid.Bool().Draw(t, "a fix") {
			reversed := []byte(letters)
			slices.Reverse(reversed)
			letters, good, bad, wantGood, wantBad = string(reversed), bad, good, bad-wantGood, bad-wantBad
		}
		got, err := history(letters, good, bad).Run(t.Context())
		gap := max(wantGood-wantBad, wantBad-wantGood) - 1
		if err != nil || got.Good != release(wantGood) || got.Bad != release(wantBad) || len(got.Untried) != gap {
			t.Fatalf("%s: got %+v, %v", letters, got, err)
		}
	})
}

func TestWhatASearchSays(t *testing.T) {
	withPatch := history("gb", 0, 1)
	withPatch.Listed = []string{"v3.0.1", "v3.1.1"}
	for want, s := range map[string]bisect.Search{
		"diff-sound/spurious-entry: the first bad release is v3.2.0, which follows v3.1.0.":                                history("ggbb", 0, 3),
		"first fixed release is after v3.0.0, and no later than v3.3.0. Those between could not be tried: v3.1.0, v3.2.0.": history("bmcg", 3, 0),
		"could not be tried: v3.0.1.":            withPatch,
		"on v3.0.0 too, which was given as good": history("bb", 0, 1),
		"given as good, but it cannot be judged": history("cb", 0, 1),
		"not served":                             history("gm", 0, 1),
	} {
		result, err := s.Run(t.Context())
		if got := fmt.Sprint(result, err); !strings.Contains(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
