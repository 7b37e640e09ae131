package draw

import (
	"cmp"
	"iter"
	"regexp"
	"slices"

	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/internal/run/binary"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// A draft is a configuration, with what the resource says of it.
type draft struct {
	config   scenario.Value
	problems binary.Problems
	// distance is how far it is from being accepted. One that gets as far as a plan is nearer than any that does not.
	distance int
}

func (s *Subject) try(config scenario.Value) (d draft, err error) {
	const invalid = 100
	if d.problems, err = problemsOf(s.Code.Validate(config)); d.problems != nil || err != nil {
		return draft{config, d.problems, invalid + len(d.problems)}, err
	}
	d.problems, err = problemsOf(s.Code.PlanCreate(config))
	return draft{config, d.problems, len(d.problems)}, err
}

// Repair edits a configuration until the resource would plan to create it, going by the fields that its errors name. It
// returns the nearest that it came.
func (s *Subject) Repair(config scenario.Value) (scenario.Value, error) {
	const mostTries = 80
	if s.Code == nil {
		return config, nil
	}
	best, err := s.try(config)
	seen := map[string]bool{config.String(): true}
	for err == nil && best.distance > 0 && len(seen) < mostTries {
		target, next := best.problems[0], (*draft)(nil)
		for candidate, failed := range s.repairs(best.config, target) {
			if err = failed; err != nil || seen[candidate.String()] {
				continue
			}
			seen[candidate.String()] = true
			d, err := s.try(candidate)
			if err != nil {
				return config, err
			}
			// A repair may bring new complaints, as when a block that was missing needs one of its own fields.
			if !d.problems.Has(target.Text) && (next == nil || d.distance < next.distance) {
				next = &d
			}
			if next != nil && next.distance < best.distance || len(seen) == mostTries {
				break
			}
		}
		if next == nil {
			break
		}
		best = *next
	}
	return best.config, err
}

// repairs yields edits that may answer a problem, the likeliest first.
func (s *Subject) repairs(config scenario.Value, problem binary.Problem) iter.Seq2[scenario.Value, error] {
	return func(yield func(scenario.Value, error) bool) {
		named := s.named(config, problem)
		for choice := range 3 {
			for _, at := range named {
				var v scenario.Value
				var err error
				if choice > 0 || !(Assignment{At: at}).In(config) || at.Field(s.Schema).Required {
					v, err = s.least(at, choice)
				}
				edited, failed := s.with(config, at, v)
				if err = cmp.Or(err, failed); !yield(edited, err) || err != nil {
					return
				}
			}
		}
		for _, name := range config.Keys() {
			if !s.Schema[name].Required && !yield(config.Without(name), nil) {
				return
			}
		}
	}
}

var (
	mention = regexp.MustCompile(`[a-z][a-z0-9_]*(?:(?:\.\d+|\[[^\]]*\])?\.[a-z][a-z0-9_]*)*`)
	indices = regexp.MustCompile(`\.\d+|\[[^\]]*\]`)
)

// named returns the fields that a problem is about, then the blocks around its place.
func (s *Subject) named(config scenario.Value, problem binary.Problem) (all []edit.Address) {
	const most = 10
	add := func(at edit.Address) {
		known := slices.ContainsFunc(all, func(a edit.Address) bool { return slices.Equal(a, at) })
		if f := at.Field(s.Schema); f != nil && !f.ComputedOnly() && len(all) < most && !known {
			all = append(all, at)
		}
	}
	place, blocks := edit.AddressAt(problem.Path), []edit.Address{nil}
	values.Walk(s.Schema.Object(), config, func(path scenario.Path, _ *scenario.Field, v scenario.Value) {
		if v.Kind() == scenario.KindObject && len(path) > 0 {
			blocks = append(blocks, edit.AddressAt(path))
		}
	})
	for _, text := range mention.FindAllString(problem.Text, -1) {
		for _, block := range blocks {
			add(slices.Concat(block, edit.AddressOf(indices.ReplaceAllString(text, ""))))
		}
	}
	for n := len(place); n > 0; n-- {
		add(place[:n])
	}
	return all
}

// with gives a field a value in every object of its block, and makes one if there is none.
func (s *Subject) with(config scenario.Value, at edit.Address, v scenario.Value) (scenario.Value, error) {
	if len(at) > 1 && !v.IsNull() && edit.ObjectsAt(config, at.Parent()) == nil {
		block, err := s.least(at.Parent(), 0)
		if err == nil {
			config, err = s.with(config, at.Parent(), block)
		}
		if err != nil {
			return config, err
		}
	}
	return edit.InObjects(config, at.Parent(), func(object scenario.Value) scenario.Value { return object.With(at.Name(), v) }), nil
}
