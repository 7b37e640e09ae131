package triage

import (
	"slices"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/internal/model/spelling"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// withDocuments writes as text each object that the program gives for a string, as a provider's Check does with a policy.
func (s Record) withDocuments(schema scenario.Schema) Record {
	asText := func(inputs, checked scenario.Value) scenario.Value {
		for property, v := range inputs.Entries() {
			if !v.IsKeyed() {
				continue
			} else if f := schema[fieldFor(schema, property)]; f == nil || f.Type != scenario.TypeString {
				continue
			}
			text := checked.Get(property)
			if v.Contains(scenario.Value.IsUnknown) {
				text = scenario.Unknown()
			} else if text.Kind() != scenario.KindString {
				text = scenario.String(string(scenario.MarshalStored(values.WithoutSecrecy(v))))
			}
			inputs = inputs.With(property, text.WithSecret(v.Contains(scenario.Value.IsSecret)))
		}
		return inputs
	}
	if s.News = asText(s.News, s.checked); s.onlyCode() { // stored inputs have been through Check
		s.Inputs = asText(s.Inputs, scenario.Value{})
	}
	return s
}

// written returns the old inputs as the program gave them.
func (d *draft) written() scenario.Value {
	return values.Configurable(d.names.Block, d.names.read(spelling.WithoutDefaults(d.Inputs))).MapParts(
		func(field scenario.PathStep, v scenario.Value) scenario.Value {
			if v.Contains(isEncrypted) {
				return d.inputs.Get(field.Name)
			}
			return v
		})
}

// keepDefaults gives Terraform the top-level values that Pulumi fills in, since a Pulumi provider has defaults and
// automatic names of its own.
func (d *draft) keepDefaults() {
	var filled []string
	config, checked := d.config, d.names.read(d.checked)
	for _, f := range d.names.Fields {
		name, listed := f.TerraformName, slices.Contains(spelling.Defaults(d.Inputs), f.PulumiName)
		var v scenario.Value
		switch {
		case f.ComputedOnly() || config.Has(name):
		case name == "name" && d.checked.IsNull() && (listed || f.Required || f.Computed || *d.dynamic):
			v = d.state.Get(name)
		case d.mayBeDefault(f) && !f.Required && name != "name": // see alternatives
		case !d.checked.IsNull() && !checked.Get(name).Contains(isEncrypted):
			v = checked.Get(name)
		case listed:
			v = d.inputs.Get(name)
		}
		if !v.IsNull() {
			config, filled = config.With(name, v), append(filled, f.PulumiName)
		}
	}
	if code := d.subject.Code; filled != nil && (code == nil || code.Validate(config) == nil || code.Validate(d.config) != nil) {
		d.config = config
		d.guess("Pulumi fills in %s, so Terraform is given the same.", strings.Join(filled, ", "))
	}
	d.makeUpName()
}

// mayBeDefault reports whether a property that the program lacks has an old value of which nothing tells whether the
// program gave it. A refresh and an import leave no list of the defaults, and the bridge then keeps any such value.
func (d *draft) mayBeDefault(f *spelling.Shape) bool {
	old := d.Inputs.Get(f.PulumiName)
	return d.subject.SDK == scenario.SDKv2 && !*d.dynamic && !d.onlyCode() && !d.Inputs.Has(spelling.DefaultsKey) && !old.IsNull() &&
		!d.News.Has(f.PulumiName) && (d.checked.IsNull() || old.Equal(d.checked.Get(f.PulumiName))) &&
		(d.mapped == nil || slices.Contains(d.mapped.Defaults, f.PulumiName))
}

// makeUpName supplies an automatic one, where there is no state to take it from.
func (d *draft) makeUpName() {
	if f := d.subject.Schema["name"]; d.onlyCode() && f != nil && f.Required && !d.inputs.Has("name") && !d.config.Has("name") {
		name := d.subject.Plausible([]string{"name"}, 0)
		d.inputs, d.config = d.inputs.With("name", name), d.config.With("name", name)
		d.guess("The program gives no name, so the resource has one that is made up.")
	}
}

// withAllDefaults returns the new inputs with all that the Pulumi provider may have done to them: as the file says that
// Check left them, or else with each old value that was a default, or may have been one in a schema that has them.
func (d *draft) withAllDefaults(schema scenario.Schema) scenario.Value {
	news := d.checked
	if news.IsNull() {
		news = withOldDefaults(d.News, d.Inputs)
		for _, f := range d.names.Fields {
			if own := schema[f.TerraformName]; own != nil && !own.Default.IsNull() && d.mayBeDefault(f) {
				news = news.With(f.PulumiName, d.Inputs.Get(f.PulumiName))
			}
		}
	}
	config := d.config
	for name, v := range values.Configurable(d.names.Block, d.names.read(news)).Entries() {
		if !v.Contains(isEncrypted) {
			config = config.With(name, v)
		}
	}
	return config
}

func withOldDefaults(news, olds scenario.Value) scenario.Value {
	for _, property := range spelling.Defaults(olds) {
		if news.IsKeyed() && !news.Has(property) {
			news = news.With(property, olds.Get(property))
		}
	}
	return news.MapParts(func(step scenario.PathStep, part scenario.Value) scenario.Value {
		return withOldDefaults(part, olds.At(scenario.Path{step}))
	})
}
