// Package bridge is a model of the Pulumi engine for one resource. It makes the engine's calls,
// through the engine's own marshalling, to the real bridge, and is the only package that calls it.
package bridge

import (
	"context"
	"reflect"
	"sync"

	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfbridge"
	shimv2 "github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfshim/sdk-v2"
	pulumirpc "github.com/pulumi/pulumi/sdk/v3/proto/go"

	"github.com/bridgefuzz/bridgefuzz/internal/provider"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// The bridged provider's version, and its resource's type.
const (
	ProviderVersion = "1.0.0"
	Token           = provider.Name + ":index/thing:Thing"
)

// NewServer returns the real bridge around a provider. Call it with a context from Diagnostics.Context.
func NewServer(p provider.Provider, accuratePreviews *bool) pulumirpc.ResourceProviderServer {
	info := tfbridge.ProviderInfo{
		P:       shimv2.NewProvider(p.NewSDKv2()),
		Name:    provider.Name,
		Version: ProviderVersion,
		Resources: map[string]*tfbridge.ResourceInfo{
			provider.ResourceType: {Tok: Token, Fields: fieldOverrides(p.Schema)},
		},
	}
	if accuratePreviews != nil {
		info.EnableAccurateBridgePreview = *accuratePreviews // only older bridges read it
	}
	return tfbridge.NewProvider(new(Diagnostics).Context(context.Background()), nil, info.Name, info.Version, info.P, info, nil)
}

func fieldOverrides(schema scenario.Schema) map[string]*tfbridge.SchemaInfo {
	var fields map[string]*tfbridge.SchemaInfo
	for name, f := range schema {
		if info := overrides(f); info != nil {
			if fields == nil {
				fields = map[string]*tfbridge.SchemaInfo{}
			}
			fields[name] = info
		}
	}
	return fields
}

// overrides returns nil where there are none, as real providers do.
func overrides(f *scenario.Field) *tfbridge.SchemaInfo {
	var elem *tfbridge.SchemaInfo
	if fields := fieldOverrides(f.Block); fields != nil {
		elem = &tfbridge.SchemaInfo{Fields: fields}
	} else if f.Elem != nil {
		elem = overrides(f.Elem)
	}
	if elem == nil && f.Pulumi == (scenario.Overrides{}) {
		return nil
	}
	return &tfbridge.SchemaInfo{Name: f.Pulumi.Name, MaxItemsOne: f.Pulumi.MaxItemsOne, Secret: f.Pulumi.Secret, Elem: elem}
}

// Diagnostics collects what the bridge would show the user. Its exported methods but Context and
// Take are the logger interface that the bridge looks for.
type Diagnostics struct {
	mu       sync.Mutex
	messages []string
}

// Context returns a context in which the bridge logs to d, and lets its panics through unchanged.
func (d *Diagnostics) Context(parent context.Context) context.Context { return hostContext{parent, d} }

// Take returns the warnings and errors so far, and forgets them.
func (d *Diagnostics) Take() []string {
	d.mu.Lock()
	defer d.mu.Unlock()
	messages := d.messages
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

// A hostContext stands in for the engine's log service. The bridge takes a logger only through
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
