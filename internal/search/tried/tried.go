// Package tried sorts the plans of a case by the shape of the fields that they edit and the kind of
// edit, so that a report can show what a search has left out.
package tried

import (
	"slices"

	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/internal/model/spelling"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// Counts holds the number of plans that have tried each cell.
type Counts map[Cell]int

// Add adds other to c.
func (c Counts) Add(other Counts) {
	for cell, n := range other {
		c[cell] += n
	}
}

// Plans counts the cells of the given steps, each against the last configuration or state before it.
func Plans(c *scenario.Case, steps []int) Counts {
	counts := Counts{}
	var before scenario.Value
	var since []Edit
	for i, step := range c.Steps {
		schema := c.SchemaAt(i)
		if slices.Contains(steps, i) {
			p := plan{sdk: c.SDKAt(i), ignored: step.IgnoreChanges, since: since, cells: map[Cell]bool{}}
			p.parts(nil, topLevel, schema.Object(), values.Configurable(schema, before), step.Config)
			for cell := range p.cells {
				counts[cell]++
			}
		}
		if step.Op == scenario.Apply || step.Op == scenario.State || before.IsNull() && step.Op == scenario.Import {
			before, since = edit.Data(step), nil
		}
		if after, ok := afterStep[step.Op]; ok {
			since = append(since, after)
		}
	}
	return counts
}

var afterStep = map[scenario.Op]Edit{
	scenario.Refresh: afterRefresh, scenario.Import: afterImport, scenario.Upgrade: afterUpgrade, scenario.State: fromOldState,
}

// A plan collects the cells of one step.
type plan struct {
	sdk     scenario.SDK
	ignored []scenario.Path
	since   []Edit
	cells   map[Cell]bool
}

// parts visits the fields in two versions of an object, or of the objects in a collection.
func (p plan) parts(at scenario.Path, where place, f *scenario.Field, before, after scenario.Value) {
	switch {
	case f.Block == nil || before.IsNull() || after.IsNull() || after.IsUnknown():
	case f.Type == scenario.TypeObject:
		for name, child := range f.Block {
			p.field(at.Name(name), where, child, before.Get(name), after.Get(name))
		}
	case f.Type == scenario.TypeMap:
		for _, key := range after.Keys() {
			p.parts(at.Key(key), where, f.Element(), before.Get(key), after.Get(key))
		}
	default:
		for i, partner := range values.Partners(f, after, before) {
			p.parts(at.Index(i), where, f.Element(), before.Index(partner), after.Index(i))
		}
	}
}

func (p plan) field(at scenario.Path, where place, f *scenario.Field, before, after scenario.Value) {
	edits := editsOf(before, after)
	if len(edits) == 0 && before.Len() == 0 {
		return
	}
	if len(edits) > 0 {
		edits = append(edits, p.since...)
		if where != inSet && slices.ContainsFunc(p.ignored, at.Overlaps) {
			edits = append(edits, ignored)
		}
	}
	for _, shape := range shapesOf(f, where) {
		for _, e := range edits {
			p.cells[Cell{p.sdk, shape, e}] = true
		}
	}
	if f.Type == scenario.TypeSet {
		where = inSet
	} else if where == topLevel {
		where = inBlock
	}
	p.parts(at, where, f, before, after)
}

func editsOf(before, after scenario.Value) (edits []Edit) {
	if before.IsSecret() != after.IsSecret() && !before.IsNull() && !after.IsNull() {
		edits = append(edits, secrecy)
	}
	resizes := before.IsSequence() || before.Kind() == scenario.KindMap
	switch {
	case after.IsUnknown():
		return append(edits, unknown)
	case before.IsNull() && after.IsNull():
		return nil
	case before.IsNull():
		return append(edits, set)
	case after.IsNull():
		return append(edits, unset)
	case resizes && after.Len() > before.Len():
		return append(edits, grown)
	case resizes && after.Len() == 0 && before.Len() > 0:
		return append(edits, emptied)
	case resizes && after.Len() < before.Len():
		return append(edits, shrunk)
	case isReordering(before, after):
		return append(edits, reordered)
	case !before.Equal(after):
		return append(edits, changed)
	default:
		return edits
	}
}

func isReordering(before, after scenario.Value) bool {
	return before.Len() > 1 && !slices.EqualFunc(before.Elements(), after.Elements(), scenario.Value.Equal) &&
		scenario.Set(before.Elements()...).Equal(scenario.Set(after.Elements()...))
}

func shapesOf(f *scenario.Field, where place) []Shape {
	shapes := []Shape{kindOf(f).at(where)}
	for _, t := range traits {
		if t.has(f) {
			shapes = append(shapes, t.shape)
		}
	}
	return shapes
}

func kindOf(f *scenario.Field) kind {
	switch {
	case spelling.IsFlat(f), f.Timeouts && f.Block != nil: // one block, as an object
		return flattened
	case f.IsCollection() && f.Block != nil:
		return kind(f.Type + " of objects")
	case f.IsCollection(), f.Type == scenario.TypeObject, f.Type == scenario.TypeDynamic:
		return kind(f.Type)
	default:
		return scalar
	}
}
