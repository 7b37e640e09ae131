package gen

import (
	"slices"
	"strconv"

	"github.com/bridgefuzz/bridgefuzz/scenario"
)

const maxBlockDepth = 5

var (
	plainNames = []string{"name", "size", "rule", "tag", "zone", "port", "disk", "mode"}
	// These pluralise oddly, or are each other's plurals, or mean something to one of the tools.
	trickyNames = []string{
		"rules", "tags", "policy", "policies", "address", "addresses", "status", "index", "data", "child",
		"children", "ip_v4_range", "s3_key", "name_", "_hidden", "type", "alias", "x",
	}
)

func (g *generator) schema() scenario.Schema {
	budget := 3 + g.IntN(8)
	schema := g.fields(0, 1+g.weighted(3, 4, 3, 1), &budget)
	if g.uses(mirrors, 80) {
		g.addMirror(schema)
	}
	legalize(g.sdk, schema)
	return schema
}

// fields makes up to n fields. The budget keeps the whole schema small, so that edits meet.
func (g *generator) fields(depth, n int, budget *int) scenario.Schema {
	schema := scenario.Schema{}
	for i := 0; i < n && (i == 0 || *budget > 0); i++ {
		*budget--
		name := g.name(schema, depth)
		schema[name] = g.field(depth, budget)
	}
	return schema
}

func (g *generator) name(siblings scenario.Schema, depth int) string {
	name := pick(g, plainNames...)
	if g.uses(oddNames, 60) {
		name = pick(g, trickyNames...)
		if plural := slices.IndexFunc(trickyNames, func(n string) bool { return siblings[n[:len(n)-1]] != nil }); plural >= 0 && g.chance(50) {
			name = trickyNames[plural]
		} else if depth > 0 && g.chance(10) {
			name = "id"
		}
	}
	for base, n := name, 2; siblings[name] != nil; n++ {
		name = base + strconv.Itoa(n)
	}
	return name
}

func (g *generator) field(depth int, budget *int) *scenario.Field {
	blockWeight := g.weight(blocks, []int{50, 35, 10, 0, 0, 0}[depth])
	if depth < maxBlockDepth && g.on[blocks] {
		blockWeight += g.weight(deepBlocks, 70)
	}
	f := &scenario.Field{}
	switch g.weighted(45, 22, g.weight(maps, 18), blockWeight) {
	case 0:
		f.Type = g.scalarType()
	case 1:
		f.Type, f.Elem = g.sequenceType(), g.elem()
	case 2:
		f.Type, f.Elem = scenario.TypeMap, &scenario.Field{Type: g.scalarType()}
	default:
		f.Type, f.Block = g.sequenceType(), g.fields(depth+1, g.weighted(g.weight(emptyBlocks, 3), 4, 5, 2), budget)
		f.AttrMode = g.uses(attrBlocks, 50)
	}
	if g.sdk == scenario.Framework {
		g.reshapeForFramework(f)
	}
	g.setMode(f)
	g.setLimits(f)
	f.ForceNew = g.uses(forceNew, 35)
	f.Sensitive = g.uses(sensitiveFields, 35)
	g.addBehaviour(f)
	return f
}

func (g *generator) scalarType() scenario.Type {
	return []scenario.Type{scenario.TypeString, scenario.TypeInt, scenario.TypeBool, scenario.TypeFloat}[g.weighted(6, 2, 2, 1)]
}

func (g *generator) sequenceType() scenario.Type {
	return []scenario.Type{scenario.TypeList, scenario.TypeSet}[g.weighted(1+g.weight(lists, 20), 1+g.weight(sets, 20))]
}

func (g *generator) elem() *scenario.Field {
	elem := &scenario.Field{Type: g.scalarType()}
	switch {
	case !g.uses(nestedCollections, 50):
		return elem
	case g.chance(30):
		return &scenario.Field{Type: scenario.TypeMap, Elem: elem}
	default:
		return &scenario.Field{Type: g.sequenceType(), Elem: elem}
	}
}

// setMode makes the field optional, required, both optional and computed, or computed only.
func (g *generator) setMode(f *scenario.Field) {
	mode := g.weighted(60, 14, g.weight(computedFields, 28), g.weight(computedFields, 14))
	f.Optional, f.Required, f.Computed = mode == 0 || mode == 2, mode == 1, mode >= 2
	f.Default, f.Fill = scenario.Value{}, scenario.Value{}
	switch {
	case f.Computed && g.chance(55):
		f.Fill = g.value(f, inCloud)
	case f.Optional && f.IsScalar() && g.uses(defaults, 60):
		f.Default = g.value(f, inConfig)
	}
	if g.sdk == scenario.Framework {
		g.setFrameworkMode(f)
	}
}

func (g *generator) setLimits(f *scenario.Field) {
	f.MinItems, f.MaxItems = 0, 0
	switch {
	case !f.IsSequence():
	case g.uses(singleItems, 50):
		f.MaxItems = 1
	case g.chance(6):
		f.MinItems, f.MaxItems = g.IntN(2), 2+g.IntN(2)
	}
}

// addBehaviour gives the field some of the provider code and overrides that real resources have.
func (g *generator) addBehaviour(f *scenario.Field) {
	isText := f.Type == scenario.TypeString
	f.WriteOnly = f.IsScalar() && g.uses(writeOnlyFields, 50)
	f.LowerState = isText && g.uses(stateFuncs, 60)
	if g.uses(suppressors, 55) {
		f.Suppress = scenario.SuppressRemoval
		if isText || f.Elem != nil && f.Elem.Type == scenario.TypeString {
			f.Suppress = pick(g, scenario.SuppressCase, scenario.SuppressBasename, scenario.SuppressJSON, scenario.SuppressRemoval)
		}
	}
	if f.Type == scenario.TypeSet && g.uses(hashes, 70) {
		f.LowerHash = f.Element().Type == scenario.TypeString
		if names := f.Block.Names(); len(names) > 0 {
			f.HashFields = slices.Compact(slices.Sorted(slices.Values([]string{pick(g, names...), pick(g, names...)})))
		}
	}
	if g.uses(readQuirks, 50) {
		f.Read = pick(g, scenario.ReadZero, scenario.ReadNever)
		if f.IsSequence() && g.chance(60) {
			f.Read = scenario.ReadReversed
		} else if f.Type == scenario.TypeMap && g.chance(70) {
			f.Read = scenario.ReadManagedKeys
		}
	}
	if g.uses(overrides, 50) {
		switch choice := g.IntN(3); {
		case choice == 0:
			f.Pulumi.Name = "renamed"
		case choice == 1 && f.IsSequence():
			f.Pulumi.MaxItemsOne = new(f.MaxItems != 1)
		default:
			f.Pulumi.Secret = new(true)
		}
	}
}

// addMirror adds a computed copy of a top-level field, like tags_all.
func (g *generator) addMirror(schema scenario.Schema) {
	for _, name := range schema.Names() {
		if source := schema[name]; source.Block == nil && !source.IsMirror() && !source.ComputedOnly() && g.chance(70) {
			source.WriteOnly = false
			mirror := &scenario.Field{Type: source.Type, Elem: source.Elem.Clone(), Computed: true, Mirrors: []string{name}}
			if g.uses(overrides, 50) {
				mirror.Pulumi.Secret = new(true)
			}
			schema[name+"_all"] = mirror
			return
		}
	}
}
