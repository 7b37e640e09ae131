package judge

import (
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// A Place is what there is to know of the value where a violation is.
type Place struct {
	in *situation
	at *site
}

type placeKey struct{ symptom, path, message string }

func placeKeyOf(v trace.Violation) placeKey { return placeKey{v.Symptom, v.Path.String(), v.Message} }

// Place returns that of one of the result's own violations.
func (r *Result) Place(v trace.Violation) Place { return r.situations[v.Step].places[placeKeyOf(v)] }

// Facts works out what holds there, which costs more than judging does.
func (p Place) Facts() trace.Facts { return p.in.facts(p.at) }

// Terraform returns the two values under comparison, which are usually the prior and the planned one.
func (p Place) Terraform() (before, after scenario.Value) { return p.at.before, p.at.after }

// Pulumi returns the old output and the new input, which are all that the engine can show.
func (p Place) Pulumi() (output, input scenario.Value) { return p.at.output, p.at.input }

// PlansElementWithoutInput reports whether this is a set in whose plan some element is not what any input says,
// blanks and computed fields aside.
func (p Place) PlansElementWithoutInput() bool {
	if !isIndexedSet(p.at) {
		return false
	}
	element, inputs, planned := p.at.Elem.Field, values.Distinct(p.comparedInputs()), p.at.after.Elements()
	asSeen := func(v scenario.Value) scenario.Value {
		if p.at.exact() {
			return v
		}
		return values.WithoutBlanks(v)
	}
	return !canCover(planned, inputs, func(input, e scenario.Value) bool { return spellsOutInAnyOrder(element, asSeen(input), asSeen(e)) })
}

// comparedInputs returns the elements of a set that the bridge's Diff was given. For an ignored one those are the old inputs,
// though a replacement shows the program's.
func (p Place) comparedInputs() []scenario.Value {
	if preview := p.at.top().preview; preview == nil || !preview.replacesIgnored(p.at) || p.at.inSet() {
		return p.at.asTerraformHolds(p.at.input)
	}
	return values.Composed(p.in.shape.ToTerraform(p.in.inputs)).At(p.at.path).Elements()
}
