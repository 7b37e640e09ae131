package props

import (
	"slices"
	"strconv"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// A Place is what there is to know of the value where a violation is.
type Place struct {
	at      *site
	message string
}

type placeKey struct{ symptom, path, message string }

func placeKeyOf(v trace.Violation) placeKey { return placeKey{v.Symptom, v.Path.String(), v.Message} }

// Place returns that of one of the result's own violations.
func (r *Result) Place(v trace.Violation) Place {
	return Place{r.situations[v.Step].places[placeKeyOf(v)], v.Message}
}

// Says reports whether the violation's message has the text.
func (p Place) Says(text string) bool { return strings.Contains(p.message, text) }

// Terraform returns the two values under comparison, which are usually the prior and the planned one.
func (p Place) Terraform() (before, after scenario.Value) { return p.at.before, p.at.after }

// Pulumi returns the old output and the new input, which are all that the engine can show.
func (p Place) Pulumi() (output, input scenario.Value) { return p.at.output, p.at.input }

// PlansDeprecatedDefault reports whether this is a deprecated field that has no input, and gets its Terraform default.
func (p Place) PlansDeprecatedDefault() bool {
	return p.at.Deprecated && p.at.input.IsNull() && p.at.plansDefault()
}

// OnlyRounds reports whether the two values here, or in the set that holds them, are the same once each number is a float64.
func (p Place) OnlyRounds() bool {
	rounded := func(v scenario.Value) scenario.Value {
		if x, err := strconv.ParseFloat(v.Text(), 64); err == nil && v.Kind() == scenario.KindNumber {
			return scenario.Float(x)
		}
		return v
	}
	at := p.at.outermostSet()
	return at.before.Transform(rounded).Equal(at.after.Transform(rounded))
}

// PlansElementWithoutInput reports whether this is a set that gains an element, and in whose plan some element is not what any input says,
// blanks and computed fields aside.
func (p Place) PlansElementWithoutInput() bool {
	isNew := func(e scenario.Value) bool { return !slices.ContainsFunc(p.at.before.Elements(), e.Equal) }
	if !isIndexedSet(p.at) || !slices.ContainsFunc(p.at.after.Elements(), isNew) {
		return false
	}
	element, resource, inputs := p.at.Elem.Field, p.at.top().Shape, values.Distinct(p.at.asTerraformHolds(p.at.input))
	return !canCover(p.at.after.Elements(), inputs, func(input, e scenario.Value) bool {
		return spellsOutInAnyOrder(element, asSeen(resource, input), asSeen(resource, e))
	})
}
