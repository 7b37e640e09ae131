package spelling

import (
	"slices"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// Unread returns the paths of the properties, in a resource's stored inputs or outputs, that no field has.
func (s *Shape) Unread(stored scenario.Value) []scenario.Path {
	return s.unread(nil, stored.Without(s.IDName()))
}

func (s *Shape) unread(at scenario.Path, v scenario.Value) (paths []scenario.Path) {
	switch {
	case v.IsNull() || s.IsScalar():
	case s.IsSequence() && s.HoldsFlat(v):
		return s.Elem.unread(at, v)
	case s.IsSequence():
		for i, e := range v.Elements() {
			paths = append(paths, s.Elem.unread(at.Index(i), e)...)
		}
	case s.Type == scenario.TypeMap:
		for _, key := range v.Keys() {
			paths = append(paths, s.Elem.unread(at.Key(key), v.Get(key))...)
		}
	default:
		for _, key := range v.Keys() {
			if field := s.Property(key); field != nil {
				paths = append(paths, field.unread(at.Name(key), v.Get(key))...)
			} else if !strings.HasPrefix(key, "__") && !v.Get(key).IsNull() && !s.hadProperty(key) {
				paths = append(paths, at.Name(key))
			}
		}
	}
	return paths
}

// hadProperty reports whether one of the lists or sets would have this name in a release that flattened it differently.
func (s *Shape) hadProperty(name string) bool {
	return slices.ContainsFunc(s.Fields, func(f *Shape) bool {
		return f.IsSequence() && (name == camelCase(f.TerraformName) || name == camelCase(Plural(f.TerraformName)))
	})
}
