package scenario

import (
	"cmp"
	"slices"
	"strings"
)

// validateRelease checks the provider's own fields and the resource's, both under the SDK of one release.
func (c *Case) validateRelease(at place, sdk SDK, schema Schema) error {
	in := scope{sdk: sdk, dynamic: c.DynamicBridge, provider: true, root: c.Provider}
	if err := validateSchema(root.key("provider"), c.Provider, in); err != nil {
		return err
	}
	if schema["id"] != nil {
		return at.key("id").errorf("the provider sets id itself")
	}
	if c.Identity != StringID && (sdk != Framework || c.Binary != "" || schema[Handle] != nil) {
		return root.key("id").errorf(`id needs "sdk": "framework" in every release, no binary, and no field named %s`, Handle)
	}
	if !schema.hasTimeoutsOf(c.Schema) {
		return at.key(TimeoutsName).errorf("each release must have the same TimeoutsBlock")
	}
	for _, name := range schema.Names() {
		f := schema[name]
		for _, from := range f.Mirrors {
			fields := schema
			if setting, ok := strings.CutPrefix(from, "provider."); ok {
				fields, from = c.Provider, setting
			}
			switch source, at := fields[from], at.key(name).key("mirror"); {
			case source == nil:
				return at.errorf("%s", lacksField(fields, from))
			case !f.Computed:
				return at.errorf("only a computed field can mirror another")
			case source.IsMirror() || source.WriteOnly || !sameType(f, source):
				return at.errorf("%s must have this field's type, and be neither a mirror nor write-only", from)
			}
		}
	}
	if len(c.Schema.timeouts()) > 0 {
		schema = schema.withoutTimeouts()
	}
	return validateSchema(at, schema, scope{sdk: sdk, dynamic: c.DynamicBridge, root: schema})
}

// reaches reports whether a path, as the SDK spells it, leads to a field.
func (s Schema) reaches(path string) bool {
	name, rest, nested := strings.Cut(path, ".")
	f := s[name]
	if f == nil || !nested {
		return f != nil
	}
	rest, indexed := strings.CutPrefix(rest, "0.")
	return indexed == (f.Type == TypeList) && (indexed || f.Type == TypeObject) && f.Block.reaches(rest)
}

func sameType(f, g *Field) bool {
	if f.Type != g.Type || f.IsScalar() {
		return f.Type == g.Type
	}
	if f.IsCollection() {
		return sameType(f.Element(), g.Element())
	}
	for name, child := range f.Block {
		if g.Block[name] == nil || !sameType(child, g.Block[name]) {
			return false
		}
	}
	return len(f.Block) == len(g.Block)
}

func validateSchema(at place, schema Schema, in scope) error {
	if in.depth > MaxDepth {
		return at.errorf("%w", errTooDeep)
	}
	for _, name := range schema.Names() {
		if err := validateField(at.key(name), schema[name], in); err != nil {
			return err
		}
	}
	return nil
}

// A scope is what surrounds a field.
type scope struct {
	sdk   SDK
	depth int
	// inAttribute holds inside a nested attribute, and typeOnly inside an elem or an attribute's object type.
	inAttribute, typeOnly bool
	// dynamic holds for the dynamic bridge, and provider in the provider's own fields.
	dynamic, provider bool
	root              Schema
	// word is the value of the setting that is being checked, if that has Words.
	word string
}

// hasBlock reports whether the Framework makes the field a block here.
func (in scope) hasBlock(f *Field) bool {
	return f.Block != nil && !f.Nested && !f.AttrMode && !in.typeOnly
}

// A rule is a shape that a field must not have, with the key to blame.
type rule struct {
	broken     bool
	key, cause string
}

func shapeRules(f *Field, in scope) []rule {
	sdkv2, framework := in.sdk == SDKv2, in.sdk == Framework
	return []rule{
		{sdkv2 && (f.Type == TypeObject || f.Type == TypeDynamic), "type", string(f.Type) + ` needs "sdk": "framework"`},
		{sdkv2 && f.Nested, "attributes", `needs "sdk": "framework"`},
		{sdkv2 && f.Block != nil && !f.IsSequence(), "block", "needs a list or a set"},
		{framework && f.Type == TypeObject && f.Block == nil, "attributes", "or block is required for an object"},
		{framework && f.Nested && (f.IsScalar() || f.Block == nil), "attributes", "needs fields, and a list, a set, a map or an object"},
		{framework && f.Block != nil && f.IsScalar(), "block", "needs a list, a set or an object"},
		{framework && in.hasBlock(f) && f.Type == TypeMap, "block", "needs a list, a set or an object; a map takes attributes"},
		{framework && in.hasBlock(f) && in.inAttribute, "block", "cannot be inside an attribute; write attributes"},
		{in.dynamic && f.Pulumi != (Overrides{}), "pulumi", "cannot go with dynamic_bridge, which takes no overrides"},
		{in.provider && (f.Computed || f.WriteOnly || f.ForceNew),
			"type", "is that of a provider's field, which cannot be computed, write_only or force_new"},
		{in.provider && framework && f.Block != nil && (f.Type != TypeList || !in.hasBlock(f)),
			"type", "must be list for a Framework provider's block, and it can have no attributes"},
		{f.Timeouts, "type", "is that of a TimeoutsBlock, which is out of place"},
		{f.Kind() == KindNull, "type", "is unknown"},
		{f.Elem != nil && !f.IsCollection(), "elem", "needs a list, a set or a map"},
		{f.Block != nil && f.Elem != nil, "block", "cannot go with elem"},
		{f.IsSequence() && f.Block == nil && f.Elem == nil, "elem", "or block is required for a list or a set"},
	}
}

func validateField(at place, f *Field, in scope) error {
	for _, rule := range shapeRules(f, in) {
		if rule.broken {
			return at.key(rule.key).errorf("%s %s", rule.key, rule.cause)
		}
	}
	for _, s := range settings {
		var set bool
		in.word, set = s.In(f)
		for _, need := range s.needs {
			if set && !need.holds(f, in) {
				key, _ := s.place()
				return at.key(key).errorf("%s %s", strings.Replace(s.Key, ".", " ", 1), need.cause)
			}
		}
	}
	for i, name := range f.HashFields {
		if f.Block[name] == nil {
			return at.key("hash").index(i).errorf("%s", lacksField(f.Block, name))
		}
	}
	for key, paths := range map[string][]string{
		"conflicts_with": f.ConflictsWith, "required_with": f.RequiredWith, "exactly_one_of": f.ExactlyOneOf,
	} {
		if i := slices.IndexFunc(paths, func(path string) bool { return !in.root.reaches(path) }); i >= 0 {
			return at.key(key).index(i).errorf("%q leads to no field; paths look like name or rule.0.port", paths[i])
		}
	}
	if inside := in; f.Elem != nil {
		inside.inAttribute, inside.typeOnly = true, true
		if err := validateField(at.key("elem"), f.Elem, inside); err != nil {
			return err
		}
	}
	if f.Block != nil {
		key, inside := "block", in
		inside.depth, inside.inAttribute, inside.typeOnly = in.depth+1, in.inAttribute || f.Nested, in.typeOnly || f.AttrMode
		if f.Nested {
			key = "attributes"
		}
		if err := validateSchema(at.key(key), f.Block, inside); err != nil {
			return err
		}
	}
	return cmp.Or(allowed{}.validate(at+".default", f.Default, f), allowed{}.validate(at+".fill", f.Fill, f),
		allowed{}.validate(at+".rejects", f.Rejects, f),
		allowed{}.validate(at+".write.always", f.Always, f), allowed{}.validate(at+".pulumi.default", *cmp.Or(f.Pulumi.Default, new(Value)), f))
}
