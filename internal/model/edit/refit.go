package edit

import (
	"maps"
	"slices"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// Refit drops from a case whatever its schemas no longer have room for: values, references to
// fields, and ignored paths. It edits the case in place.
func Refit(c *scenario.Case) {
	for _, schema := range Schemas(c) {
		refitSchema(schema, schema, c.Provider)
	}
	for i := range c.Steps {
		step, schema := &c.Steps[i], c.SchemaAt(i)
		maps.DeleteFunc(step.Remote, func(name string, _ scenario.Value) bool { return schema[name] == nil })
		maps.DeleteFunc(step.Upgrader, func(key string, _ scenario.Move) bool { return AddressOf(key).Field(schema) == nil })
		if step.Op.Plans() {
			step.Config = values.Configurable(schema, step.Config)
		}
		if len(c.Provider) == 0 {
			c.Provider, step.Provider = nil, scenario.Value{}
		}
		step.IgnoreChanges = slices.DeleteFunc(step.IgnoreChanges, func(path scenario.Path) bool { return !Ignorable(schema, path) })
	}
	fit := func(_ string, f *scenario.Field, v scenario.Value) scenario.Value { return Clamp(f, values.Fit(f, v)) }
	EachValue(c, fit)
	EachSettingValue(c, fit)
}

// Setting returns the provider's field that a mirror's source names, if it names one.
func Setting(source string) (name string, ok bool) { return strings.CutPrefix(source, "provider.") }

// References returns the lists in which a field names others, by paths from the resource.
func References(f *scenario.Field) []*[]string {
	return []*[]string{&f.ConflictsWith, &f.RequiredWith, &f.ExactlyOneOf}
}

// IsTied reports whether a field names any.
func IsTied(f *scenario.Field) bool {
	return slices.ContainsFunc(References(f), func(paths *[]string) bool { return len(*paths) > 0 })
}

func refitSchema(schema, root, settings scenario.Schema) {
	for _, f := range schema {
		refitSchema(f.Block, root, settings)
		f.Mirrors = slices.DeleteFunc(f.Mirrors, func(source string) bool {
			name, ok := Setting(source)
			return schema[source] == nil && (!ok || settings[name] == nil)
		})
		for _, paths := range References(f) {
			*paths = slices.DeleteFunc(*paths, func(path string) bool {
				return AddressOf(strings.ReplaceAll(path, ".0.", ".")).Field(root) == nil
			})
		}
		f.HashFields = slices.DeleteFunc(f.HashFields, func(name string) bool { return f.Block[name] == nil })
		if f.Type != scenario.TypeSet || len(f.HashFields) == 0 {
			f.HashFields = nil
		}
	}
}
