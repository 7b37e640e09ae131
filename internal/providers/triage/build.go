package triage

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/internal/model/release"
	"github.com/bridgefuzz/bridgefuzz/internal/model/spelling"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/internal/providers/draw"
	"github.com/bridgefuzz/bridgefuzz/internal/run/bridged"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// A draft is a resource on its way to a case.
type draft struct {
	Record
	subject *draw.Subject
	// mapped is the resource as the bridged provider describes it, if that is known.
	mapped *bridged.Resource
	names  *names
	// inputs, state and config are the stored inputs, the stored outputs and the new inputs, in Terraform's shape.
	inputs, state, config scenario.Value
	// encrypted holds the fields that have a placeholder, and ignored the places that Terraform is to pass over.
	encrypted []edit.Address
	ignored   []scenario.Path
	// unreadAsset says that the resource has one whose contents the file lacks.
	unreadAsset bool
	// configured says that the binary has the settings of the user's provider.
	configured bool
	// blankFills says that a state which an apply makes has no made-up value where a program could have set one.
	blankFills bool
	// altered is set once the state is no longer just what the stack holds.
	altered bool
}

func (d *draft) guess(format string, args ...any) {
	if sentence := fmt.Sprintf(format, args...); !slices.Contains(d.guesses, sentence) {
		d.guesses = append(d.guesses, sentence)
	}
}

// draft finds the resource. Without a draft, the error holds none of the user's values.
func (triager Triager) draft(s Record) (*draft, error) {
	if s.flaw != nil {
		return nil, s.flaw
	}
	subject, guess, err := triager.find(s)
	if err != nil {
		return nil, err
	}
	d := &draft{Record: s.withDocuments(subject.Schema), subject: subject, mapped: triager.Mapping.resource(string(s.URN.Type()))}
	if d.guesses, d.names = nil, triager.namesOf(subject, s); guess != "" {
		d.guess("%s", guess)
	}
	for _, property := range d.names.lost() {
		d.guess("The property %s maps to no field of %s, so the case lacks it.", property, subject.Name)
	}
	for _, sentence := range d.names.guesses {
		d.guess("%s", sentence)
	}
	d.inputs, d.state, d.config = d.names.read(d.Inputs), d.names.read(d.Outputs), d.names.read(d.News)
	d.altered = len(d.names.unmapped) > 0
	d.decrypt()
	d.inputs, d.config = values.Configurable(d.names.Block, d.inputs), values.Configurable(d.names.Block, d.config)
	d.inferBridge()
	d.configure()
	d.keepDefaults()
	if err := d.lendAssets(); err != nil {
		return d, err
	}
	return d, d.upgradeState()
}

// inferBridge goes by the marks that the dynamic bridge leaves, where the file does not name the provider.
func (d *draft) inferBridge() {
	switch {
	case d.mapped != nil:
		d.dynamic = new(false)
	case d.names.idAlias != "":
		d.dynamic = new(true)
	case d.dynamic == nil:
		_, kind, _ := strings.Cut(d.subject.Name, "_")
		isNamedSo := strings.Contains(string(d.URN.Type()), ":index/") && squash(d.URN.Type().Name().String()) == squash(kind)
		if d.dynamic = new(isNamedSo && d.subject.SDK == scenario.Framework); *d.dynamic {
			d.guess("The file does not say which bridge the provider has. By its names it is the dynamic one.")
		}
	}
}

// plain returns the case that plans a configuration, with no overrides. It starts from the state, or else makes one.
func (d *draft) plain(config scenario.Value) *scenario.Case {
	first := scenario.Step{Op: scenario.State, Values: values.WithoutSecrecy(d.state)}
	if d.onlyCode() {
		first = scenario.Step{Op: scenario.Apply, Config: d.inputs}
	}
	c := d.subject.Case(first, scenario.Step{Op: scenario.Plan, Config: config}, scenario.Step{Op: scenario.Plan, Config: d.inputs})
	c.Steps, c.Title = c.Steps[:2], string(d.URN.Type())
	c.Steps[planStep].IgnoreChanges = slices.Clone(d.ignored)
	for _, text := range d.IgnoreChanges {
		paths, _ := release.Expand(d.names.Shape, text, d.state, config)
		c.Steps[planStep].IgnoreChanges = append(c.Steps[planStep].IgnoreChanges, paths...)
	}
	if f := c.Schema["name"]; f != nil && f.Optional && !*d.dynamic && !config.Has("name") && !d.inputs.Has("name") &&
		values.IsBlank(d.state.Get("name")) {
		delete(c.Schema, "name") // or the dynamic bridge, which runs the binary, would make one up
		c.Steps[0].Values = c.Steps[0].Values.Without("name")
	}
	if d.onlyCode() {
		d.fill(c.Schema)
	} else if spelling.PrivateData(d.Outputs) != nil {
		return d.stored(c)
	}
	return c
}

// stored gives a case Pulumi's state: as the stack holds it if the case's bridge spells it so, and otherwise respelled.
func (d *draft) stored(c *scenario.Case) *scenario.Case {
	if c = c.Clone(); !c.DynamicBridge {
		d.names.override(c.SDK, c.Schema)
	}
	if d.onlyCode() {
		return c
	}
	shape := release.First(c).Shape()
	state := scenario.StoredState{Inputs: d.Inputs, Outputs: d.Outputs.Without(d.names.idAlias).Without("id")}
	if shape.Property(scenario.TimeoutsName) == nil {
		state.Outputs = state.Outputs.Without(scenario.TimeoutsName)
	}
	if d.altered || c.DynamicBridge != *d.dynamic || len(shape.Unread(state.Inputs))+len(shape.Unread(state.Outputs)) > 0 {
		state = shape.LegacyState(d.written(), d.state, "")
		state.Outputs = state.Outputs.Without(shape.IDName())
	}
	if renamed := (scenario.Path{}).Key(spelling.DeltaKey).Key("obj").Key("renamed"); state.Outputs.At(renamed).Has(d.names.idAlias) {
		names := state.Outputs.At(renamed).Without(d.names.idAlias).With(shape.IDName(), scenario.String("id"))
		state.Outputs = values.Put(state.Outputs, renamed, names)
	}
	var private []byte
	if c.Binary != "" { // no other code reads it
		private = spelling.PrivateData(d.Outputs)
	}
	state.Outputs = withMeta(state.Outputs, c.SchemaVersion, private)
	c.Steps[0].Pulumi = &state
	return c
}
