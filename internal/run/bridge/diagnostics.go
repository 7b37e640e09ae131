package bridge

import (
	"context"
	"reflect"
	"slices"
	"sync"
)

// Diagnostics collects what the bridge would show the user. Its exported methods but Context and
// Take are the logger interface that the bridge looks for.
type Diagnostics struct {
	mu       sync.Mutex
	messages []string
}

// Context returns a context in which the bridge logs to d, and lets its panics through unchanged.
func (d *Diagnostics) Context(parent context.Context) context.Context { return hostContext{parent, d} }

// Take returns the warnings and errors so far, and forgets them. It sorts them, since a Go map can decide their order.
func (d *Diagnostics) Take() []string {
	d.mu.Lock()
	defer d.mu.Unlock()
	messages := slices.Sorted(slices.Values(d.messages))
	d.messages = nil
	return messages
}

// Warn records a warning.
func (d *Diagnostics) Warn(message string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.messages = append(d.messages, message)
}

// Error records an error.
func (d *Diagnostics) Error(message string) { d.Warn(message) }

// Debug drops a message.
func (*Diagnostics) Debug(string) {}

// Info drops a message.
func (*Diagnostics) Info(string) {}

// StatusUntyped returns the logger for messages that a terminal shows only briefly.
func (d *Diagnostics) StatusUntyped() any { return d }

// A hostContext takes the place of the engine's log service. The bridge takes a logger only through
// context keys that it keeps private, so they are known here by their types' packages. The
// alternative, a gRPC host, would carry each of the SDK's debug lines over a socket.
type hostContext struct {
	context.Context
	diagnostics *Diagnostics
}

func (c hostContext) Value(key any) any {
	if t := reflect.TypeOf(key); t.Name() == "ctxKey" {
		switch t.PkgPath() {
		case modulePath + "/internal/logging":
			return c.diagnostics
		case modulePath + "/pkg/providerserver":
			return true // "a panic handler is installed": without a host, the bridge's own would panic too
		}
	}
	return c.Context.Value(key)
}
