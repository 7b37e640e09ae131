package upgrades

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/internal/model/declared"
	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/internal/model/release"
	"github.com/bridgefuzz/bridgefuzz/internal/model/secret"
	"github.com/bridgefuzz/bridgefuzz/internal/model/spelling"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/internal/providers/draw"
	"github.com/bridgefuzz/bridgefuzz/internal/run/binary"
	"github.com/bridgefuzz/bridgefuzz/internal/run/play"
	"github.com/bridgefuzz/bridgefuzz/internal/search/reduce"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// A pair is one resource in both releases.
type pair struct {
	old, next *draw.Subject
	real      bool
}

func (p pair) removed(release string) (Outcome, error) {
	config, _ := p.old.Least() // the case only shows what is lost
	c := p.old.Case(scenario.Step{Op: scenario.Apply, Config: scenario.Object(config.Entries())})
	c.Title = fmt.Sprintf("%s is not in %s", p.old.Name, release)
	return Outcome{Terraform: scenario.Error, Pulumi: scenario.Error, Why: "the new release has no such resource", Case: c}, nil
}

// programs yields configurations for the old release.
func (p pair) programs(seed uint64, random int) iter.Seq2[scenario.Value, error] {
	return func(yield func(scenario.Value, error) bool) {
		if !yield(p.old.Least()) {
			return
		}
		for _, at := range differing(nil, p.old.Schema, p.next.Schema) {
			if !yield(p.old.Least(draw.Assignment{At: at})) {
				return
			}
		}
		for index := range random {
			c, err := p.old.Draw(seed, index, 0)
			if err != nil {
				yield(scenario.Value{}, err)
				return
			}
			// No cloud would have taken the odd and blank values that an old validator lets by.
			c = cmp.Or(draw.Plain(c, false), c)
			applied := slices.IndexFunc(c.Steps, func(s scenario.Step) bool { return s.Op == scenario.Apply })
			if applied >= 0 && !yield(p.old.Repair(p.filled(c.Steps[applied].Config))) {
				return
			}
		}
	}
}

// filled leaves out the empty strings and zeros of a configuration, or replaces them where they are required.
func (p pair) filled(config scenario.Value) scenario.Value {
	values.Walk(p.old.Schema.Object(), config, func(path scenario.Path, f *scenario.Field, v scenario.Value) {
		if v.Kind() == scenario.KindBool || !values.IsZeroScalar(v) || path[len(path)-1].Kind != scenario.NameStep {
			return
		}
		if v = (scenario.Value{}); f.Required {
			v = p.old.Plausible(edit.AddressAt(path), 0)
		}
		config = values.Put(config, path, v)
	})
	return config
}

// differing returns the fields that a program can set, and that the next release declares otherwise or has other fields in.
func differing(parent edit.Address, old, next scenario.Schema) (all []edit.Address) {
	for _, name := range old.Names() {
		at, f, now := append(slices.Clip(parent), name), old[name], next[name]
		switch {
		case f.ComputedOnly():
		case now == nil || !declared.Alike(f, now) || !slices.Equal(f.Block.Names(), now.Block.Names()):
			all = append(all, at)
			if now == nil {
				break
			}
			fallthrough
		default:
			all = append(all, differing(at, f.Block, now.Block)...)
		}
	}
	return all
}

// caseOf returns the case in which a program is applied with the old release, and planned with the next.
func (p pair) caseOf(config scenario.Value) *scenario.Case {
	c := p.old.Case(scenario.Step{Op: scenario.Apply, Config: config})
	p.old.Fill(c.Schema)
	config = values.Configurable(p.next.Schema, values.AsDeclared(p.next.Schema.Object(), config))
	upgrade := scenario.Step{Op: scenario.Upgrade, Binary: p.next.Binary, Schema: declared.Part(p.next.Schema, config)}
	if p.old.SDK != p.next.SDK {
		upgrade.SDK = &p.next.SDK
	}
	if !p.real {
		c.Binary, c.DynamicBridge, c.SchemaVersion, upgrade.Binary = "", false, 0, ""
	}
	c.Steps = append(c.Steps, upgrade, scenario.Step{Op: scenario.Plan, Config: edit.Clamp(release.ShapeAt(&scenario.Case{
		SDK: p.next.SDK, DynamicBridge: c.DynamicBridge, Schema: upgrade.Schema, Steps: c.Steps,
	}, 0).Field, config)})
	return c
}

var errUnsettled = errors.New("no program was found that the old release applies and then leaves alone")

// play returns what a program meets. One that the old release would change again by itself says nothing of the next.
func (p pair) play(ctx context.Context, config scenario.Value) (Outcome, error) {
	const applied, upgraded, planned = 0, 1, 2
	c, tools := p.caseOf(config), play.Tools{Extras: play.OnlyAt(applied, play.ExtraPlans)}
	ctx, cancel := play.Within(ctx, play.CaseLimit)
	defer cancel()
	steps, err := tools.Case(ctx, c)
	crash, crashed := errors.AsType[binary.Panic](err)
	if crashed = crashed && crash.Provider != p.old.Binary; crashed {
		steps, err = tools.Case(ctx, edit.Only(c, func(step int) bool { return step == applied }))
	}
	if err != nil {
		return Outcome{}, err
	}
	if first := steps[applied]; first.Settled == nil || first.Settled.Terraform.Effect() != scenario.NoOp || first.Settled.Pulumi.Action != scenario.NoOp {
		return Outcome{}, fmt.Errorf("%w: %s", errUnsettled, secret.Of(c).Mask(cmp.Or(first.Terraform.Error, first.Pulumi.Error, "it plans a change after its own apply")))
	}
	if crashed {
		return Outcome{Terraform: scenario.Error, Pulumi: scenario.Error, Why: secret.Of(c).Mask(crash.Error()), Case: c}, nil
	}
	last := steps[planned]
	o := Outcome{Terraform: last.Terraform.Effect(), Pulumi: last.Pulumi.Action, Case: c}
	o.Why = secret.Of(c).Mask(strings.Join(strings.Fields(cmp.Or(steps[upgraded].Pulumi.Error, last.Terraform.Error, last.Pulumi.Error, changes(last.Pair))), " "))
	before, after := release.ShapeAt(c, applied), release.ShapeAt(c, planned)
	if lost := trace.ChangedPaths(values.AsDeclared(after.Field, config), c.Steps[planned].Config); len(lost) > 0 && !sameButForSets(config, c.Steps[planned].Config, after) {
		o.Terraform, o.Pulumi, o.Why = scenario.Error, scenario.Error, fmt.Sprintf("the new release does not take %s as it is written", edit.AddressAt(lost[0]).Key())
	} else if respelled := trace.ChangedPaths(before.ToPulumi(config), after.ToPulumi(c.Steps[planned].Config)); len(respelled) > 0 && o.Pulumi != scenario.Error {
		o.Pulumi, o.Why = scenario.Error, fmt.Sprintf("a Pulumi program must write %s in another way", respelled[0][0].Name)
	}
	return o, nil
}

// sameButForSets reports whether a configuration has lost nothing. A program writes a list and a set alike.
func sameButForSets(written, fitted scenario.Value, next *spelling.Shape) bool {
	plain := func(v scenario.Value) scenario.Value {
		return values.Fit(&scenario.Field{Type: scenario.TypeDynamic}, values.AsDeclared(next.Field, v))
	}
	return plain(written).Equal(plain(fitted))
}

// changes names the fields that force a replacement, or else those that either tool changes.
func changes(p trace.Pair) string {
	var names []string
	paths := p.Terraform.ReplacePaths
	if paths == nil {
		paths = p.Terraform.Paths()
	}
	for _, path := range paths {
		names = append(names, edit.AddressAt(path).Key())
	}
	if names == nil {
		names = p.Pulumi.Summary.Changed
	}
	return "it changes " + cmp.Or(strings.Join(slices.Compact(names), ", "), "nothing that a diff shows")
}

// shrink returns the outcome of the least program with the same actions.
func (p pair) shrink(ctx context.Context, config scenario.Value) Outcome {
	best, err := p.play(ctx, config)
	if err != nil {
		return best
	}
	reduce.Steps(ctx, p.old.Case(scenario.Step{Op: scenario.Plan, Config: config}), func(c *scenario.Case) bool {
		o, err := p.play(ctx, c.Steps[0].Config)
		if err != nil || o.Terraform != best.Terraform || o.Pulumi != best.Pulumi || o.Pulumi == scenario.Error && o.Why != best.Why {
			return false
		}
		best = o
		return true
	})
	return best
}
