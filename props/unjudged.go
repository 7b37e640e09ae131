package props

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/internal/model/release"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// Rejected returns an error if Terraform refuses every configuration of a case, so that a pass would mean nothing. A
// case may expect that.
func Rejected(c *scenario.Case, steps []trace.Step) error {
	var first error
	for i, step := range steps {
		switch asked := c.Steps[i]; {
		case step.Terraform.Failed() && (asked.Expect == nil || asked.Expect.Action != scenario.Error):
			if first == nil {
				first = fmt.Errorf("$.steps[%d]: %w: %s", i, errRejected, oneLine(step.Terraform.Error))
			}
		case asked.Op.Plans() || asked.Op == scenario.Import || asked.Op == scenario.Refresh && !step.Terraform.State.IsNull():
			return nil
		}
	}
	return first
}

var errRejected = errors.New("nothing was compared, since Terraform rejects every step")

// Compared returns the steps that count as comparisons: the case's own plans that both tools answered and that were
// compared, creates aside. The steps must have been judged.
func Compared(steps []trace.Step) (indices []int) {
	for i, step := range steps {
		if step.Unjudged == "" && !step.Pulumi.Failed() && slices.Contains(ComparedActions, step.Terraform.Action) {
			indices = append(indices, i)
		}
	}
	return indices
}

// ComparedActions are Terraform's in the steps that count as comparisons.
var ComparedActions = []scenario.Action{scenario.NoOp, scenario.Update, scenario.Replace}

// Unread returns a sentence for each state that the case gives with properties which match no field.
func Unread(c *scenario.Case) (sentences []string) {
	for i, step := range c.Steps {
		if step.Pulumi == nil {
			continue
		}
		var names []string
		shape := release.ShapeAt(c, i)
		for _, path := range shape.Unread(step.Pulumi.Inputs) {
			names = append(names, "inputs."+path.String())
		}
		for _, path := range shape.Unread(step.Pulumi.Outputs) {
			names = append(names, "outputs."+path.String())
		}
		if names != nil {
			sentences = append(sentences, fmt.Sprintf(
				"$.steps[%d].pulumi: no field of the schema matches %s; add the field, or take the property out", i, strings.Join(names, ", ")))
		}
	}
	return sentences
}
