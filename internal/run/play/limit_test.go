package play

import (
	"context"
	"errors"
	"path/filepath"
	"testing"
	"time"

	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// Go's fuzzer leaves no room for more than was granted.
func TestAnExtendedCaseGetsItsGraceAndNoMore(t *testing.T) {
	limited, cancel := Budget{Limit: time.Nanosecond, Grace: time.Hour}.Start(t.Context())
	defer cancel()
	if <-limited.Done(); !errors.Is(Ended(limited), ErrTooSlow) {
		t.Errorf("it ended with %v", context.Cause(limited))
	}
	extended, cancel := Extended(limited)
	defer cancel()
	if b := BudgetOf(extended); hasEnded(extended) || (b.Limit-b.Spent).Round(time.Minute) != time.Hour {
		t.Errorf("it has %+v, and has ended with %v", b, extended.Err())
	}
}

func TestTheLimitOfACallFollowsThatOfTheCase(t *testing.T) {
	for limit, want := range map[time.Duration]time.Duration{0: 0, time.Second: HangLimit, CaseLimit: HangLimit,
		100 * time.Second: 40 * time.Second} {
		ctx, cancel := Within(t.Context(), limit)
		if got := callLimit(ctx, HangLimit); got != want {
			t.Errorf("a case of %s gives a call %s, want %s", limit, got, want)
		}
		cancel()
	}
}

func TestACaseWithAnAssetIsNotPlayedWithoutATemporaryFolder(t *testing.T) {
	c, err := scenario.ReadFile("../../../corpus/findings/assets-share-one-slot.json")
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("TMPDIR", filepath.Join(t.TempDir(), "gone"))
	if _, err := Models().Case(t.Context(), c); !errors.Is(err, ErrAborted) {
		t.Errorf("got %v", err)
	}
}
