package corpus

import (
	_ "embed" // for the retired facts
	"slices"
	"strings"

	"github.com/expr-lang/expr"
	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/vm"

	"github.com/bridgefuzz/bridgefuzz/props"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// retiredFacts are the names that a stored condition may have, and that no tag has.
//
//go:embed retired.txt
var retiredFacts string

// A condition is the "when" of a user's own finding.
type condition struct {
	program *vm.Program
	retired []string
}

func compile(when string) (c *condition, err error) {
	c = new(condition)
	names := environment(trace.Violation{})
	for fact := range strings.FieldsSeq(retiredFacts) {
		names[fact] = false
	}
	// The built-in functions are off: some have the names of tags, and a condition needs none.
	c.program, err = expr.Compile(when, expr.Env(names), expr.AsBool(), expr.DisableAllBuiltins(), expr.Patch(c))
	return c, err
}

// Visit notes the retired facts that the condition names.
func (c *condition) Visit(node *ast.Node) {
	name, ok := (*node).(*ast.IdentifierNode)
	if ok && slices.Contains(strings.Fields(retiredFacts), name.Value) && !slices.Contains(c.retired, name.Value) {
		c.retired = append(c.retired, name.Value)
	}
}

func environment(v trace.Violation) map[string]any {
	names := map[string]any{"message": v.Message}
	for _, tag := range props.Tags() {
		names[tag] = slices.Contains(v.Tags, tag)
	}
	return names
}

// Retired returns the facts that the entry's condition names and that no longer exist. With any, it covers nothing.
func (e Entry) Retired() []string {
	if e.when == nil {
		return nil
	}
	return e.when.retired
}

// Covers reports whether the entry is a user's own finding whose condition holds for the violation. A condition that
// fails to evaluate covers nothing, so the violation is reported.
func (e Entry) Covers(v trace.Violation) bool {
	f := e.Case.Finding
	if e.when == nil || e.when.retired != nil || !f.Lists(v.Property, v.Symptom) ||
		slices.Contains(v.Tags, props.TagFramework) != (e.Case.SDK == scenario.Framework) {
		return false
	}
	holds, err := expr.Run(e.when.program, environment(v))
	return err == nil && holds == true
}
