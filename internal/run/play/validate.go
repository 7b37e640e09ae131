package play

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"

	"github.com/bridgefuzz/bridgefuzz/internal/model/declared"
	"github.com/bridgefuzz/bridgefuzz/internal/model/release"
	"github.com/bridgefuzz/bridgefuzz/internal/model/spelling"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/internal/run/bridge"
	"github.com/bridgefuzz/bridgefuzz/internal/run/provider"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// Validate checks that a case makes sense, that the SDK accepts its schemas, and that it can be
// written as a Pulumi program. An error names the JSON path and the cause.
func Validate(c *scenario.Case) error {
	if err := c.Validate(); err != nil {
		return err
	}
	r := release.First(c)
	shape := r.Shape()
	if err := validateRelease("$.schema", r, shape); err != nil {
		return err
	}
	for i, step := range c.Steps {
		r = r.After(step)
		var err error
		switch step.Op {
		case scenario.Upgrade:
			shape = r.Shape()
			err = validateRelease(fmt.Sprintf("$.steps[%d].schema", i), r, shape)
		case scenario.Apply, scenario.Plan:
			err = cmp.Or(validateSpelling(fmt.Sprintf("$.steps[%d].config", i), shape, step.Config), validatePaths(i, step),
				validateSpelling(fmt.Sprintf("$.steps[%d].provider", i), r.SettingsShape(), step.Provider))
		case scenario.State:
			err = cmp.Or(validateSpelling(fmt.Sprintf("$.steps[%d].values", i), shape, step.Values),
				validateStoredVersion(i, step.Pulumi, r.SchemaVersion))
		case scenario.Drift, scenario.Refresh, scenario.Import:
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func validateRelease(at string, r release.Release, shape *spelling.Shape) error {
	if err := provider.Validate(at, r.SDK, r.Schema); err != nil {
		return err
	}
	if err := shape.Collision(); err != nil {
		return fmt.Errorf("%s: %w", at, err)
	}
	for _, f := range shape.Fields {
		if f.Pulumi.Formerly != "" && shape.Property(f.Pulumi.Formerly) != nil {
			return fmt.Errorf("%s.%s.pulumi.formerly: a field has that name now", at, f.TerraformName)
		}
	}
	if r.Binary != "" {
		return validateBinary(at, r)
	}
	if r.Settings != nil {
		if err := cmp.Or(provider.ValidateSettings(r), r.SettingsShape().Collision()); err != nil {
			return fmt.Errorf("$.provider: %w", err)
		}
	}
	if r.Tfgen {
		if err := bridge.CheckBuild(r); err != nil {
			return fmt.Errorf("%s: %w", at, err)
		}
	}
	return nil
}

func validateSpelling(at string, shape *spelling.Shape, v scenario.Value) (err error) {
	values.Walk(shape.Field, v, func(path scenario.Path, f *scenario.Field, part scenario.Value) {
		if err == nil && spelling.IsFlat(f) && part.Len() > 1 {
			err = fmt.Errorf("%s.%s: Pulumi writes this field as its only element, so it cannot have %d", at, path, part.Len())
		}
	})
	return err
}

func validatePaths(step int, asked scenario.Step) error {
	options := map[string][]string{"pulumi_ignore_changes": asked.PulumiIgnoreChanges, "replace_on_changes": asked.ReplaceOnChanges}
	for key, texts := range options {
		for i, text := range texts {
			if path, err := resource.ParsePropertyPath(text); err != nil || len(path) == 0 {
				return fmt.Errorf("$.steps[%d].%s[%d]: want a path such as rules[*].port", step, key, i)
			}
		}
	}
	for i, path := range asked.IgnoreChanges {
		if slices.ContainsFunc(path, func(s scenario.PathStep) bool { return !spelling.CanWriteKey(s.Name) }) {
			return fmt.Errorf("$.steps[%d].ignore_changes[%d]: Pulumi has no path for a key that ends in a backslash and has a . or a [", step, i)
		}
	}
	return nil
}

// validateStoredVersion refuses state from a newer release than the case's, which no tool reads.
func validateStoredVersion(step int, stored *scenario.StoredState, version int) error {
	if stored == nil {
		return nil
	}
	meta, _ := scenario.ParseJSON([]byte(stored.Outputs.Get(spelling.MetaKey).Text())) // any other text is for the bridge to judge
	if newer, _ := strconv.Atoi(meta.Get("schema_version").Text()); newer > version {
		return fmt.Errorf(`$.steps[%d].pulumi.outputs.__meta: the state has schema version %d, and the case has %d; `+
			`set "schema_version": %[2]d in the case`,
			step, newer, version)
	}
	return nil
}

func validateBinary(at string, r release.Release) error {
	resource, err := provider.RealResource(r)
	switch key := strings.TrimSuffix(at, "schema"); {
	case err != nil:
		return fmt.Errorf("%sbinary: %w", key, err)
	case resource.SDK != r.SDK:
		return fmt.Errorf("%ssdk: %s is written with %s", key, r.Resource, resource.SDK)
	case r.Previous == nil && resource.Version != int64(r.SchemaVersion):
		return fmt.Errorf("$.schema_version: %s has version %d", r.Resource, resource.Version)
	}
	if err := declared.CheckPart(resource.Schema, r.Schema); err != nil {
		return fmt.Errorf("%s%w", at, err)
	}
	return nil
}

// CheckTempDir returns an ErrAborted unless the bridge can write the file that it makes of an asset.
func CheckTempDir() error {
	file, err := os.CreateTemp("", "bridgefuzz-")
	if err == nil {
		_, err = file.WriteString(".")
		err = errors.Join(err, file.Close(), os.Remove(file.Name()))
	}
	if err != nil {
		return fmt.Errorf("%w: the bridge writes assets to the temporary folder, so set TMPDIR to one that takes files: %w", ErrAborted, err)
	}
	return nil
}
