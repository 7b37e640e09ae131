package props

import (
	"fmt"
	"iter"

	"github.com/bridgefuzz/bridgefuzz/internal/model/spelling"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// A site is one place in the resource, with every version of the value there.
type site struct {
	*spelling.Shape
	parent *site
	path   scenario.Path
	// preview is set on the root of one.
	preview *preview
	// before and after are the values under comparison, in Terraform's shape: usually its prior and
	// planned state. config is what the user wrote.
	before, after, config scenario.Value
	// output and input are Pulumi's old output and new input, in its shape.
	output, input scenario.Value
	// comesOrGoes marks an element or map entry that only one side has, even if as a null.
	comesOrGoes bool
	// hadNull and hasNull mark an element or map entry that Pulumi's old output, or new input, holds as a null.
	hadNull, hasNull bool
	// unlinked marks a set element of Pulumi's that may be any of those which Terraform changes, or the other way round.
	unlinked bool
}

func (s *site) field(shape *spelling.Shape) *site {
	name := shape.TerraformName
	return &site{
		Shape: shape, parent: s, path: s.path.Name(name),
		before: s.before.Get(name), after: s.after.Get(name), config: s.config.Get(name),
		output: s.output.Get(shape.PulumiName), input: s.input.Get(shape.PulumiName),
	}
}

func (s *site) key(key string) *site {
	return &site{
		Shape: s.Elem, parent: s, path: s.path.Key(key),
		before: s.before.Get(key), after: s.after.Get(key), config: s.config.Get(key),
		output: s.output.Get(key), input: s.input.Get(key), comesOrGoes: s.before.Has(key) != s.after.Has(key),
		hadNull: s.output.Has(key) && s.output.Get(key).IsNull(), hasNull: s.input.Has(key) && s.input.Get(key).IsNull(),
	}
}

// A position is where an element stands in Terraform's value and in Pulumi's, on one side of a change.
type position struct{ terraform, pulumi int }

var nowhere = position{-1, -1}

func (s *site) element(from, to position) *site {
	e := &site{
		Shape: s.Elem, parent: s, path: s.path.Index(max(to.pulumi, 0)),
		before: s.before.Index(from.terraform), after: s.after.Index(to.terraform), config: s.config.Index(to.pulumi),
		output: s.output.Index(from.pulumi), input: s.input.Index(to.pulumi),
	}
	e.comesOrGoes = holds(s.before, from) != holds(s.after, to)
	e.hadNull, e.hasNull = holdsNull(s.output, from.pulumi), holdsNull(s.input, to.pulumi)
	if to.pulumi < 0 {
		e.path = s.path.Index(max(from.pulumi, 0))
	}
	if s.Flat {
		e.output, e.input = s.output, s.input
	}
	return e
}

func holds(v scenario.Value, p position) bool { return p.terraform >= 0 && p.terraform < v.Len() }

func holdsNull(v scenario.Value, i int) bool {
	return i >= 0 && i < len(v.Elements()) && v.Index(i).IsNull()
}

// outward yields the site, then each one that holds it.
func (s *site) outward() iter.Seq[*site] {
	return func(yield func(*site) bool) {
		for at := s; at != nil && yield(at); {
			at = at.parent
		}
	}
}

// top returns the site of the whole resource.
func (s *site) top() *site {
	for s.parent != nil {
		s = s.parent
	}
	return s
}

// topField returns the site of the top-level field that holds this one, or the resource's own.
func (s *site) topField() *site { return s.top().down(s.path[:min(len(s.path), 1)]) }

// exact reports whether null, zero and empty are all different to the provider, as they are to the Framework.
func (s *site) exact() bool { return s.top().SDK == scenario.Framework }

// sameToProvider reports whether the provider cannot tell two values apart.
func (s *site) sameToProvider(a, b scenario.Value) bool {
	if s.exact() {
		return a.Equal(b)
	}
	return sameButForBlanks(a, b)
}

// within reports whether the site, or one that holds it, satisfies match.
func (s *site) within(match func(*site) bool) bool {
	for at := range s.outward() {
		if match(at) {
			return true
		}
	}
	return false
}

func isSet(s *site) bool { return s.Type == scenario.TypeSet }

// isIndexedSet reports whether the site is a set whose elements Pulumi addresses by index.
func isIndexedSet(s *site) bool { return s != nil && isSet(s) && !s.Flat }

func (s *site) inSet() bool { return s.parent != nil && s.parent.within(isIndexedSet) }

// outermostSet returns the site of the one that holds this, or else this one.
func (s *site) outermostSet() *site {
	outermost := s
	for at := range s.outward() {
		if isSet(at) {
			outermost = at
		}
	}
	return outermost
}

func (s *site) writeOnly() bool { return s.within(func(at *site) bool { return at.WriteOnly }) }

func (s *site) computedOnly() bool { return s.within((*site).ComputedOnly) }

// provided reports whether the provider decides the value. The engine never sees a planned value,
// so it has nothing to show for these.
func (s *site) provided() bool {
	return s.within(func(at *site) bool { return at.Computed && values.IsAbsent(at.input) || at.IsMirror() })
}

// changed reports whether Terraform's two values differ at all.
func (s *site) changed() bool { return s.comesOrGoes || !s.before.Equal(s.after) }

// persists reports whether a value with parts is there before and after, and known. Only then can
// a diff speak of the parts.
func (s *site) persists() bool {
	if s.Flat {
		return s.before.Len() > 0 && s.after.Len() > 0
	}
	return !s.IsScalar() && !s.before.IsNull() && !s.after.IsNull() && !s.after.IsUnknown()
}

// name is the site in a sentence.
func (s *site) name() string {
	if len(s.path) == 0 {
		return "the resource"
	}
	return s.path.String()
}

// change is the site's two values in a sentence.
func (s *site) change() string {
	before, after := brief(s.before), brief(s.after)
	switch {
	case s.comesOrGoes && before == after: // a null that only one side has
		return fmt.Sprintf("%s from %s to %s", s.parent.name(), brief(s.parent.before), brief(s.parent.after))
	case before == after && !s.before.Equal(s.after):
		return fmt.Sprintf("%s further inside %s", s.name(), before)
	default:
		return fmt.Sprintf("%s from %s to %s", s.name(), before, after)
	}
}

func brief(v scenario.Value) string {
	const longest = 60
	text := []rune(v.String())
	if len(text) > longest {
		return string(text[:longest]) + "…"
	}
	return string(text)
}

// root returns the resource as a site where two values are compared, amid the step's own values.
func (s *situation) root(before, after scenario.Value) *site {
	config, input := s.asked.Config, s.Pulumi.NewInputs
	if !s.asked.Op.Plans() {
		config, input = s.applied, s.inputs
	}
	return &site{Shape: s.shape, before: before, after: after, config: config, output: s.outputs, input: input}
}

// down follows a Terraform path as far as the schema has it.
func (s *site) down(path scenario.Path) *site {
	for _, step := range path {
		switch shape := s.Step(step); {
		case shape == nil:
			return s
		case step.Kind == scenario.NameStep:
			s = s.field(shape)
		case step.Kind == scenario.KeyStep:
			s = s.key(step.Name)
		default:
			s = s.element(position{step.Index, step.Index}, position{step.Index, step.Index})
		}
	}
	return s
}
