package triage

import (
	"context"
	"fmt"
	"slices"

	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/internal/run/play"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// An alternative is what else may be so. It changes either the draft or the schema.
type alternative struct {
	// doubt says that it matters, and what would settle it.
	doubt  string
	draft  func(*draft)
	schema func(scenario.Schema)
}

// decidingGuess returns the doubt of an alternative under which the answer would be another, or "".
func (t *trial) decidingGuess(ctx context.Context, c claim) string {
	for _, a := range slices.Concat(t.otherDrafts(c), t.otherSchemas(c)) {
		var err error
		other := new(*t)
		if a.draft != nil {
			d := *t.draft
			d.guesses = nil
			a.draft(&d)
			other, err = t.triager.trial(ctx, &d)
		} else {
			other.c = t.c.Clone()
			a.schema(other.c.Schema)
			err = play.Validate(other.c)
		}
		if err != nil {
			continue
		}
		if result, err := other.run(ctx, other.c); err == nil && answerTo(result) != c.answer {
			return a.doubt
		}
	}
	return ""
}

func (t *trial) otherDrafts(c claim) (all []alternative) {
	if !c.answer.IsBug() {
		return nil
	}
	if lacked := t.lacked(t.control.changes()); len(lacked) > 0 && !t.fits() {
		all = append(all, alternative{
			doubt: fmt.Sprintf("The state lacks %s, and the difference comes of that. If it was cut down, give all of it. "+
				"If the user has upgraded to %s, add --binary-fits.", fieldsAt(lacked), t.subject.Binary),
			draft: func(d *draft) {
				for _, path := range lacked {
					v := t.control.Planned.At(path)
					if v.Contains(scenario.Value.IsUnknown) {
						v = d.subject.Plausible(edit.AddressAt(path), 0)
					}
					if !d.state.At(path[:len(path)-1]).IsNull() {
						d.state, d.altered = values.Put(d.state, path, v), true
					}
				}
			},
		})
	}
	if config := t.withAllDefaults(t.c.Schema); !config.Equal(t.config) && t.triager.Bridged == nil {
		all = append(all, alternative{
			doubt: fmt.Sprintf("The difference comes of %s, which the Pulumi provider may fill in or rewrite on purpose. Give --pulumi-provider.",
				fieldsAt(trace.ChangedPaths(t.config, config))),
			draft: func(d *draft) { d.config = config },
		})
	}
	return all
}

func (t *trial) otherSchemas(c claim) (all []alternative) {
	if t.terraform != nil && t.logged != nil && t.mapped == nil && c.answer.IsBug() {
		all = append(all, alternative{
			doubt: "The answer depends on whether the schema forces the replacement or the provider's code does; give --pulumi-provider.",
			schema: func(schema scenario.Schema) {
				for _, f := range schema {
					replaceByCode(f)
				}
			},
		})
	}
	if t.subject.Code != nil {
		return all
	}
	before := values.Configurable(t.c.Schema, edit.Data(t.c.Steps[0]))
	for _, path := range trace.ChangedPaths(values.WithoutBlanks(before), values.WithoutBlanks(t.config)) {
		at := edit.AddressAt(path)
		for _, code := range unknownCode {
			all = append(all, alternative{
				doubt:  fmt.Sprintf("The answer depends on whether %s %s, which a dump does not say; give --provider.", at.Key(), code.name),
				schema: func(schema scenario.Schema) { code.add(at.Field(schema), values.WithoutSecrecy(before).At(path)) },
			})
		}
	}
	return all
}

// unknownCode is what a dump may hide of a field.
var unknownCode = []struct {
	name string
	add  func(f *scenario.Field, stored scenario.Value)
}{
	{"forces a replacement", func(f *scenario.Field, _ scenario.Value) { f.ForceNew = true }},
	{"is computed", func(f *scenario.Field, _ scenario.Value) { f.Computed = f.Computed || f.IsBlock() }},
	{"has a default", func(f *scenario.Field, stored scenario.Value) { f.Default = stored }},
}
