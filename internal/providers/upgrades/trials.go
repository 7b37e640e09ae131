package upgrades

import (
	"cmp"
	"context"
	"slices"

	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/internal/providers/draw"
	"github.com/bridgefuzz/bridgefuzz/internal/run/play"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// trials holds what the programs of one resource have met so far.
type trials struct {
	pair
	worst   Outcome
	program scenario.Value
	// unjudged is why a program that users may have was not judged, and refused why the old release does not settle one.
	unjudged, refused error
	untried           []string
}

// try plays a program, unless making it failed. It returns false if the old release does not apply it and then leave it alone.
func (t *trials) try(ctx context.Context, config scenario.Value, err error) bool {
	var o Outcome
	if err == nil {
		o, err = t.play(ctx, config)
	}
	if play.IsUnjudged(err) {
		t.unjudged = cmp.Or(t.unjudged, err)
		return true
	} else if err != nil {
		t.refused = cmp.Or(t.refused, err)
		return false
	}
	terraform, pulumi := worse(o.Terraform, t.worst.Terraform), worse(o.Pulumi, t.worst.Pulumi)
	if t.worst.Case == nil || o.rank() > t.worst.rank() {
		t.worst, t.program = o, config
	}
	t.worst.Terraform, t.worst.Pulumi = terraform, pulumi
	return true
}

func worse(a, b scenario.Action) scenario.Action {
	return byHarm[max(slices.Index(byHarm, a), slices.Index(byHarm, b))]
}

// coverFields tries each field, and each word that a validator lists. A schema does not show which of their code a
// release has changed. One program has many fields, since most are left alone.
func (t *trials) coverFields(ctx context.Context) {
	const perProgram, mostFields = 24, 2000
	var rounds [][]draw.Assignment
	for n, at := range settable(t.old.Schema) {
		if t.isOver(ctx) {
			return
		} else if n == mostFields { // a schema that repeats itself can have 100,000
			t.untried = append(t.untried, "those after the first 2,000")
			break
		}
		assignments, err := t.old.Assignments(at)
		t.unjudged = cmp.Or(t.unjudged, err)
		for i, a := range assignments {
			if i == len(rounds) {
				rounds = append(rounds, nil)
			}
			rounds[i] = append(rounds[i], a)
		}
	}
	for _, round := range rounds {
		for batch := range slices.Chunk(round, perProgram) {
			t.cover(ctx, batch)
		}
	}
}

// isOver holds once no further program can change the answer.
func (t *trials) isOver(ctx context.Context) bool {
	return ctx.Err() != nil || t.worst.Terraform == scenario.Error && t.worst.Pulumi == scenario.Error
}

func (t *trials) cover(ctx context.Context, batch []draw.Assignment) {
	if len(batch) == 0 || t.isOver(ctx) {
		return
	}
	config, err := t.old.Least(batch...)
	left := slices.DeleteFunc(slices.Clone(batch), func(a draw.Assignment) bool { return err != nil || a.In(config) })
	switch {
	case len(left) < len(batch) && t.try(ctx, config, err):
		t.cover(ctx, left)
	case len(batch) == 1:
		t.untried = append(t.untried, batch[0].At.Key())
	default:
		t.cover(ctx, batch[:len(batch)/2])
		t.cover(ctx, batch[len(batch)/2:])
	}
}

// settable returns the fields that a program can set, those nearest the top first.
func settable(schema scenario.Schema) []edit.Address {
	all := slices.DeleteFunc(edit.Addresses(schema), func(at edit.Address) bool {
		for ; len(at) > 0; at = at.Parent() {
			if at.Field(schema).ComputedOnly() {
				return true
			}
		}
		return false
	})
	slices.SortStableFunc(all, func(a, b edit.Address) int { return len(a) - len(b) })
	return all
}
