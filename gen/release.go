package gen

import (
	"slices"
	"strconv"

	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/internal/model/release"
	"github.com/bridgefuzz/bridgefuzz/internal/model/spelling"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// addRelease puts an upgrade, as change leaves it, after the case's last one or else its first state. The later steps
// follow the change, and the first of them plans the old configuration.
func (g *generator) addRelease(c *scenario.Case, change func(upgrade *scenario.Step, sdk scenario.SDK) bool) {
	after := firstState(c)
	for i, step := range c.Steps {
		if step.Op == scenario.Upgrade && after >= 0 {
			after = max(after, i)
		}
	}
	upgrade := scenario.Step{Op: scenario.Upgrade, Schema: c.SchemaAt(len(c.Steps) - 1).Clone()}
	if after < 0 || upgrade.Schema[scenario.TimeoutsName] != nil || !change(&upgrade, c.SDKAt(after)) {
		return
	}
	old := g.lifeAfter(c, after).config
	next := release.At(c, after).After(upgrade)
	edit.Refit(&scenario.Case{Schema: upgrade.Schema, Provider: c.Provider})
	legalize(next.SDK, upgrade.Schema)
	if next.Shape().Collision() != nil ||
		c.DynamicBridge && edit.Declares(upgrade.Schema, func(f *scenario.Field) bool { return f.Pulumi != scenario.Overrides{} }) {
		return
	}
	added := []scenario.Step{upgrade, {Op: scenario.Plan, Config: old}}
	if g.chance(30) {
		added = slices.Insert(added, 1, scenario.Step{Op: scenario.Refresh})
	}
	l := g.lifeAfter(c, after)
	l.ageState()
	c.Steps, after = append(l.steps, c.Steps[after+1:]...), len(l.steps)-1
	c.Steps = slices.Insert(c.Steps, after+1, added...)
	asNumbers(c, after, upgrade)
	g.sdk = next.SDK
	g.follow(c, after+2, next)
}

// firstState returns the index of the first step that stores a resource, or -1.
func firstState(c *scenario.Case) int {
	return slices.IndexFunc(c.Steps, func(s scenario.Step) bool {
		return s.Op == scenario.Apply || s.Op == scenario.State || s.Op == scenario.Import
	})
}

// follow brings the steps from one on in line with a release.
func (g *generator) follow(c *scenario.Case, from int, r release.Release) {
	root := r.Shape().Field // which has what auto-aliasing flattens
	for i := from; i < len(c.Steps); i++ {
		step := &c.Steps[i]
		if data := edit.Data(*step); !data.IsNull() {
			moved, _ := r.Moved(withoutUnknowns(data), nil) // what cannot move is dropped
			edit.SetData(step, edit.Clamp(root, values.Fit(root, moved)))
		}
		if step.Op.Plans() {
			step.Config = edit.Clamp(root, g.complete(root.Block, step.Config))
		}
	}
	edit.Refit(c)
}

func (g *generator) moveToFramework(c *scenario.Case) {
	g.addRelease(c, func(upgrade *scenario.Step, sdk scenario.SDK) bool {
		if upgrade.SDK = new(scenario.Framework); g.chance(50) {
			g.migrate(c, upgrade, scenario.Framework)
		}
		if !c.DynamicBridge && sdk == scenario.SDKv2 && g.chance(50) {
			c.AccuratePreviews = new(true)
		}
		return sdk == scenario.SDKv2 && !edit.AnyField(c, func(f *scenario.Field) bool { return f.Pulumi.Asset })
	})
}

func (g *generator) addUpgrader(c *scenario.Case) {
	g.addRelease(c, func(upgrade *scenario.Step, sdk scenario.SDK) bool { return g.migrate(c, upgrade, sdk) })
	if g.chance(30) && release.At(c, len(c.Steps)-1).SchemaVersion > c.SchemaVersion {
		c.SchemaVersion++
	}
}

func (g *generator) addMinorRelease(c *scenario.Case) {
	g.addRelease(c, func(upgrade *scenario.Step, _ scenario.SDK) bool {
		upgrade.Minor = true
		g.reflatten(upgrade.Schema)
		return !c.DynamicBridge
	})
}

// reflatten changes, in most lists and sets, the limit that decides whether they are flattened. Fewer have one
// to lose, so more of those do.
func (g *generator) reflatten(schema scenario.Schema) {
	for _, f := range edit.Fields(schema) {
		if f.IsSequence() && g.chance(45+45*min(f.MaxItems, 1)) {
			f.MinItems, f.MaxItems = 0, 1-min(f.MaxItems, 1)
		}
	}
}

// addRenaming has a release give a property another Pulumi name, with the hook that moves it in stored state.
func (g *generator) addRenaming(c *scenario.Case) {
	old := release.ShapeAt(c, len(c.Steps)-1)
	g.addRelease(c, func(upgrade *scenario.Step, sdk scenario.SDK) bool {
		if len(old.Fields) == 0 || old.Property("moved") != nil {
			return false
		}
		was := pick(g, old.Fields...)
		f := upgrade.Schema[was.TerraformName]
		f.Pulumi.Name, f.Pulumi.Formerly = "moved", was.PulumiName
		return spelling.Of(sdk, upgrade.Schema).Property(was.PulumiName) == nil // a sibling can take over its plural
	})
}

// migrate changes the name or the type of one field, and gives the release the upgrader for that.
// The field is mostly one that the case's first state sets, since an upgrader does nothing to a null.
func (g *generator) migrate(c *scenario.Case, upgrade *scenario.Step, sdk scenario.SDK) bool {
	all, isSet := edit.Addresses(upgrade.Schema), map[*scenario.Field]bool{}
	first := values.Fit(upgrade.Schema.Object(), edit.Data(c.Steps[firstState(c)]))
	for _, at := range spots(upgrade.Schema, first, inCloud) {
		isSet[at.field] = isSet[at.field] || !at.value.IsNull()
	}
	set := slices.DeleteFunc(slices.Clone(all), func(at edit.Address) bool { return !isSet[at.Field(upgrade.Schema)] })
	if len(set) > 0 && g.chance(85) {
		all = set
	}
	if len(all) == 0 {
		return false
	}
	at := pick(g, all...)
	block, move := at.Parent().Block(upgrade.Schema), scenario.Move{Kind: scenario.MoveDrop}
	f := block[at.Name()]
	plain := scenario.Field{Optional: true, Computed: f.Computed && g.chance(50), ForceNew: f.ForceNew, Sensitive: f.Sensitive}
	isText := f.Type == scenario.TypeString
	switch choice := g.weighted(3, 8, 2, 1); {
	case f.IsMirror() || f.WriteOnly || f.Type == scenario.TypeDynamic:
	case choice == 0:
		delete(block, at.Name())
		at, move = append(at.Parent(), g.name(withKey(block, at.Name()), len(at)-1)), scenario.Move{Kind: scenario.MoveFrom, From: at.Name()}
		block[at.Name()] = f
	case choice == 1 && isText && g.chance(65):
		plain.Type, move.Kind = scenario.TypeInt, scenario.MoveParse
		*f = plain
	case choice == 1 && f.IsScalar():
		plain.Type, plain.Elem, plain.MaxItems, move.Kind = g.sequenceType(), &scenario.Field{Type: f.Type}, g.weighted(2, 1), scenario.MoveWrap
		*f = plain
	case choice == 1 && f.Type == scenario.TypeObject:
		f.Type, f.Default, f.Fill, f.MaxItems, move.Kind = scenario.TypeList, scenario.Value{}, scenario.Value{}, g.IntN(2), scenario.MoveWrap
	case choice == 1 && f.Type == scenario.TypeList && f.Block != nil && sdk == scenario.Framework:
		f.Type, f.Nested, f.Default, f.Fill, move.Kind = scenario.TypeObject, true, scenario.Value{}, scenario.Value{}, scenario.MoveUnwrap
	case choice == 1 && f.Type == scenario.TypeList && f.Elem != nil:
		plain.Type, plain.Elem, move.Kind = f.Elem.Type, f.Elem.Elem, scenario.MoveUnwrap
		*f = plain
	case choice == 2 && f.Block == nil:
		move = scenario.Move{Kind: scenario.MoveSet, Value: g.value(f, inCloud)}
	default:
		plain.Type = g.scalarType()
		*f = plain
	}
	upgrade.Upgrader = map[string]scenario.Move{at.Key(): move}
	return true
}

func withKey(schema scenario.Schema, name string) scenario.Schema {
	schema = schema.Clone()
	schema[name] = new(scenario.Field)
	return schema
}

// asNumbers gives a string that an upgrader will parse only the values that it can: a number for each text.
func asNumbers(c *scenario.Case, before int, upgrade scenario.Step) {
	for key, move := range upgrade.Upgrader {
		if at := edit.AddressOf(key); move.Kind == scenario.MoveParse {
			number := func(v scenario.Value) scenario.Value {
				if v.Kind() != scenario.KindString || v.Text() == "" {
					return v
				}
				return scenario.String(strconv.Itoa(int(v.Text()[0] % 8))).WithSecret(v.IsSecret())
			}
			edit.Objects(c, at.Parent(), func(object scenario.Value) scenario.Value {
				return object.With(at.Name(), number(object.Get(at.Name())))
			})
			old := at.Field(c.SchemaAt(before))
			if old.Computed {
				old.Fill = scenario.String("7")
			}
			old.Default = number(old.Default)
		}
	}
}
