package providertest

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/internal/providers/draw"
	"github.com/bridgefuzz/bridgefuzz/internal/run/provider"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// An example is the values that the author gave for a field.
type example struct {
	field  string
	values []scenario.Value
	err    error
}

func newExample[T any](field string, given []T) example {
	text, err := json.Marshal(given)
	if err != nil {
		return example{field: field, err: err}
	}
	list, err := scenario.ParseJSON(text)
	return example{field, list.Elements(), err}
}

// pools holds the values to try for the fields and elements that do not take just any.
type pools map[*scenario.Field][]scenario.Value

// newPools takes the author's examples, and guesses the rest.
func newPools(own *provider.Own, examples []example) (pools, error) {
	p := pools{}
	for _, e := range examples {
		if err := p.add(own.Schema, e, own.Check); err != nil {
			return nil, err
		}
	}
	for _, at := range edit.Addresses(own.Schema) {
		field := at.Field(own.Schema)
		if leaf := edit.Leaf(field); p[leaf] == nil && leaf.IsScalar() {
			p.guess(own, leaf)
		}
		// What the cloud fills in becomes configuration after an import, and so has to be valid.
		if i := slices.IndexFunc(p[field], func(v scenario.Value) bool { return !values.IsBlank(v) }); i >= 0 && field.Computed {
			field.Fill = p[field][i]
		}
	}
	return p, nil
}

// guess leaves a field that has no code to the generator's usual values.
func (p pools) guess(own *provider.Own, f *scenario.Field) {
	const most = 10
	var similar []string
	validates, normalises := own.Code(f)
	if normalises { // providers often take one of these for another, or for "a"
		similar = []string{"x/a", `{"a":1}`, `{ "a": 1 }`}
	} else if !validates {
		return
	}
	p[f], _ = draw.Guess(f, func(v scenario.Value) error { return own.Check(f, v) }, most, similar...)
}

func (p pools) add(schema scenario.Schema, e example, check func(*scenario.Field, scenario.Value) error) (err error) {
	defer func() {
		if err != nil {
			err = fmt.Errorf("providertest.Values(%q, …): %w", e.field, err)
		}
	}()
	field := edit.AddressOf(e.field).Field(schema)
	switch {
	case e.err != nil:
		return e.err
	case field == nil:
		return errors.New("the resource has no such field")
	case len(e.values) == 0:
		return errors.New("give at least one value")
	}
	for _, v := range e.values {
		f := field
		for f != nil && !values.Fit(f, v).Equal(v) {
			f = f.Elem
		}
		if f == nil || v.IsNull() {
			return fmt.Errorf("%s has the wrong type for this %s", v, field.Type)
		}
		if err := check(f, v); err != nil {
			return fmt.Errorf("the field's validator rejects %s: %w", v, err)
		}
		p[f] = append(p[f], v)
	}
	return nil
}

// unfilled names the fields whose validators reject every guess.
func (p pools) unfilled(schema scenario.Schema) (names []string) {
	for _, at := range edit.Addresses(schema) {
		field := at.Field(schema)
		if pool, limited := p[edit.Leaf(field)]; limited && len(pool) == 0 && len(p[field]) == 0 {
			names = append(names, at.Key())
		}
	}
	return names
}
