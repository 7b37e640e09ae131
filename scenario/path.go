package scenario

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// A Path leads from a resource to a value inside it, like rule[0].port or tags["a"].
type Path []PathStep

// A PathStep selects a field, a map entry or an element.
type PathStep struct {
	Kind  PathStepKind
	Name  string // the field name or map key
	Index int
}

// A PathStepKind says what a PathStep selects.
type PathStepKind uint8

// The kinds of path step.
const (
	NameStep PathStepKind = iota
	KeyStep
	IndexStep
)

// Name returns the path to a field of the object at p.
func (p Path) Name(name string) Path { return p.Then(PathStep{Kind: NameStep, Name: name}) }

// Key returns the path to an entry of the map at p.
func (p Path) Key(key string) Path { return p.Then(PathStep{Kind: KeyStep, Name: key}) }

// Index returns the path to an element of the list or set at p.
func (p Path) Index(i int) Path { return p.Then(PathStep{Kind: IndexStep, Index: i}) }

// Then returns p and one more step. It leaves p as it is.
func (p Path) Then(step PathStep) Path { return append(slices.Clip(p), step) }

// HasPrefix reports whether p is prefix, or leads through it.
func (p Path) HasPrefix(prefix Path) bool {
	return len(p) >= len(prefix) && slices.Equal(p[:len(prefix)], prefix)
}

// Overlaps reports whether one of the paths leads through the other.
func (p Path) Overlaps(q Path) bool { return p.HasPrefix(q) || q.HasPrefix(p) }

// At returns the part of v that the path leads to, or null.
func (v Value) At(p Path) Value {
	for _, step := range p {
		if step.Kind == IndexStep {
			v = v.Index(step.Index)
		} else {
			v = v.Get(step.Name)
		}
	}
	return v
}

// String spells the path as Terraform does.
func (p Path) String() string {
	var b strings.Builder
	for i, step := range p {
		switch {
		case step.Kind == IndexStep:
			fmt.Fprintf(&b, "[%d]", step.Index)
		case step.Kind == KeyStep:
			b.WriteString("[" + quote(step.Name) + "]")
		case i > 0:
			b.WriteString("." + step.Name)
		default:
			b.WriteString(step.Name)
		}
	}
	return b.String()
}

var pathStepPattern = regexp.MustCompile(`^(?:\.(\w+)|\[(\d{1,9})\]|\[("(?:[^"\\]|\\.)*")\])`)

// ParsePath is the inverse of Path.String.
func ParsePath(text string) (Path, error) {
	var p Path
	for rest := "." + text; rest != ""; {
		m := pathStepPattern.FindStringSubmatch(rest)
		switch {
		case m == nil && (strings.HasPrefix(rest, "[*]") || strings.HasPrefix(rest, ".*")):
			return nil, fmt.Errorf("%q has a wildcard, which Terraform's ignore_changes does not have; name each element or key", text)
		case m == nil:
			return nil, fmt.Errorf(`%q is not a path like rule[0].port or tags["a"]`, text)
		case m[1] != "":
			p = p.Name(m[1])
		case m[2] != "":
			i, _ := strconv.Atoi(m[2]) // the pattern allows only digits, and few enough
			p = p.Index(i)
		default:
			key, err := jsontext.AppendUnquote(nil, m[3])
			if err != nil {
				return nil, fmt.Errorf("the key in %q is badly quoted: %w", text, err)
			}
			p = p.Key(string(key))
		}
		rest = rest[len(m[0]):]
	}
	return p, nil
}

// MarshalText implements encoding.TextMarshaler.
func (p Path) MarshalText() ([]byte, error) { return []byte(p.String()), nil }
