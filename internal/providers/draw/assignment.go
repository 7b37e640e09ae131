package draw

import (
	"cmp"
	"slices"

	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// An Assignment gives a field a value. A null one stands for a small value that the field takes.
type Assignment struct {
	At    edit.Address
	Value scenario.Value
}

// Assignments returns those that try a field: one for each word that its validator lists, or else a null one.
func (s *Subject) Assignments(at edit.Address) (all []Assignment, err error) {
	words, err := s.Listed(at)
	for _, word := range words {
		all = append(all, Assignment{at, holding(at.Field(s.Schema), word, 1)})
	}
	if all == nil {
		all = []Assignment{{At: at}}
	}
	return all, err
}

// Least returns a small configuration that has what the resource requires, and those of the assignments that it then takes.
func (s *Subject) Least(assignments ...Assignment) (scenario.Value, error) {
	config, err := s.least(nil, 0)
	for _, a := range assignments {
		if a.Value.IsNull() && err == nil {
			a.Value, err = s.least(a.At, 0)
		}
		with, failed := s.with(config, a.At, a.Value)
		config, err = with, cmp.Or(err, failed)
	}
	if err != nil {
		return config, err
	}
	return s.Repair(config)
}

// In reports whether a configuration has the assignment.
func (a Assignment) In(config scenario.Value) bool {
	return slices.ContainsFunc(edit.ObjectsAt(config, a.At.Parent()), func(object scenario.Value) bool {
		v := object.Get(a.At.Name())
		return !v.IsNull() && (a.Value.IsNull() || a.Value.Equal(v))
	})
}
