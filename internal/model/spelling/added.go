package spelling

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/bridgefuzz/bridgefuzz/internal/model/stock"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// WithAdded returns a configuration with the values that a Pulumi provider's defaults, automatic names and assets stand for.
func (s *Shape) WithAdded(config scenario.Value) scenario.Value {
	return values.Rewrite(s.Field, config, func(f *scenario.Field, v scenario.Value) scenario.Value {
		switch {
		case v.IsNull() && s.UsesSDKv2Bridge() && s.isExcluded(f, config):
			return v
		case v.IsNull() && f.Pulumi.Default != nil:
			return *f.Pulumi.Default
		case v.IsNull() && f.Pulumi.AutoName:
			return scenario.String(stock.AutoName)
		default:
			return asFile(v)
		}
	})
}

// isExcluded reports whether f is a top-level field that cannot be set beside one that is. SDKv2's bridge gives it no default.
func (s *Shape) isExcluded(f *scenario.Field, config scenario.Value) bool {
	excludes := func(a, b *Shape) bool {
		return slices.Contains(slices.Concat(a.ConflictsWith, a.ExactlyOneOf), b.TerraformName)
	}
	i := slices.IndexFunc(s.Fields, func(field *Shape) bool { return field.Field == f })
	return i >= 0 && slices.ContainsFunc(s.Fields, func(other *Shape) bool {
		return config.Has(other.TerraformName) && (excludes(other, s.Fields[i]) || excludes(s.Fields[i], other))
	})
}

// asFile returns, for an asset, the path of the file that the bridge makes of it.
func asFile(v scenario.Value) scenario.Value {
	if !v.IsAsset() {
		return v
	}
	return scenario.String(filepath.Join(os.TempDir(), fmt.Sprintf("pulumi-asset-%x", sha256.Sum256([]byte(v.Text()))))).WithSecret(v.IsSecret())
}

// asNumber reads an int that Pulumi holds as a string. Any other text stays as it is.
func asNumber(v scenario.Value) scenario.Value {
	if n, err := scenario.ParseJSON([]byte(v.Text())); err == nil && n.Kind() == scenario.KindNumber {
		return n.WithSecret(v.IsSecret())
	}
	return v
}
