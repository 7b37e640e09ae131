// Package provider builds a real SDKv2 provider from a case's schema, over a cloud in memory.
package provider

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"sync"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-mux/tf5to6server"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// The provider's name, and its only resource type.
const (
	Name         = "fuzz"
	ResourceType = "fuzz_thing"
)

// A Provider is one release of a provider, as both tools are given it.
type Provider struct {
	// Schema describes the resource, and carries the bridge's overrides for it.
	Schema scenario.Schema
	// NewSDKv2 makes a new instance of the provider.
	NewSDKv2 func() *schema.Provider
}

// The SDK writes to the standard logger on most calls, and has no switch for it.
var silenceSDK = sync.OnceFunc(func() { log.SetOutput(io.Discard) })

// New returns a provider whose resource has the given fields and lives in the cloud.
func New(fields scenario.Schema, cloud *Cloud) Provider {
	silenceSDK()
	return Provider{Schema: fields, NewSDKv2: func() *schema.Provider {
		return &schema.Provider{ResourcesMap: map[string]*schema.Resource{
			ResourceType: resource{fields, sdkFields(fields), cloud}.sdkResource(),
		}}
	}}
}

// NewServer makes a new instance of the provider that speaks protocol 6.
func (p Provider) NewServer() (tfprotov6.ProviderServer, error) {
	return tf5to6server.UpgradeServer(context.Background(), p.NewSDKv2().GRPCProvider)
}

// ErrUnsupported marks a schema that is valid, but needs a newer SDK than the bridge has.
var ErrUnsupported = errors.New("the SDK of this bridge is too old for this")

// Validate runs the SDK's own check of a schema, which Pulumi's fork of it leaves out at run time.
// An error starts with the JSON path of the field at fault, below at.
func Validate(at string, fields scenario.Schema) error {
	if path, found := findWriteOnly(fields); found && !hasWriteOnly {
		return fmt.Errorf("%s%s.write_only: %w", at, path, ErrUnsupported)
	}
	err := New(fields, nil).NewSDKv2().InternalValidate()
	if err == nil {
		return nil
	}
	if path, cause := findRejected(fields); cause != nil {
		at, err = at+path, cause
	}
	return fmt.Errorf("%s: the SDK rejects this schema: %w", at, err)
}

// findRejected finds the innermost field that is wrong by itself, since the SDK gives no path.
func findRejected(fields scenario.Schema) (path string, cause error) {
	for _, name := range fields.Names() {
		if path, cause := findRejected(fields[name].Block); cause != nil {
			return "." + name + ".block" + path, cause
		}
		if cause := (schema.InternalMap{name: sdkField(fields[name])}).InternalValidate(nil); cause != nil {
			return "." + name, cause
		}
	}
	return "", nil
}

func findWriteOnly(fields scenario.Schema) (path string, found bool) {
	for _, name := range fields.Names() {
		if fields[name].WriteOnly {
			return "." + name, true
		}
		if path, found := findWriteOnly(fields[name].Block); found {
			return "." + name + ".block" + path, true
		}
	}
	return "", false
}
