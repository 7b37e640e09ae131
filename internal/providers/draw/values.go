package draw

import (
	"fmt"
	"regexp"
	"slices"

	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/internal/run/binary"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// aboutOtherFields matches a complaint that no value of the field itself can satisfy.
var aboutOtherFields = regexp.MustCompile(
	`(?i)(must|cannot|can) be specified|conflicts with|missing (required|configuration)|Invalid (Attribute Combination|Block)`)

// validator tries values for one field, in a configuration that has nothing else. Once the binary is lost it sets the
// error, and asks no more.
func (s *Subject) validator(at edit.Address, lost *error) Validator {
	ask := func(v scenario.Value) (problems binary.Problems) {
		if *lost == nil {
			problems, *lost = problemsOf(s.Code.Validate(alone(s.Schema, at, v)))
		}
		return problems
	}
	always := ask(scenario.Unknown())
	return func(v scenario.Value) error {
		for _, problem := range ask(v) {
			if !aboutOtherFields.MatchString(problem.Text) && !always.Has(problem.Text) {
				return binary.Problems{problem}
			}
		}
		return nil
	}
}

// Pool returns a few values that the resource takes for the scalars of a field. It is nil where it takes any, and empty
// where every guess fails.
func (s *Subject) Pool(at edit.Address) (_ []scenario.Value, err error) {
	const most = 4
	leaf := edit.Leaf(at.Field(s.Schema))
	switch known, ok := s.pools[at.Key()]; {
	case ok || leaf.Kind() != scenario.KindString && leaf.Kind() != scenario.KindNumber:
		return known, nil
	case s.Code == nil && leaf.Type == scenario.TypeFloat: // it may well be an int
		return plainValues(leaf), nil
	case s.Code == nil || at.Field(s.Schema).ComputedOnly():
		return nil, nil
	}
	pool, refusesAny := Guess(leaf, s.validator(at, &err), most)
	if err != nil {
		return nil, err
	} else if !refusesAny && leaf.Type == scenario.TypeString {
		pool = nil
	}
	s.Prefer(at, pool)
	return pool, nil
}

// Listed returns each value that a field's validator names in a list, and takes.
func (s *Subject) Listed(at edit.Address) (all []scenario.Value, err error) {
	f := at.Field(s.Schema)
	unlisted := values.ParseScalar(edit.Leaf(f), "987654")
	if kind := unlisted.Kind(); s.Code == nil || f.ComputedOnly() || kind != scenario.KindString && kind != scenario.KindNumber {
		return nil, nil
	}
	validate := s.validator(at, &err)
	for _, word := range listedWords(fmt.Sprint(validate(unlisted))) {
		if v := values.ParseScalar(edit.Leaf(f), word); !values.IsBlank(v) && validate(v) == nil && err == nil {
			all = append(all, v)
		}
	}
	return all, err
}

// alone returns an object that has one scalar at the address, and only what leads to it.
func alone(schema scenario.Schema, at edit.Address, scalar scenario.Value) scenario.Value {
	f := schema[at[0]]
	if len(at) > 1 {
		scalar = alone(f.Block, at[1:], scalar)
	}
	return scenario.Object(map[string]scenario.Value{at[0]: holding(f, scalar, max(f.MinItems, 1))})
}

// holding wraps a scalar or an object in the collections of a field, the outermost of which has it n times.
func holding(f *scenario.Field, v scenario.Value, n int) scenario.Value {
	switch {
	case f.Type == scenario.TypeMap && v.Kind() != scenario.KindMap:
		return values.Zero(f).With("a", holding(f.Element(), v, 1))
	case f.IsSequence():
		return values.Zero(f).WithElements(slices.Repeat([]scenario.Value{holding(f.Element(), v, 1)}, n))
	default:
		return v
	}
}

// least returns a small value for a field, or with the empty address for the resource. The choice picks among the pools.
func (s *Subject) least(at edit.Address, choice int) (scenario.Value, error) {
	f := s.Schema.Object()
	if len(at) > 0 {
		f = at.Field(s.Schema)
	}
	if f.Block == nil {
		pool, err := s.Pool(at)
		if pool = slices.DeleteFunc(slices.Clone(pool), values.IsBlank); len(pool) == 0 {
			pool = plainValues(edit.Leaf(f))
		}
		return holding(f, pool[choice%len(pool)], 1), err
	}
	fields := map[string]scenario.Value{}
	for _, name := range f.Block.Names() {
		if f.Block[name].Required {
			var err error
			if fields[name], err = s.least(append(slices.Clip(at), name), choice); err != nil {
				return scenario.Value{}, err
			}
		}
	}
	return holding(f, scenario.Object(fields), max(f.MinItems, 1)), nil
}

func plainValues(f *scenario.Field) []scenario.Value {
	switch f.Kind() {
	case scenario.KindBool:
		return []scenario.Value{scenario.Bool(true), scenario.Bool(false)}
	case scenario.KindNumber:
		return []scenario.Value{scenario.Int(1), scenario.Int(2)}
	default:
		return []scenario.Value{scenario.String("a"), scenario.String("b")}
	}
}

// Plausible returns a value that the field is likely to take. Each choice gives another, while there are any.
func (s *Subject) Plausible(at edit.Address, choice int) scenario.Value {
	v, _ := s.least(at, choice) // if the binary is lost, so will the case be
	return v
}

// Prefer gives the scalars of a field, or a whole map of them, the values to try.
func (s *Subject) Prefer(at edit.Address, pool []scenario.Value) {
	if s.pools == nil {
		s.pools = map[string][]scenario.Value{}
	}
	s.pools[at.Key()] = pool
}
