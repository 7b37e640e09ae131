package scenario

import (
	"cmp"
	"strconv"
)

// Validate reports the first way in which the case makes no sense, with its JSON path. It does not
// judge what only Terraform can, such as a missing required field or flags that the SDK forbids.
func (c *Case) Validate() error {
	if err := validateResource(root.key("schema"), c.Schema); err != nil {
		return err
	}
	if len(c.Steps) == 0 {
		return root.key("steps").errorf("a case needs at least one step")
	}
	schema, inCloud := c.Schema, false
	for i, step := range c.Steps {
		at := root.key("steps").index(i)
		if step.Op == Upgrade {
			schema = step.Schema
		}
		if !inCloud && (step.Op == Drift || step.Op == Import && step.Remote == nil) {
			return at.errorf("nothing is in the cloud to %s; put an apply, a state or an import with remote first", step.Op)
		}
		inCloud = inCloud || step.Op == Apply || step.Op == State || step.Op == Import
		if err := validateStep(at, step, schema); err != nil {
			return err
		}
	}
	return nil
}

func validateStep(at place, step Step, schema Schema) error {
	switch step.Op {
	case Apply, Plan:
		if step.Config.kind != KindObject || step.Config.secret {
			return at.key("config").errorf("want an object of fields; only its parts can be unknown or secret")
		}
		for i, path := range step.IgnoreChanges {
			if err := validateIgnoredPath(at.key("ignore_changes").index(i), path, schema); err != nil {
				return err
			}
		}
		return allowed{secrets: true, unknowns: step.Op == Plan}.validate(at.key("config"), step.Config, schema.Object())
	case Drift, Import:
		return allowed{}.validate(at.key("remote"), Value{kind: KindObject, entries: step.Remote}, schema.Object())
	case State:
		if step.Values.kind != KindObject {
			return at.key("values").errorf("want an object of fields")
		}
		return allowed{}.validate(at.key("values"), step.Values, schema.Object())
	case Upgrade:
		return validateResource(at.key("schema"), schema)
	case Refresh:
		return nil
	default:
		return at.key("op").errorf("unknown op %q", step.Op)
	}
}

func validateIgnoredPath(at place, path Path, schema Schema) error {
	if len(path) == 0 {
		return at.errorf("the path is empty")
	}
	f := schema.Object()
	for i, step := range path {
		child := f.Child(step)
		switch {
		case f.Type == TypeSet:
			return at.errorf("%s is a set, and Terraform cannot ignore a part of one", path[:i])
		case child == nil && f.Type == TypeObject && step.Kind == NameStep:
			return at.errorf("%s", lacksField(f.Block, step.Name))
		case child == nil:
			return at.errorf(`%s does not fit the %s at %s; paths look like rule[0].port or tags["a"]`, path, f.Type, path[:i])
		}
		f = child
	}
	return nil
}

// allowed says which special values a part of a case may hold.
type allowed struct{ secrets, unknowns bool }

func (a allowed) validate(at place, v Value, f *Field) error {
	switch {
	case v.secret && !a.secrets:
		return at.errorf("only a configuration can hold a secret")
	case v.IsUnknown() && !a.unknowns:
		return at.errorf("only the configuration of a plan can hold an unknown value")
	case v.IsNull() || v.IsUnknown():
		return nil
	case v.kind != f.Kind():
		return at.errorf("wrong type: %s is no %s", v, f.Type)
	case f.Type == TypeInt:
		if _, err := strconv.ParseInt(v.text, 10, 64); err != nil {
			return at.errorf("wrong type: want a whole number of at most 64 bits, got %s", v.text)
		}
	}
	for i, e := range v.elems {
		if f.IsBlock() && e.kind != KindObject {
			return at.index(i).errorf("Terraform has no null or unknown block; " +
				"write an object, or make its fields or the whole collection unknown")
		}
		if err := a.validate(at.index(i), e, f.Element()); err != nil {
			return err
		}
	}
	for _, key := range v.Keys() {
		child := f.Block[key]
		if f.Type == TypeMap {
			child = f.Element()
		} else if child == nil {
			return at.key(key).errorf("%s", lacksField(f.Block, key))
		}
		if err := a.validate(at.key(key), v.Get(key), child); err != nil {
			return err
		}
	}
	return nil
}

func validateResource(at place, schema Schema) error {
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
	return validateSchema(at, schema, 0)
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

func validateSchema(at place, schema Schema, depth int) error {
	if depth > MaxDepth {
		return at.errorf("%w", errTooDeep)
	}
	for _, name := range schema.Names() {
		if err := validateField(at.key(name), schema[name], depth); err != nil {
			return err
		}
	}
	return nil
}

func validateField(at place, f *Field, depth int) error {
	for _, rule := range []struct {
		broken     bool
		key, cause string
	}{
		{f.Kind() == KindNull || f.Type == TypeObject, "type", "is no SDKv2 type"},
		{f.Elem != nil && !f.IsCollection(), "elem", "needs a list, a set or a map"},
		{f.Block != nil && !f.IsSequence(), "block", "needs a list or a set"},
		{f.Block != nil && f.Elem != nil, "block", "cannot go with elem"},
		{f.IsSequence() && f.Block == nil && f.Elem == nil, "elem", "or block is required for a list or a set"},
		{f.AttrMode && f.Block == nil, "config_mode", "needs a block"},
		{!f.Default.IsNull() && !f.IsScalar(), "default", "needs a scalar field"},
		{!f.Fill.IsNull() && !f.Computed, "fill", "needs a computed field"},
		{f.LowerState && f.Type != TypeString, "state_func", "needs a string"},
		{f.LowerHash && (f.Type != TypeSet || f.Element().Type != TypeString), "hash", `"lower" needs a set of strings`},
		{f.HashFields != nil && (f.Type != TypeSet || f.Block == nil), "hash", "by fields needs a set of blocks"},
		{f.Read == ReadReversed && !f.IsSequence(), "read", `"reversed" needs a list or a set`},
		{f.Read == ReadManagedKeys && f.Type != TypeMap, "read", `"managed_keys" needs a map`},
		{f.Mirror != "" && depth > 0, "mirror", "needs a top-level field"},
		{f.Pulumi.MaxItemsOne != nil && !f.IsSequence(), "pulumi", "max_items_one needs a list or a set"},
	} {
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
		if err := validateField(at.key("elem"), f.Elem, depth); err != nil {
			return err
		}
	}
	if f.Block != nil {
		if err := validateSchema(at.key("block"), f.Block, depth+1); err != nil {
			return err
		}
	}
	return cmp.Or(allowed{}.validate(at.key("default"), f.Default, f), allowed{}.validate(at.key("fill"), f.Fill, f))
}
