package play_test

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"github.com/bridgefuzz/bridgefuzz/internal/run/play"
)

// Go's fuzzer leaves no room for more than was granted.
func TestAnExtendedCaseEndsJustAfterItsGrace(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const limit, grace = 7500 * time.Millisecond, time.Second
		start := time.Now()
		limited, cancel := play.WithGrace(t.Context(), limit, grace)
		defer cancel()
		time.Sleep(6900 * time.Millisecond)
		extended, cancel := play.Extended(limited)
		defer cancel()
		<-extended.Done()
		if took := time.Since(start); took != limit+grace || !errors.Is(context.Cause(extended), play.ErrTooSlow) {
			t.Errorf("it ended after %s, with: %v", took, context.Cause(extended))
		}
	})
}
