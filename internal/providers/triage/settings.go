package triage

import (
	"regexp"

	"github.com/bridgefuzz/bridgefuzz/internal/model/spelling"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// configure gives the binary those of the provider's settings that a plan can use, such as default tags. No credential is
// among them, and nothing that the file marks as secret.
func (d *draft) configure() {
	fields, usable := d.subject.Settings, scenario.Map(nil)
	d.configured = !d.settings.IsNull()
	for property, v := range d.settings.Entries() {
		f := fields[fieldFor(fields, property)]
		if f != nil && !f.IsScalar() && v.Kind() == scenario.KindString {
			parsed, _ := scenario.ParseJSON([]byte(v.Text())) // null if it is none
			v = unmarked(parsed).WithSecret(v.IsSecret())
		}
		if f != nil && (v.Contains(scenario.Value.IsUnknown) || v.Contains(scenario.Value.IsSecret)) {
			d.configured = false
			d.guess("The provider's setting %s is secret or unknown, so the case lacks it.", property)
		} else if f != nil {
			usable = usable.With(property, v)
		}
	}
	n := &names{unmapped: map[string]bool{}}
	n.Shape = spelling.Of(scenario.SDKv2, n.fields(fields, nil, "", []scenario.Value{usable}))
	settings := n.read(usable)
	// pulumi-gcp labels what it creates, and keeps the label as Terraform does a default one.
	const attribution = "goog-pulumi-provisioned"
	if v := d.state.Get("terraform_labels").Get(attribution); !v.IsNull() {
		settings = settings.With("default_labels", scenario.Map(settings.Get("default_labels").Entries()).With(attribution, v))
	}
	if settings.Len() > 0 {
		d.subject = d.subject.Configured(settings)
	}
	d.keepSettings()
}

// keepSettings stops our dummy configuration from moving the resource to another project or region.
func (d *draft) keepSettings() {
	for _, name := range d.subject.MadeUp.Keys() {
		if f := d.subject.Schema[name]; f == nil || !f.Optional || !f.Computed || values.IsBlank(d.state.Get(name)) {
			continue
		}
		if !d.inputs.Has(name) {
			d.inputs = d.inputs.With(name, d.state.Get(name))
		}
		if !d.config.Has(name) {
			d.config = d.config.With(name, d.state.Get(name))
			d.guess("The program leaves %s to the provider's configuration, which is taken to be as in the state.", name)
		}
	}
}

var assetName = regexp.MustCompile("^" + assetPrefix + "([0-9a-f]{64})?$")

// lendAssets lets the binary read those that the file spells out, since a provider may hash one to plan.
func (d *draft) lendAssets() (err error) {
	values.Walk(d.names.Field, d.config, func(_ scenario.Path, _ *scenario.Field, v scenario.Value) {
		if !assetName.MatchString(v.Text()) || d.subject.Provider == nil || err != nil {
			return
		}
		var path string
		if text, known := d.assets[v.Text()]; known {
			path, err = d.subject.Provider.Lend([]byte(text))
		}
		d.unreadAsset = d.unreadAsset || path != v.Text() // Pulumi names it by the same hash
	})
	return err
}
