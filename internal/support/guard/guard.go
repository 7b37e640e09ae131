// Package guard turns a panic or a hang in the code under test into an error.
package guard

import (
	"context"
	"errors"
	"fmt"
	"path"
	"runtime"
	"slices"
	"strings"
)

// The errors of a call that did not return in time, and of one that panicked.
var (
	ErrHang  = errors.New("hang")
	ErrPanic = errors.New("panic")
)

// Restated returns an error with the text of another, that errors.Is still takes for its cause.
func Restated(text string, cause error) error { return restated{text, cause} }

type restated struct {
	text  string
	cause error
}

func (e restated) Error() string { return e.text }
func (e restated) Unwrap() error { return e.cause }

// Recover runs f. A panic becomes an error that names its value and the function that raised it.
func Recover(f func() error) (err error) {
	defer func() {
		if value := recover(); value != nil {
			stack := panicStack()
			err = panicked{fmt.Errorf("%w: %v (in %s)", ErrPanic, value, origin(stack)), stack}
		}
	}()
	return f()
}

type panicked struct {
	error
	// stack holds the names of the functions that were running, the innermost first.
	stack []string
}

func (e panicked) Unwrap() error { return e.error }

// PanickedUnder reports whether err is a panic that was raised while a function with that in its name was running.
func PanickedUnder(err error, function string) bool {
	p, _ := errors.AsType[panicked](err)
	return slices.ContainsFunc(p.stack, func(name string) bool { return strings.Contains(name, function) })
}

func panicStack() (names []string) {
	const framesAbovePanic, mostFrames = 3, 128
	stack := make([]uintptr, mostFrames)
	frames := runtime.CallersFrames(stack[:runtime.Callers(framesAbovePanic, stack)])
	for more := true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		names = append(names, path.Base(frame.Function))
	}
	return names
}

// origin looks past the runtime, and past assertion helpers that panic for their callers.
func origin(stack []string) string {
	return stack[max(0, slices.IndexFunc(stack, func(name string) bool {
		return !strings.HasPrefix(name, "runtime.") && !strings.HasPrefix(name, "contract.")
	}))]
}

// Until runs f as Recover does, and gives up on it with the context's cause. A goroutine cannot be stopped, so the
// caller must not touch again what f uses. If the context cannot end, f runs on the caller's goroutine.
func Until[T any](ctx context.Context, f func() (T, error)) (T, error) {
	type result struct {
		value T
		err   error
	}
	run := func() (r result) {
		r.err = Recover(func() (err error) {
			r.value, err = f()
			return err
		})
		return r
	}
	if ctx.Done() == nil {
		r := run()
		return r.value, r.err
	}
	done := make(chan result, 1)
	go func() { done <- run() }()
	select {
	case r := <-done:
		return r.value, r.err
	case <-ctx.Done():
		var none T
		return none, context.Cause(ctx)
	}
}
