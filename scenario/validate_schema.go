package scenario

import "cmp"

func validateResource(at place, sdk SDK, schema Schema) error {
	if schema["id"] != nil {
		return at.key("id").errorf("the provider sets id itself")
	}
	for _, name := range schema.Names() {
		f := schema[name]
		if f.Mirror == "" {
			continue
		}
		source := schema[f.Mirror]
		switch at := at.key(name).key("mirror"); {
		case source == nil:
			return at.errorf("%s", lacksField(schema, f.Mirror))
		case !f.Computed:
			return at.errorf("only a computed field can mirror another")
		case source.Mirror != "" || source.WriteOnly || !sameType(f, source):
			return at.errorf("%s must have this field's type, and be neither a mirror nor write-only", f.Mirror)
		}
	}
	return validateSchema(at, schema, scope{sdk: sdk})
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
}

// A rule is something that a field must not be, with the key to blame.
type rule struct {
	broken     bool
	key, cause string
}

func commonRules(f *Field, in scope) []rule {
	return []rule{
		{f.Kind() == KindNull, "type", "is unknown"},
		{f.Elem != nil && !f.IsCollection(), "elem", "needs a list, a set or a map"},
		{f.Block != nil && f.Elem != nil, "block", "cannot go with elem"},
		{f.IsSequence() && f.Block == nil && f.Elem == nil, "elem", "or block is required for a list or a set"},
		{f.AttrMode && (f.Block == nil || f.Nested), "config_mode", "needs a block"},
		{!f.Fill.IsNull() && !f.Computed, "fill", "needs a computed field"},
		{f.LowerState && f.Type != TypeString, "state_func", "needs a string"},
		{f.LowerHash && (f.Type != TypeSet || f.Element().Type != TypeString), "hash", `"lower" needs a set of strings`},
		{f.HashFields != nil && (f.Type != TypeSet || f.Block == nil), "hash", "by fields needs a set of blocks"},
		{f.Read == ReadReversed && !f.IsSequence(), "read", `"reversed" needs a list or a set`},
		{f.Read == ReadManagedKeys && f.Type != TypeMap, "read", `"managed_keys" needs a map`},
		{f.Mirror != "" && in.depth > 0, "mirror", "needs a top-level field"},
		{f.Pulumi.MaxItemsOne != nil && !f.IsSequence(), "pulumi", "max_items_one needs a list or a set"},
	}
}

func sdkv2Rules(f *Field) []rule {
	const framework = `needs "sdk": "framework"`
	return []rule{
		{f.Type == TypeObject || f.Type == TypeDynamic, "type", string(f.Type) + " " + framework},
		{f.Nested, "attributes", framework},
		{f.UseState != UseStateNever, "use_state_for_unknown", framework},
		{f.Block != nil && !f.IsSequence(), "block", "needs a list or a set"},
		{!f.Default.IsNull() && !f.IsScalar(), "default", "needs a scalar field"},
	}
}

func frameworkRules(f *Field, in scope) []rule {
	const (
		sdkv2     = `needs "sdk": "sdkv2"`
		attribute = "needs an attribute of its own, and this is a block or only a type"
	)
	isBlock := f.Block != nil && !f.Nested && !f.AttrMode && !in.typeOnly
	noAttribute := isBlock || in.typeOnly
	return []rule{
		{f.Suppress != "", "suppress", sdkv2},
		{f.LowerState, "state_func", sdkv2},
		{f.LowerHash || f.HashFields != nil, "hash", sdkv2},
		{f.Type == TypeObject && f.Block == nil, "attributes", "or block is required for an object"},
		{f.Nested && (f.IsScalar() || f.Block == nil), "attributes", "needs fields, and a list, a set, a map or an object"},
		{f.Block != nil && f.IsScalar(), "block", "needs a list, a set or an object"},
		{isBlock && f.Type == TypeMap, "block", "needs a list, a set or an object; a map takes attributes"},
		{isBlock && in.inAttribute, "block", "cannot be inside an attribute; write attributes"},
		{f.MinItems > 0 && !f.IsCollection(), "min_items", "needs a list, a set or a map"},
		{f.MaxItems > 0 && !f.IsCollection(), "max_items", "needs a list, a set or a map"},
		{noAttribute && f.Computed, "computed", attribute},
		{noAttribute && f.Sensitive, "sensitive", attribute},
		{noAttribute && f.WriteOnly, "write_only", attribute},
		{noAttribute && !f.Default.IsNull(), "default", attribute},
		{in.typeOnly && f.ForceNew, "force_new", attribute},
		{in.typeOnly && f.UseState != UseStateNever, "use_state_for_unknown", attribute},
		{in.typeOnly && f.MinItems+f.MaxItems > 0, "max_items", "or min_items " + attribute},
	}
}

func validateField(at place, f *Field, in scope) error {
	rules := sdkv2Rules(f)
	if in.sdk == Framework {
		rules = frameworkRules(f, in)
	}
	for _, rule := range append(rules, commonRules(f, in)...) {
		if rule.broken {
			return at.key(rule.key).errorf("%s %s", rule.key, rule.cause)
		}
	}
	for i, name := range f.HashFields {
		if f.Block[name] == nil {
			return at.key("hash").index(i).errorf("%s", lacksField(f.Block, name))
		}
	}
	if f.Elem != nil {
		if err := validateField(at.key("elem"), f.Elem, scope{in.sdk, in.depth, true, true}); err != nil {
			return err
		}
	}
	if f.Block != nil {
		key, inside := "block", scope{in.sdk, in.depth + 1, in.inAttribute || f.Nested, in.typeOnly || f.AttrMode}
		if f.Nested {
			key = "attributes"
		}
		if err := validateSchema(at.key(key), f.Block, inside); err != nil {
			return err
		}
	}
	return cmp.Or(allowed{}.validate(at.key("default"), f.Default, f), allowed{}.validate(at.key("fill"), f.Fill, f))
}
