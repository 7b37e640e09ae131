package program

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"

	"github.com/bridgefuzz/bridgefuzz/internal/model/spelling"
	"github.com/bridgefuzz/bridgefuzz/internal/run/engine"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// An option is a resource option, which YAML and TypeScript spell alike.
type option struct {
	name  string
	value scenario.Value
}

// options returns those that a step sets.
func options(shape *spelling.Shape, step scenario.Step, importID string) []option {
	timeouts := map[string]scenario.Value{}
	for operation, text := range engine.CustomTimeouts(shape, step.Config) {
		timeouts[operation] = scenario.String(text)
	}
	return slices.DeleteFunc([]option{
		{"ignoreChanges", texts(append(engine.IgnoreChanges(shape, step.IgnoreChanges), step.PulumiIgnoreChanges...))},
		{"replaceOnChanges", texts(step.ReplaceOnChanges)},
		{"customTimeouts", scenario.Map(timeouts)},
		{"import", scenario.String(importID)},
	}, func(o option) bool { return o.value.Len() == 0 && o.value.Text() == "" })
}

func texts(all []string) scenario.Value {
	var elements []scenario.Value
	for _, text := range all {
		elements = append(elements, scenario.String(text))
	}
	return scenario.List(elements...)
}

// reordering matches the marks that change the direction of text, which would make a program read as
// something that it is not. The encoders leave them as they are, and they occur only in quotes.
var reordering = regexp.MustCompile(`[\x{61c}\x{200e}\x{200f}\x{202a}-\x{202e}\x{2066}-\x{2069}]`)

func withVisibleMarks(source []byte) []byte {
	return reordering.ReplaceAllFunc(source, func(mark []byte) []byte { return fmt.Appendf(nil, `\u%04x`, bytes.Runes(mark)[0]) })
}
