package triage

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/bridgefuzz/bridgefuzz/internal/check"
	"github.com/bridgefuzz/bridgefuzz/internal/model/secret"
	"github.com/bridgefuzz/bridgefuzz/internal/run/bridge"
	"github.com/bridgefuzz/bridgefuzz/internal/run/play"
	"github.com/bridgefuzz/bridgefuzz/internal/search/shrink"
	"github.com/bridgefuzz/bridgefuzz/internal/search/store"
	"github.com/bridgefuzz/bridgefuzz/props"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// minimal returns the least case that shows the same, with stand-ins. Where it needs the user's values it is private,
// and only its secrets have them.
func (t *trial) minimal(ctx context.Context, result *props.Result, policy secret.Policy) (c *scenario.Case, private bool) {
	least, chief, note := t.shrunk(ctx, result)
	checker := check.Checker{Tools: tools()}
	if chief != nil {
		checker.Known = t.triager.Known
	}
	wanted, _ := t.gist(ctx, checker, least)
	policy.Words = maps.Clone(policy.Words)
	for _, word := range []string{"a", "b", "c"} { // the shrinker's own
		policy.Words[word] = true
	}
	for _, policy.ShowValues = range slices.Compact([]bool{policy.ShowValues, true}) {
		for _, fit := range []bool{false, true} {
			if policy.Chosen = nil; fit {
				policy = t.fitted(policy, least)
			}
			c, _ = secret.Redact(policy, func(swap secret.Swap) *scenario.Case { return swap.Case(least) })
			c.Title, c.Note = t.c.Title, note
			if gist, violations := t.gist(ctx, checker, c); gist == wanted {
				if i := slices.IndexFunc(violations, func(v trace.Violation) bool { return chief != nil && props.SameSymptom(*chief)(v) }); i >= 0 {
					_, c = store.Failure(c, violations[i], bridge.Version(), "")
				}
				return c, policy.ShowValues
			}
		}
	}
	c.Note = "With stand-ins for its secrets, the case does not show what the user saw."
	return c, true
}

// shrunk returns the least case with the user's values, and the violation that it has kept, if any. A plain no-op is not worth the time.
func (t *trial) shrunk(ctx context.Context, result *props.Result) (c *scenario.Case, chief *trace.Violation, note string) {
	const limit = 30 * time.Second
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	if len(result.Violations) == 0 {
		if len(result.Notes) == 0 && result.Steps[planStep].Pulumi.Action == scenario.NoOp {
			return t.c, nil, t.c.Note
		}
		return shrink.Agreement(ctx, tools(), t.c), nil, t.c.Note
	}
	like := props.SameSymptom(store.Lead(t.c, result.Violations))
	own, err := check.Checker{Known: t.triager.Known, Tools: tools()}.Check(ctx, t.c)
	if err != nil || !slices.ContainsFunc(own.Violations, like) {
		return t.c, nil, "Not shrunk: with this bridge, the case does not show what the user saw."
	}
	c, v := shrink.Violation(ctx, t.c, own.Violations[slices.IndexFunc(own.Violations, like)], t.triager.Known)
	return c, &v, ""
}

// gist says what a case shows, whatever its values are.
func (t *trial) gist(ctx context.Context, checker check.Checker, c *scenario.Case) (string, []trace.Violation) {
	ctx, cancel := play.Within(ctx, t.triager.Limit)
	defer cancel()
	result, err := checker.Check(ctx, c)
	if err != nil {
		return "", nil
	}
	var parts []string
	for _, step := range result.Steps {
		parts = append(parts, fmt.Sprintln(step.Terraform.Action, len(step.Terraform.Paths()), step.Pulumi.Action))
	}
	for _, v := range result.Violations {
		parts = append(parts, fmt.Sprintln(v.Property, v.Symptom, v.Finding))
	}
	for _, note := range result.Notes {
		parts = append(parts, note.Kind)
	}
	slices.Sort(parts)
	return fmt.Sprint(parts), result.Violations
}
