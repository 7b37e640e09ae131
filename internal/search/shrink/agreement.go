package shrink

import (
	"context"
	"slices"

	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/props"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// Agreement returns the smallest case that it finds in which the tools agree as they do in c. If c has a surprise, the
// result has one of the same kind, with the same action at its step. Otherwise its last step has the same action.
func (s Shrinker) Agreement(ctx context.Context, c *scenario.Case) *scenario.Case {
	type agreement struct {
		kind   string
		action scenario.Action
		// field is one of a real resource's that has the surprise, or that the last plan changes.
		field string
	}
	all := func(c *scenario.Case) (found []agreement) {
		steps, err := s.Tools.Case(ctx, c)
		if err != nil || rejected(steps) > 0 {
			return nil
		}
		for i := range steps {
			steps[i].Terraform.Requests = nil // no user sees those
		}
		result := props.Judge(c, steps)
		if len(result.Violations) > 0 || !result.Judges(props.SameAction, len(steps)-1) {
			return nil
		}
		for _, note := range result.Notes {
			if c.Resource == "" { // shrinking renames its fields
				note.Field = ""
			}
			if note.Kind != "" {
				found = append(found, agreement{note.Kind, steps[note.Step].Terraform.Action, note.Field})
			}
		}
		last := steps[len(steps)-1].Terraform
		for _, path := range slices.Concat(last.ReplacePaths, last.Paths()) {
			if c.Resource != "" && len(path) > 0 && !last.Planned.At(path).IsUnknown() {
				found = append(found, agreement{action: last.Action, field: path[0].Name})
			}
		}
		return append(found, agreement{action: last.Action})
	}
	wanted := all(c)
	if wanted == nil {
		return c
	}
	return s.Reduce(ctx, c, func(candidate *scenario.Case) bool {
		return (c.Resource == "" || keepsTypes(c, candidate)) && slices.Contains(all(candidate), wanted[0])
	})
}

// keepsTypes reports whether each field of a candidate is one of the original's, with its type. A user must know it again.
func keepsTypes(original, candidate *scenario.Case) bool {
	for _, schema := range edit.Schemas(candidate) {
		for _, at := range edit.Addresses(schema) {
			hasIt := func(s scenario.Schema) bool { return at.Field(s) != nil && at.Field(s).Type == at.Field(schema).Type }
			if !slices.ContainsFunc(edit.Schemas(original), hasIt) {
				return false
			}
		}
	}
	return true
}
