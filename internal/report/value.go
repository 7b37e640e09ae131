package report

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/bridgefuzz/bridgefuzz/internal/model/secret"
	"github.com/bridgefuzz/bridgefuzz/internal/model/spelling"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

const (
	masked  = secret.Masked
	unknown = "[unknown]"
)

// show spells a value as JSON on one line, with its secrets masked.
func show(v scenario.Value) string {
	var parts []string
	switch {
	case v.IsSecret():
		return masked
	case v.IsUnknown():
		return unknown
	case v.IsSequence():
		for _, e := range v.Elements() {
			parts = append(parts, show(e))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case v.IsKeyed():
		for _, key := range v.Keys() {
			parts = append(parts, scenario.String(key).String()+": "+show(v.Get(key)))
		}
		return "{" + strings.Join(parts, ", ") + "}"
	default:
		return v.String()
	}
}

// showAt shows a part of a value, masked if anything that holds it is secret.
func showAt(v scenario.Value, path scenario.Path) string {
	for i := range path {
		if v.At(path[:i]).IsSecret() {
			return masked
		}
	}
	return show(v.At(path))
}

// A marker makes secret what must not be shown of a resource's value, in Terraform's shape.
type marker func(scenario.Value) scenario.Value

// markerAt marks what the step's schema calls sensitive, and what any configuration so far has made
// secret: neither Terraform's plan nor the cloud carries such marks.
func markerAt(c *scenario.Case, step int) marker {
	resource := c.SchemaAt(step).Object()
	return func(v scenario.Value) scenario.Value {
		marked := v
		values.Walk(resource, v, func(path scenario.Path, f *scenario.Field, part scenario.Value) {
			configured := slices.ContainsFunc(c.Steps[:step+1], func(asked scenario.Step) bool {
				// A set's elements move, so a secret in one hides them all.
				at := asked.Config.At(path)
				return at.IsSecret() || f.Type == scenario.TypeSet && at.Contains(scenario.Value.IsSecret)
			})
			if !part.IsNull() && (configured || f.Sensitive || spelling.IsSecret(f)) {
				marked = values.Put(marked, path, marked.At(path).WithSecret(true))
			}
		})
		return marked
	}
}

func (mark marker) cloud(objects scenario.Value) scenario.Value {
	byID := objects.Entries()
	for id, object := range byID {
		byID[id] = mark(object)
	}
	return scenario.Object(byID)
}

// difference returns a line for each side of each place where two values differ.
func difference(a, b scenario.Value) string {
	var lines []string
	for _, path := range trace.ChangedPaths(a, b) {
		for i := range path { // a secret is shown whole or not at all
			if a.At(path[:i]).IsSecret() || b.At(path[:i]).IsSecret() {
				path = path[:i]
				break
			}
		}
		if len(path) > 1 && showAt(a, path) == "null" && showAt(b, path) == "null" { // only one side has a null there at all
			path = path[:len(path)-1]
		}
		if pair := fmt.Sprintf("- %s: %s\n+ %[1]s: %[3]s\n", path, showAt(a, path), showAt(b, path)); !slices.Contains(lines, pair) {
			lines = append(lines, pair)
		}
	}
	return strings.Join(lines, "")
}

// spellDecomposed writes as \uXXXX the marks in text that is not composed, which would look just like text that is.
func spellDecomposed(text string) string {
	var spelled strings.Builder
	for text != "" {
		end := norm.NFC.NextBoundaryInString(text, true)
		for i, r := range text[:end] {
			if i > 0 && !norm.NFC.IsNormalString(text[:end]) {
				fmt.Fprintf(&spelled, `\u%04x`, r)
			} else {
				spelled.WriteRune(r)
			}
		}
		text = text[end:]
	}
	return spelled.String()
}
