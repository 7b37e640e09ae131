package provider

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/internal/model/release"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// ErrUnsupported marks a schema that is valid, but needs a newer SDK than the bridge has.
var ErrUnsupported = errors.New("the SDK of this bridge is too old for this")

// Validate runs the SDK's own check of a schema, which Pulumi's fork of it leaves out at run time.
// An error starts with the JSON path of the field at fault, below at.
func Validate(at string, sdk scenario.SDK, fields scenario.Schema) error {
	if !hasWriteOnly {
		if path, found := findWriteOnly(fields); found {
			return fmt.Errorf("%s%s.write_only: %w", at, path, ErrUnsupported)
		}
	}
	if sdk == scenario.Framework {
		if problems := frameworkSchema(fields, scenario.StringID).ValidateImplementation(context.Background()).Errors(); len(problems) > 0 {
			return fmt.Errorf("%s: the Framework rejects this schema: %s: %s", at, problems[0].Summary(), oneLine(problems[0].Detail()))
		}
		return nil
	}
	err := New(sdk, fields, nil).NewSDKv2().InternalValidate()
	if err == nil {
		return nil
	}
	fields, _ = SplitTimeouts(fields)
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
		alone := fields[name].Clone()
		for _, f := range append(edit.Fields(alone.Block), alone) { // it has no other field to name
			f.ConflictsWith, f.RequiredWith, f.ExactlyOneOf = nil, nil, nil
		}
		if cause := (schema.InternalMap{name: sdkField(alone)}).InternalValidate(nil); cause != nil {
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
			return "." + name + map[bool]string{false: ".block", true: ".attributes"}[fields[name].Nested] + path, true
		}
	}
	return "", false
}

// ValidateSettings is Validate for the provider's own fields.
func ValidateSettings(r release.Release) error {
	if r.SDK == scenario.SDKv2 {
		return (&schema.Provider{Schema: sdkFields(r.Settings)}).InternalValidate()
	}
	server, err := Provider{Release: r}.Over(nil).NewServer()
	if err != nil {
		return err
	}
	answer, err := server.GetProviderSchema(context.Background(), &tfprotov6.GetProviderSchemaRequest{})
	if err == nil && len(answer.Diagnostics) > 0 {
		err = fmt.Errorf("the Framework rejects this schema: %s", oneLine(answer.Diagnostics[0].Detail))
	}
	return err
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }
