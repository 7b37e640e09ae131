package triage

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/internal/model/release"
	"github.com/bridgefuzz/bridgefuzz/internal/model/secret"
	"github.com/bridgefuzz/bridgefuzz/internal/model/spelling"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// bridgeWords are the keys that Pulumi and the bridge add to a user's, those of a raw state delta among them.
var bridgeWords = []string{
	spelling.DefaultsKey, spelling.MetaKey, spelling.DeltaKey, scenario.TimeoutsName, "id", "*",
	"plu", "map", "obj", "arr", "num", "replace", "i", "el", "ps", "renamed", "ignored", "raw",
}

// IndexSensitive adds to the secrets what the entries have in sensitive and write-only fields, which a log does not mark.
func (triager Triager) IndexSensitive(entries []*Entry) {
	for _, e := range entries {
		if d, _ := triager.draft(e.Record()); d != nil { // any error is for its own answer
			triager.Secrets.AddCase(d.withEveryMark())
		}
	}
}

// withEveryMark returns a case, not to be played, with each version of the resource and the marks that the file gives it.
func (d *draft) withEveryMark() *scenario.Case {
	steps := []scenario.Step{{Op: scenario.Plan, Config: d.state}}
	for _, v := range slices.Concat(d.marked, []scenario.Value{d.Inputs, d.Outputs, d.News}) {
		steps = append(steps, scenario.Step{Op: scenario.Plan, Config: d.names.read(v)})
	}
	return d.subject.Case(steps...)
}

// policy makes public the names of the properties, and the words that the schema has for their values.
func (triager Triager) policy(v Verdict) secret.Policy {
	d, c := v.draft, v.Case
	p := secret.NewPolicy(triager.Secrets, d.withEveryMark())
	p.ShowValues = triager.ShowValues
	names := slices.Concat(bridgeWords, values.Keys(d.Inputs, d.Outputs, d.News, d.checked))
	for property := range d.names.unmapped {
		names = append(names, strings.Split(property, ".")...)
	}
	for _, at := range edit.Addresses(c.Provider) {
		names = append(names, at.Name())
	}
	for _, shape := range []*spelling.Shape{d.names.Shape, release.First(c).Shape()} {
		for _, at := range edit.Addresses(shape.Block) {
			names = append(names, at.Name(), shapeAt(shape, at).PulumiName)
		}
	}
	for _, name := range append(names, release.First(c).Shape().IDName()) {
		p.Names[name] = true
	}
	p.Words[spelling.WithVersion(scenario.Map(nil), c.SchemaVersion).Get(spelling.MetaKey).Text()] = true
	for key := range hiddenByField(p, c) {
		if !v.Detailed {
			break
		}
		listed, _ := d.subject.Listed(edit.AddressOf(key)) // without the binary, no word is public
		for _, v := range listed {
			p.Words[v.Text()] = true
		}
	}
	for _, f := range edit.Fields(c.Schema) {
		if c.SDK == scenario.SDKv2 { // whose code can plan only a computed field, so this was learnt of no user's value
			p.Words[f.Default.Text()] = true
		}
	}
	return p
}

// hiddenByField returns the scalars of a case's steps that get stand-ins, by their field's address.
func hiddenByField(p secret.Policy, c *scenario.Case) map[string][]scenario.Value {
	all := map[string][]scenario.Value{}
	for _, step := range c.Steps {
		values.Walk(c.Schema.Object(), edit.Data(step), func(path scenario.Path, _ *scenario.Field, v scenario.Value) {
			if p.Hides(v) {
				key := edit.AddressAt(path).Key()
				all[key] = append(all[key], v)
			}
		})
	}
	return all
}

// fitted returns the policy with stand-ins that the resource's validators take, such as an address for an address.
func (d *draft) fitted(p secret.Policy, c *scenario.Case) secret.Policy {
	inOrder := func(vs []scenario.Value) []scenario.Value {
		return slices.CompactFunc(slices.SortedFunc(slices.Values(vs), func(a, b scenario.Value) int {
			x, _ := strconv.ParseFloat(a.Text(), 64) // 0 for most strings
			y, _ := strconv.ParseFloat(b.Text(), 64)
			return cmp.Or(cmp.Compare(x, y), cmp.Compare(a.Text(), b.Text()))
		}), scenario.Value.Equal)
	}
	p.Chosen = map[string]scenario.Value{}
	byField := hiddenByField(p, c)
	for _, key := range slices.Sorted(maps.Keys(byField)) {
		pool, _ := d.subject.Pool(edit.AddressOf(key)) // without the binary, none fits
		hidden := inOrder(byField[key])
		if pool = inOrder(slices.DeleteFunc(slices.Clone(pool), values.IsBlank)); len(pool) >= len(hidden) {
			for i, v := range hidden {
				p.Chosen[v.Text()] = pool[i]
			}
		}
	}
	return p
}
