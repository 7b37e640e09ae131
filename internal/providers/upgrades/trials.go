package upgrades

import (
	"cmp"
	"context"
	"slices"

	"github.com/bridgefuzz/bridgefuzz/internal/model/declared"
	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/internal/model/spelling"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/internal/providers/draw"
	"github.com/bridgefuzz/bridgefuzz/internal/run/play"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// trials chooses the programs of one resource, and holds what they have met so far.
type trials struct {
	pair
	// changes has the first of each cause.
	changes []Change
	judged  bool
	// unjudged is why a program that users may have was not judged, and refused why the old release does not settle one.
	unjudged, refused error
	untried           []string
	shape             *spelling.Shape
}

// try plays a program, unless making it failed. It returns false if the old release does not apply it and then leave it alone.
func (t *trials) try(ctx context.Context, config scenario.Value, err error) bool {
	var changes []Change
	if err == nil {
		changes, err = t.play(ctx, config)
	}
	if play.IsUnjudged(err) {
		t.unjudged = cmp.Or(t.unjudged, err)
		return true
	} else if err != nil {
		t.refused = cmp.Or(t.refused, err)
		return false
	}
	t.judged = true
	for _, change := range changes {
		if !slices.ContainsFunc(t.changes, func(known Change) bool { return known.Cause == change.Cause }) {
			t.changes = append(t.changes, change)
		}
	}
	return true
}

// tryDiffering tries the least program, and one for each field that the next release declares otherwise or has other fields in.
func (t *trials) tryDiffering(ctx context.Context) {
	config, err := t.old.Least()
	t.try(ctx, config, err)
	for _, at := range settable(t.old.Schema) {
		f, now := at.Field(t.old.Schema), at.Field(t.next.Schema)
		alike := now != nil && declared.Alike(f, now) && slices.Equal(f.Block.Names(), now.Block.Names())
		if !alike && at.Parent().Block(t.next.Schema) != nil && ctx.Err() == nil {
			config, err := t.old.Least(draw.Assignment{At: at})
			t.try(ctx, config, err)
		}
	}
}

func (t *trials) tryRandom(ctx context.Context, seed uint64, programs int) {
	for index := 0; index < programs && !t.isOver(ctx); index++ {
		c, err := t.old.Draw(seed, index, 0)
		if err != nil {
			t.try(ctx, scenario.Value{}, err)
			return
		}
		// No cloud would have taken the odd and blank values that an old validator lets by.
		c = cmp.Or(draw.Plain(c, false), c)
		if i := slices.IndexFunc(c.Steps, func(s scenario.Step) bool { return s.Op == scenario.Apply }); i >= 0 {
			config, err := t.old.Repair(t.filled(c.Steps[i].Config))
			t.try(ctx, config, err)
		}
	}
}

// filled leaves out the empty strings and zeros of a configuration, or replaces them where they are required.
func (t *trials) filled(config scenario.Value) scenario.Value {
	values.Walk(t.old.Schema.Object(), config, func(path scenario.Path, f *scenario.Field, v scenario.Value) {
		if v.Kind() == scenario.KindBool || !values.IsZeroScalar(v) || path[len(path)-1].Kind != scenario.NameStep {
			return
		}
		if v = (scenario.Value{}); f.Required {
			v = t.old.Plausible(edit.AddressAt(path), 0)
		}
		config = values.Put(config, path, v)
	})
	return config
}

// coverFields tries each field, and each word that a validator lists. A schema does not show which of their code a
// release has changed. One program has many fields, since most are left alone.
func (t *trials) coverFields(ctx context.Context) {
	const perProgram, mostFields = 24, 2000
	var rounds [][]draw.Assignment
	t.shape = spelling.OfDynamic(t.old.SDK, t.old.Schema)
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

// isOver holds once a program fails in both tools. Most others would then fail in the same way, which hides all else.
func (t *trials) isOver(ctx context.Context) bool {
	return ctx.Err() != nil || slices.ContainsFunc(t.changes, func(c Change) bool { return c.Cause == failure(c.Why) })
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
		name, _ := pulumiPath(t.shape, batch[0].At)
		t.untried = append(t.untried, name)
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
