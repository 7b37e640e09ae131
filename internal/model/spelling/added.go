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
	return s.withAdded(config, config.Has)
}

// WithAddedToImported is WithAdded for a configuration that was made of a state, whose blanks Pulumi's inputs lack.
// It leaves out the optional values that a validator refuses, as its user would have to.
func (s *Shape) WithAddedToImported(config scenario.Value) scenario.Value {
	config = values.Rewrite(s.Field, config, func(f *scenario.Field, v scenario.Value) scenario.Value {
		if f.Optional && v.Equal(f.Rejects) {
			return scenario.Value{}
		}
		return v
	})
	return s.withAdded(config, func(name string) bool { return !values.IsBlank(config.Get(name)) })
}

func (s *Shape) withAdded(config scenario.Value, isInput func(name string) bool) scenario.Value {
	return values.Rewrite(s.Field, config, func(f *scenario.Field, v scenario.Value) scenario.Value {
		switch {
		case v.IsNull() && f.Pulumi.DefaultFrom == scenario.FromPreCheck:
			return *f.Pulumi.Default
		case v.IsNull() && IsFilledIn(f) && (s.SkipsDefault(f) || slices.ContainsFunc(s.Excluders(f), isInput)):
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

// IsFilledIn reports whether Pulumi gives the field a value where the program has none.
func IsFilledIn(f *scenario.Field) bool { return f.Pulumi.Default != nil || f.Pulumi.AutoName }

// SkipsDefault reports whether Check never gives a field its Pulumi default. SDKv2's passes over a deprecated, optional one.
func (s *Shape) SkipsDefault(f *scenario.Field) bool {
	return s.UsesSDKv2Bridge() && f.Deprecated && !f.Required && f.DefaultFunc != scenario.DefaultFuncRequired
}

// Excluders returns the names of the fields that cannot be set beside f, if that is one of the resource's own. Where
// one of them is set, SDKv2's bridge puts no default for f in the inputs. The dynamic bridge knows only of SDKv2's conflicts.
func (s *Shape) Excluders(f *scenario.Field) (names []string) {
	excludes := func(a, b *Shape) bool {
		return a != b && (slices.Contains(a.ConflictsWith, b.TerraformName) || !s.Dynamic && slices.Contains(a.ExactlyOneOf, b.TerraformName))
	}
	if i := slices.IndexFunc(s.Fields, func(field *Shape) bool { return field.Field == f }); i >= 0 && s.SDK == scenario.SDKv2 {
		for _, other := range s.Fields {
			if excludes(other, s.Fields[i]) || excludes(s.Fields[i], other) {
				names = append(names, other.TerraformName)
			}
		}
	}
	return names
}

// asFile returns, for an asset, the path of the file that the bridge makes of it.
func asFile(v scenario.Value) scenario.Value {
	if !v.IsAsset() {
		return v
	}
	name := fmt.Sprintf("pulumi-asset-%x", sha256.Sum256([]byte(v.Text())))
	return scenario.String(filepath.Join(os.TempDir(), name)).WithSecret(v.IsSecret())
}

// asNumber reads an int that Pulumi holds as a string. Any other text stays as it is.
func asNumber(v scenario.Value) scenario.Value {
	if n, err := scenario.ParseJSON([]byte(v.Text())); err == nil && n.Kind() == scenario.KindNumber {
		return n.WithSecret(v.IsSecret())
	}
	return v
}
