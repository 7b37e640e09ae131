package secret

import (
	"cmp"
	"regexp"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/internal/model/release"
	"github.com/bridgefuzz/bridgefuzz/internal/model/spelling"
	"github.com/bridgefuzz/bridgefuzz/internal/model/stock"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// A finder gathers a case's secrets.
type finder struct {
	// texts, numbers and keys hold the secret strings, numbers and map keys.
	texts, numbers, keys map[string]bool
	// names holds those of the fields, which are public even if a secret map has one as a key.
	names map[string]bool
	// stockNumbers holds the secret numbers that a generator could have drawn.
	stockNumbers map[string]bool
}

func newFinder() finder {
	return finder{map[string]bool{}, map[string]bool{}, map[string]bool{}, map[string]bool{}, map[string]bool{}}
}

func find(c *scenario.Case) finder {
	f := newFinder()
	// A value is secret if its place is, in any release and in any configuration.
	var marks place
	var settings place
	f.markFields(&settings, release.First(c).SettingsShape())
	f.gatherDefaults(&settings, c.Provider.Object(), false)
	for _, r := range release.All(c) {
		f.markFields(&marks, r.Shape())
		f.markFields(&marks, spelling.Of(r.SDK, r.Schema)) // which has the marks that the dynamic bridge cannot see
	}
	for i, step := range c.Steps {
		marks.markValue(step.Config)
		settings.markValue(step.Provider)
		if stored := step.Pulumi; stored != nil {
			shape := release.ShapeAt(c, i)
			marks.markValue(shape.ToTerraform(stored.Inputs))
			marks.markValue(shape.ToTerraform(stored.Outputs))
		}
	}
	for _, schema := range edit.Schemas(c) {
		f.gatherDefaults(&marks, schema.Object(), false)
	}
	for i, step := range c.Steps {
		f.gather(&marks, edit.Data(step), false)
		f.gather(&marks, scenario.Object(scenario.Map(step.Import).Entries()), false)
		f.gather(&settings, step.Provider, false)
		for key, move := range step.Upgrader {
			f.gatherAt(&marks, step.Schema, edit.AddressOf(key), move.Value, false)
		}
		for _, path := range step.IgnoreChanges {
			f.gatherPath(&marks, path)
		}
		if stored := step.Pulumi; stored != nil {
			for _, v := range []scenario.Value{stored.Inputs, stored.Outputs} {
				f.gather(&marks, release.ShapeAt(c, i).ToTerraform(v), false)
				f.gatherMarked(v, false)
			}
		}
	}
	return f
}

// A place says which parts of the resource are secret. The elements of a list or set share one, since they move.
type place struct {
	secret bool
	parts  map[string]*place
	// each is that of every element, and of every entry of a map.
	each *place
}

func (p *place) part(name string) *place {
	if p.parts == nil {
		p.parts = map[string]*place{}
	}
	if p.parts[name] == nil {
		p.parts[name] = new(place)
	}
	return p.parts[name]
}

func (p *place) element() *place {
	if p.each == nil {
		p.each = new(place)
	}
	return p.each
}

func (f finder) markFields(at *place, shape *spelling.Shape) {
	at.secret = at.secret || shape.Sensitive || shape.WriteOnly || spelling.IsSecret(shape.Field)
	if shape.Elem != nil {
		f.markFields(at.element(), shape.Elem)
	}
	for _, field := range shape.Fields {
		f.names[field.TerraformName], f.names[field.PulumiName] = true, true
		f.markFields(at.part(field.TerraformName), field)
	}
}

func (p *place) markValue(v scenario.Value) {
	p.secret = p.secret || v.IsSecret()
	for _, e := range v.Elements() {
		p.element().markValue(e)
	}
	for key, e := range v.Entries() {
		p.part(key).markValue(e)
	}
}

func (f finder) gatherDefaults(at *place, field *scenario.Field, secret bool) {
	f.gather(at, field.Default, secret)
	f.gather(at, field.Rejects, secret)
	f.gather(at, field.Fill, secret)
	f.gather(at, field.Always, secret)
	f.gather(at, *cmp.Or(field.Pulumi.Default, new(scenario.Value)), secret)
	if secret = secret || at.secret; field.IsCollection() {
		f.gatherDefaults(at.element(), field.Element(), secret)
		return
	}
	for name, child := range field.Block {
		f.gatherDefaults(at.part(name), child, secret)
	}
}

func (f finder) gather(at *place, v scenario.Value, secret bool) {
	secret = secret || at.secret
	for _, e := range v.Elements() {
		f.gather(at.element(), e, secret)
	}
	for key, e := range v.Entries() {
		if f.gather(at.part(key), e, secret); v.Kind() == scenario.KindMap {
			f.gather(at.element(), e, secret)
			if secret && !f.names[key] {
				addText(f.keys, key)
			}
		}
	}
	if secret {
		f.addScalar(v)
	}
}

// gatherAt is gather for the value of the field at an address.
func (f finder) gatherAt(at *place, schema scenario.Schema, address edit.Address, v scenario.Value, secret bool) {
	at = at.part(address[0])
	switch field := schema[address[0]]; {
	case len(address) == 1 || field == nil:
		f.gather(at, v, secret)
	case field.IsCollection():
		f.gatherAt(at.element(), field.Block, address[1:], v, secret || at.secret)
	default:
		f.gatherAt(at, field.Block, address[1:], v, secret || at.secret)
	}
}

func (f finder) gatherPath(at *place, path scenario.Path) {
	secret := false
	for _, step := range path {
		if secret = secret || at.secret; secret && step.Kind == scenario.KeyStep && !f.names[step.Name] {
			addText(f.keys, step.Name)
		}
		if step.Kind == scenario.NameStep {
			at = at.part(step.Name)
		} else {
			at = at.element()
		}
	}
}

// gatherMarked takes in what Pulumi stores as secret, whether or not a field has it.
func (f finder) gatherMarked(v scenario.Value, secret bool) {
	if secret = secret || v.IsSecret(); secret {
		f.addScalar(v)
	}
	for _, e := range v.Elements() {
		f.gatherMarked(e, secret)
	}
	for key, e := range v.Entries() {
		if !strings.HasPrefix(key, "__") { // the bridge's own
			f.gatherMarked(e, secret)
		}
	}
}

func (f finder) addScalar(v scenario.Value) {
	switch kind := v.Kind(); {
	case kind == scenario.KindString:
		addText(f.texts, v.Text())
	case kind == scenario.KindNumber && stock.Has(v.Text()):
		f.stockNumbers[v.Text()] = true
	case kind == scenario.KindNumber:
		f.numbers[v.Text()] = true
	}
}

var standInText = regexp.MustCompile(`(?i)^secret-\d+(?:é|e\x{301})?$`)

// addText adds a text in each form that it can take: a provider may store it in lower case, and Terraform composes it.
func addText(to map[string]bool, text string) {
	if stock.Has(text) || standInText.MatchString(text) {
		return
	}
	for _, form := range []string{text, strings.ToLower(text), norm.NFC.String(text), norm.NFC.String(strings.ToLower(text))} {
		if !stock.Has(form) {
			to[form] = true
		}
	}
}
