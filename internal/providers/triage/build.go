package triage

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/internal/model/release"
	"github.com/bridgefuzz/bridgefuzz/internal/model/spelling"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/internal/providers/draw"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// A draft is a resource on its way to a case.
type draft struct {
	Record
	subject *draw.Subject
	names   *names
	guesses []string
	// doubt is a guess that decides the answer, if that is already known.
	doubt string
	// inputs, state and config are the stored inputs, the stored outputs and the new inputs, in Terraform's shape.
	inputs, state, config scenario.Value
	// encrypted holds the fields that have a placeholder.
	encrypted []edit.Address
	// altered is set once the state is no longer just what the stack holds.
	altered bool
}

func (d *draft) guess(format string, args ...any) string {
	sentence := fmt.Sprintf(format, args...)
	if !slices.Contains(d.guesses, sentence) {
		d.guesses = append(d.guesses, sentence)
	}
	return sentence
}

func newDraft(s Record, subject *draw.Subject) (*draft, error) {
	d := &draft{Record: s, subject: subject, names: newNames(subject, s)}
	d.noteUnmapped()
	d.inputs, d.state = d.withPlaceholders(d.names.read(s.Inputs)), d.withPlaceholders(d.names.read(s.Outputs))
	d.config = values.Configurable(d.names.Block, d.withPlaceholders(d.names.read(s.News)))
	if d.encrypted != nil {
		var keys []string
		for _, at := range d.encrypted {
			keys = append(keys, at.Key())
		}
		d.guess("The file holds %s only encrypted, so each has a placeholder, the same in the inputs and the outputs.", strings.Join(keys, ", "))
	}
	if d.Outputs.Get(spelling.DeltaKey).Contains(scenario.Value.IsUnknown) {
		d.Outputs = d.Outputs.Without(spelling.DeltaKey)
		d.guess("The file holds a part of the raw state delta only encrypted, so the case lacks the delta.")
	}
	d.inferBridge()
	d.keepName()
	d.keepSettings()
	return d, d.upgradeState()
}

// noteUnmapped doubts the answer if a property that no field has may be the very one that changes.
func (d *draft) noteUnmapped() {
	for _, property := range d.names.unmapped {
		sentence := d.guess("The property %s maps to no field of %s, so the case lacks it.", property, d.subject.Name)
		top, _, _ := strings.Cut(property, ".")
		blamed := d.Logged != nil && slices.ContainsFunc(slices.Concat(d.Logged.Diff, d.Logged.Names), func(e trace.Entry) bool { return len(e.Path) > 0 && e.Path[0].Name == top })
		if d.altered = true; blamed || !d.Inputs.Get(top).Equal(d.News.Get(top)) {
			d.doubt = cmp.Or(d.doubt, sentence)
		}
	}
}

func (d *draft) withPlaceholders(v scenario.Value) scenario.Value {
	values.Walk(d.names.Field, v, func(path scenario.Path, _ *scenario.Field, part scenario.Value) {
		if at := edit.AddressAt(path); part.IsUnknown() && part.IsSecret() {
			placeholder := d.subject.Plausible(at, 0)
			for i := len(path) - 1; path[i].Kind != scenario.NameStep; i-- { // only an element of the field
				placeholder = append(slices.Collect(maps.Values(placeholder.Entries())), placeholder.Index(0))[0]
			}
			v, d.altered = values.Put(v, path, placeholder.WithSecret(!placeholder.IsNull())), true
			if !slices.ContainsFunc(d.encrypted, func(other edit.Address) bool { return slices.Equal(at, other) }) {
				d.encrypted = append(d.encrypted, at)
			}
		}
	})
	return v
}

// inferBridge goes by the marks that the dynamic bridge leaves, where the file does not name the provider.
func (d *draft) inferBridge() {
	if d.names.idAlias != "" {
		d.Dynamic = new(true)
	}
	if d.Dynamic != nil {
		return
	}
	_, kind, _ := strings.Cut(d.subject.Name, "_")
	isNamedSo := strings.Contains(string(d.URN.Type()), ":index/") && squash(d.URN.Type().Name().String()) == squash(kind)
	d.Dynamic = new(isNamedSo && d.subject.SDK == scenario.Framework)
	d.guess("The file does not say which bridge the provider has. By its names it is %s.", map[bool]string{false: "a static one", true: "the dynamic one"}[*d.Dynamic])
}

// keepName writes out an automatic name, which Pulumi keeps for as long as the program gives none.
func (d *draft) keepName() {
	automatic := d.Inputs.Get(spelling.DefaultsKey).Elements()
	for _, f := range d.names.Fields {
		name, listed := f.TerraformName, slices.ContainsFunc(automatic, scenario.String(f.PulumiName).Equal)
		kept := name == "name" && (listed || f.Required || f.Computed || *d.Dynamic) || listed && (f.Required || f.Computed)
		if kept && !f.ComputedOnly() && !d.config.Has(name) && d.state.Has(name) {
			d.config = d.config.With(name, d.state.Get(name))
			d.guess("The program gives no %s, so Pulumi is taken to keep the one that it has.", f.PulumiName)
		}
	}
}

// keepSettings stops our dummy configuration from moving the resource to another project or region.
func (d *draft) keepSettings() {
	for _, name := range d.subject.MadeUp.Keys() {
		if f := d.subject.Schema[name]; f != nil && f.Optional && f.Computed && !d.config.Has(name) && d.state.Has(name) {
			d.config = d.config.With(name, d.state.Get(name))
			d.guess("The program leaves %s to the provider's configuration, which is taken to be as in the state.", name)
		}
	}
}

// upgradeState brings the state to the binary's schema version, which is the one that a case starts from.
func (d *draft) upgradeState() error {
	version, named := storedVersion(d.Outputs)
	switch s := d.subject; {
	case s.Code == nil || version == s.Version:
	case !named:
		d.guess("The state names no schema version, and is taken to have %d, as %s does.", s.Version, s.Binary)
	case version > s.Version:
		return fmt.Errorf("the state has schema version %d, and %s only %d; give the release that the stack uses", version, s.Binary, s.Version)
	default:
		upgraded, err := s.Upgrade(version, values.WithoutSecrecy(d.state).With("id", scenario.String(d.ID)))
		if err != nil {
			return fmt.Errorf("%s cannot upgrade the state from schema version %d: %w", s.Binary, version, err)
		}
		d.state, d.altered = upgraded, true
		d.guess("The state has schema version %d. Both tools start from it as %s upgrades it.", version, s.Binary)
	}
	return nil
}

func storedVersion(outputs scenario.Value) (version int, named bool) {
	meta, _ := scenario.ParseJSON([]byte(outputs.Get(spelling.MetaKey).Text())) // null if there is none
	version, err := strconv.Atoi(meta.Get("schema_version").Text())
	return version, err == nil
}

// plain returns the case in which Pulumi's state is yet to be filled in.
func (d *draft) plain() *scenario.Case {
	c := d.subject.Case(
		scenario.Step{Op: scenario.State, Values: values.WithoutSecrecy(d.state)}, scenario.Step{Op: scenario.Plan, Config: d.config},
		scenario.Step{Op: scenario.Plan, Config: d.inputs})
	c.Steps, c.Title = c.Steps[:2], string(d.URN.Type())
	for _, text := range d.IgnoreChanges {
		c.Steps[1].IgnoreChanges = append(c.Steps[1].IgnoreChanges, release.Expand(d.names.Shape, text, d.state, d.config)...)
	}
	return c
}

// stored gives a case Pulumi's state: as the stack holds it if the case's bridge spells it so, and otherwise respelled.
func (d *draft) stored(c *scenario.Case) *scenario.Case {
	if c = c.Clone(); !c.DynamicBridge {
		d.names.override(c.SDK, c.Schema)
	}
	shape := release.First(c).Shape()
	state := scenario.StoredState{Inputs: d.Inputs, Outputs: d.Outputs.Without(d.names.idAlias).Without("id").Without(scenario.TimeoutsName)}
	if shape.Property(scenario.TimeoutsName) != nil && d.Outputs.Has(scenario.TimeoutsName) {
		state.Outputs = state.Outputs.With(scenario.TimeoutsName, d.Outputs.Get(scenario.TimeoutsName))
	}
	if d.altered || c.DynamicBridge != *d.Dynamic || len(shape.Unread(state.Inputs))+len(shape.Unread(state.Outputs)) > 0 {
		state = shape.LegacyState(d.inputs, d.state, "")
		state.Outputs = state.Outputs.Without(shape.IDName())
	}
	if renamed := (scenario.Path{}).Key(spelling.DeltaKey).Key("obj").Key("renamed"); state.Outputs.At(renamed).Has(d.names.idAlias) {
		state.Outputs = values.Put(state.Outputs, renamed, state.Outputs.At(renamed).Without(d.names.idAlias).With(shape.IDName(), scenario.String("id")))
	}
	if state.Outputs = state.Outputs.Without(spelling.MetaKey); c.SchemaVersion > 0 { // the rest of it is the provider's, and may be secret
		state.Outputs = spelling.WithVersion(state.Outputs, c.SchemaVersion)
	}
	c.Steps[0].Pulumi = &state
	return c
}
