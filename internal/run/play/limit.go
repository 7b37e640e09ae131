package play

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/bridgefuzz/bridgefuzz/internal/run/binary"
)

// ErrTooSlow marks a case that was not judged, because it took too long. That says nothing against the bridge.
var ErrTooSlow = errors.New("the case was not judged")

// CaseLimit is the usual time for one case: several hundred times what a generated one takes, and enough to see a hang.
const CaseLimit = 20 * time.Second

// Within returns a context that ends a case after the limit, even in the middle of a call. Zero is no limit.
// The time that a provider's binary takes to start does not count.
func Within(ctx context.Context, limit time.Duration) (context.Context, context.CancelFunc) {
	return WithGrace(ctx, limit, CaseLimit)
}

// WithGrace is Within, and says how much time Extended adds.
func WithGrace(ctx context.Context, limit, grace time.Duration) (context.Context, context.CancelFunc) {
	if binary.Warm(); limit == 0 {
		return context.WithCancel(ctx)
	}
	return context.WithTimeoutCause(context.WithValue(ctx, extensionKey{}, extension{ctx, grace}), limit, tooSlow(limit))
}

type extensionKey struct{}

type extension struct {
	unlimited context.Context
	grace     time.Duration
}

// Extended returns a context from Within with more time, for what must follow a hang. It leaves any other as it is.
func Extended(ctx context.Context) (context.Context, context.CancelFunc) {
	e, limited := ctx.Value(extensionKey{}).(extension)
	if !limited {
		return context.WithCancel(ctx)
	}
	deadline, _ := ctx.Deadline()
	limit := max(time.Until(deadline), 0) + e.grace
	return context.WithTimeoutCause(e.unlimited, limit, tooSlow(limit.Round(time.Second)))
}

func tooSlow(limit time.Duration) error {
	return fmt.Errorf("%w within the limit of %s; raise that with --case-timeout", ErrTooSlow, limit)
}

// Ended returns the error of a case whose context has ended: ErrTooSlow if that was its own limit, and otherwise ErrAborted.
func Ended(ctx context.Context) error {
	if cause := context.Cause(ctx); errors.Is(cause, ErrTooSlow) {
		return cause
	}
	return fmt.Errorf("%w: %w", ErrAborted, context.Cause(ctx))
}
