package triage

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/bridgefuzz/bridgefuzz/internal/check"
	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/internal/model/secret"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/internal/run/bridge"
	"github.com/bridgefuzz/bridgefuzz/internal/run/play"
	"github.com/bridgefuzz/bridgefuzz/internal/search/reduce"
	"github.com/bridgefuzz/bridgefuzz/internal/search/shrink"
	"github.com/bridgefuzz/bridgefuzz/internal/search/store"
	"github.com/bridgefuzz/bridgefuzz/internal/support/effort"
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

// shrunk returns the least case with the user's values, and the violation that it has kept, if any.
func (t *trial) shrunk(ctx context.Context, result *props.Result) (c *scenario.Case, chief *trace.Violation, note string) {
	const limit = 2 * time.Second
	if c = t.c.Clone(); t.noTwin {
		c = t.stored(t.plain(t.config))
	}
	if stored := c.Steps[0].Pulumi; stored != nil { // private data may be secret
		c.Steps[0].Pulumi = &scenario.StoredState{Inputs: stored.Inputs, Outputs: withMeta(stored.Outputs, c.SchemaVersion, nil)}
	}
	if len(result.Violations)+len(result.Notes) == 0 && result.Steps[planStep].Pulumi.Action == scenario.NoOp { // not worth the time
		return c, nil, c.Note
	}
	timed, cancel := context.WithCancel(ctx)
	defer cancel()
	defer effort.Start().AfterFunc(limit, cancel)()
	// A run must not be cut short by the shrinking's limit, so it has the outer context.
	within := func(_ context.Context, start *scenario.Case, keep func(*scenario.Case) bool) *scenario.Case {
		return reduce.Case(timed, start, func(candidate *scenario.Case) bool { return t.keepsChange(start, candidate) && keep(candidate) })
	}
	if len(result.Violations) == 0 {
		return shrink.Shrinker{Tools: tools(), Reduce: within}.Agreement(ctx, c), nil, c.Note
	}
	like := props.SameSymptom(store.MainViolation(t.c, result.Violations))
	own, err := check.Checker{Known: t.triager.Known, Tools: tools()}.Check(ctx, c)
	if err != nil || !slices.ContainsFunc(own.Violations, like) {
		return c, nil, "Not shrunk: with this bridge, the case does not show what the user saw."
	}
	v := own.Violations[slices.IndexFunc(own.Violations, like)]
	shrinker := shrink.With(ctx, v, t.triager.Known)
	shrinker.Reduce = within
	c, v = shrinker.Violation(ctx, c, v)
	return c, &v, ""
}

// keepsChange reports whether a candidate is still about what the user did. It adds, removes and alters only fields that
// the original does, and one at least that the program's own edit does.
func (t *trial) keepsChange(original, candidate *scenario.Case) bool {
	if len(candidate.Steps) != len(original.Steps) || !candidate.Steps[planStep].Op.Plans() {
		return false
	}
	of := func(c *scenario.Case) []string {
		return edits(values.Configurable(c.Schema, edit.Data(c.Steps[0])), c.Steps[planStep].Config)
	}
	allowed, made := of(original), of(candidate)
	reported := slices.DeleteFunc(edits(t.written(), t.config), func(e string) bool { return !slices.Contains(allowed, e) })
	return !slices.ContainsFunc(made, func(e string) bool { return !slices.Contains(allowed, e) }) &&
		(len(reported) == 0 || slices.ContainsFunc(made, func(e string) bool { return slices.Contains(reported, e) }))
}

// edits describes each difference by its field, its depth there and its kind.
func edits(before, after scenario.Value) (all []string) {
	for _, path := range trace.ChangedPaths(before, after) {
		was, is := before.At(path), after.At(path)
		all = append(all, fmt.Sprint(edit.AddressAt(path), len(path), was.IsNull(), is.IsNull(), values.IsBlank(was), values.IsBlank(is)))
	}
	return all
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
