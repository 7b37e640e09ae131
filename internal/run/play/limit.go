package play

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/bridgefuzz/bridgefuzz/internal/run/binary"
	"github.com/bridgefuzz/bridgefuzz/internal/support/effort"
	"github.com/bridgefuzz/bridgefuzz/internal/support/guard"
)

// These mark a case that was not judged, and say nothing against the bridge.
var (
	ErrTooSlow     = errors.New("the case was not judged")
	ErrProcessLost = errors.New("the case was not judged")
)

// IsUnjudged reports whether an error says nothing of the case, which may be valid.
func IsUnjudged(err error) bool {
	return errors.Is(err, ErrTooSlow) || errors.Is(err, ErrProcessLost) || errors.Is(err, ErrAborted) || errors.Is(err, binary.ErrLost)
}

// CaseLimit is the usual time for one case: several hundred times what a generated one takes, and enough to see a hang.
const CaseLimit = 20 * time.Second

// A Budget is the time for a case, by the clock of the package effort.
type Budget struct {
	// Limit is what the user allows, of which zero is no limit, and Spent is what another process has used of it.
	Limit, Spent time.Duration
	// Grace is how much Extended adds.
	Grace time.Duration
}

// Within returns a context that ends a case after the limit, even in the middle of a call. Zero is no limit.
func Within(ctx context.Context, limit time.Duration) (context.Context, context.CancelFunc) {
	return Budget{Limit: limit, Grace: CaseLimit}.Start(ctx)
}

// A timer is a Budget that is being spent.
type timer struct {
	Budget
	watch effort.Watch
	// outer is the context without the limit, and end ends the one with it.
	outer context.Context
	end   func()
}

type timerKey struct{}

// Start is Within. The time that a provider's binary takes to start does not count.
func (b Budget) Start(outer context.Context) (context.Context, context.CancelFunc) {
	binary.Warm()
	ctx, cancel := context.WithCancelCause(outer)
	t := &timer{b, effort.Start(), outer, func() {
		cancel(fmt.Errorf("%w within the limit of %s; raise that with --case-timeout", ErrTooSlow, b.Limit))
	}}
	stop := func() {}
	if b.Limit > 0 {
		stop = t.watch.AfterFunc(b.Limit-b.Spent, t.end)
	}
	return context.WithValue(ctx, timerKey{}, t), func() { stop(); cancel(nil) }
}

// BudgetOf returns that of a context as it stands, or nil if there is none.
func BudgetOf(ctx context.Context) *Budget {
	t, ok := ctx.Value(timerKey{}).(*timer)
	if !ok {
		return nil
	}
	return &Budget{t.Limit, t.Spent + t.watch.Elapsed(), t.Grace}
}

// Extended returns a context from Within with more time, for what must follow a hang. It leaves any other as it is.
func Extended(ctx context.Context) (context.Context, context.CancelFunc) {
	b := BudgetOf(ctx)
	if b == nil {
		return context.WithCancel(ctx)
	}
	b.Spent = min(b.Spent, b.Limit) - b.Grace
	return b.Start(ctx.Value(timerKey{}).(*timer).outer)
}

// hasEnded does not wait for the timer, so that a limit holds however short it is.
func hasEnded(ctx context.Context) bool {
	if b := BudgetOf(ctx); b != nil && b.Limit > 0 && b.Spent >= b.Limit {
		ctx.Value(timerKey{}).(*timer).end()
	}
	return ctx.Err() != nil
}

// Ended returns the error of a case whose context has ended: ErrTooSlow if that was its own limit, and otherwise ErrAborted.
func Ended(ctx context.Context) error {
	if cause := context.Cause(ctx); errors.Is(cause, ErrTooSlow) {
		return cause
	}
	return fmt.Errorf("%w: %w", ErrAborted, context.Cause(ctx))
}

// callLimit returns how long a call may take before it counts as a hang. A user who gives a case more time gives each
// of its calls more, and with no limit nothing hangs.
func callLimit(ctx context.Context, usual time.Duration) time.Duration {
	b := BudgetOf(ctx)
	if b == nil {
		return usual
	} else if b.Limit == 0 {
		return 0
	}
	return max(usual, b.Limit/5*2)
}

// callWithin makes a call that is given up when the case ends, or as a hang after the limit. Zero is no limit.
func callWithin[T any](ctx context.Context, limit time.Duration, f func() (T, error)) (T, error) {
	if limit > 0 {
		var cancel context.CancelCauseFunc
		ctx, cancel = context.WithCancelCause(ctx)
		defer cancel(nil)
		defer effort.Start().AfterFunc(limit, func() { cancel(fmt.Errorf("%w: no answer within %s", guard.ErrHang, limit)) })()
	}
	return guard.Until(ctx, f)
}
