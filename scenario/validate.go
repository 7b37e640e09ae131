package scenario

import (
	"cmp"
	"strconv"
)

const maxSchemaVersion = 1000

// Validate reports the first way in which the case makes no sense, with its JSON path. It does not
// judge what only Terraform can, such as a missing required field or flags that the SDK forbids.
func (c *Case) Validate() error {
	if err := c.validateRelease(root.key("schema"), c.SDK, c.Schema); err != nil {
		return err
	}
	if c.SchemaVersion < 0 || c.SchemaVersion > maxSchemaVersion {
		return root.key("schema_version").errorf("want a version from 0 to %d", maxSchemaVersion)
	}
	if c.Binary != "" && (c.Resource == "" || !c.DynamicBridge || c.PrivateData) {
		return root.key("binary").errorf("binary needs resource and dynamic_bridge, and cannot go with private_data")
	}
	if c.Language > Python {
		return root.key("language").errorf("want go, nodejs or python")
	}
	if c.Tfgen && c.DynamicBridge {
		return root.key("tfgen").errorf("tfgen cannot go with dynamic_bridge, which needs no build")
	}
	if c.ComputeID && (c.Identity.Holder() != Handle || c.DynamicBridge) {
		return root.key("compute_id").errorf(`compute_id needs an id that is "missing" or "null", and cannot go with dynamic_bridge`)
	}
	if len(c.Steps) == 0 {
		return root.key("steps").errorf("a case needs at least one step")
	}
	schema, inCloud := c.Schema, false
	for i, step := range c.Steps {
		at := root.key("steps").index(i)
		if !inCloud && (step.Op == Drift || step.Op == Import && step.Remote == nil) {
			return at.errorf("nothing is in the cloud to %s; put an apply, a state or an import with remote first", step.Op)
		}
		inCloud = inCloud || step.Op == Apply || step.Op == State || step.Op == Import
		if err := c.validateStep(at, step, c.SDKAt(i), schema); err != nil {
			return err
		}
		if step.Op == Upgrade {
			schema = step.Schema
		}
	}
	return nil
}

// validateStep is given the schema that was in force before the step.
func (c *Case) validateStep(at place, step Step, sdk SDK, schema Schema) error {
	switch step.Op {
	case Apply, Plan:
		if step.Config.kind != KindObject || step.Config.secret {
			return at.key("config").errorf("want an object of fields; only its parts can be unknown or secret")
		}
		if step.Provider.secret {
			return at.key("provider").errorf("want an object of fields; only its parts can be secret")
		}
		if step.Import != nil && step.ReplaceOnChanges != nil {
			return at.key("replace_on_changes").errorf("replace_on_changes cannot go with import, under which the engine replaces nothing")
		}
		if step.Fails != "" && (step.Op != Apply || c.Binary != "") {
			return at.key("fails").errorf("fails needs an apply, and cannot go with binary")
		}
		for i, path := range step.IgnoreChanges {
			if err := validateIgnoredPath(at.key("ignore_changes").index(i), path, schema); err != nil {
				return err
			}
		}
		return cmp.Or(allowed{secrets: true, unknowns: step.Op == Plan}.validate(at.key("config"), step.Config, schema.Object()),
			allowed{secrets: true}.validate(at.key("provider"), step.Provider, c.Provider.Object()),
			allowed{}.validate(at.key("import"), Value{kind: KindObject, entries: step.Import}, schema.Object()))
	case Drift, Import:
		return allowed{}.validate(at.key("remote"), Value{kind: KindObject, entries: step.Remote}, schema.Object())
	case State:
		if step.Values.kind != KindObject {
			return at.key("values").errorf("want an object of fields")
		}
		return allowed{}.validate(at.key("values"), step.Values, schema.Object())
	case Upgrade:
		if (step.Binary == "") != (c.Binary == "") || step.Binary != "" && step.Upgrader != nil {
			return at.key("binary").errorf("an upgrade names a binary just if the case does, and then has no upgrader")
		}
		if step.Minor && c.DynamicBridge {
			return at.key("minor").errorf("minor cannot go with dynamic_bridge, which has no auto-aliasing")
		}
		return cmp.Or(c.validateRelease(at.key("schema"), sdk, step.Schema),
			validateUpgrader(at.key("upgrader"), step.Upgrader, schema, step.Schema))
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
type allowed struct {
	secrets, unknowns bool
	// inSecret keeps the part's keys and text out of an error.
	inSecret bool
}

func (a allowed) show(v Value) string {
	if a.inSecret || v.Contains(Value.IsSecret) {
		return "a secret value"
	}
	return v.String()
}

func (a allowed) validate(at place, v Value, f *Field) error {
	a.inSecret = a.inSecret || v.secret || f.holdsSecrets()
	switch {
	case v.secret && !a.secrets:
		return at.errorf("only a configuration can hold a secret")
	case v.asset && (!a.secrets || !f.Pulumi.Asset):
		return at.errorf("only the configuration of a field with pulumi.asset can hold an asset")
	case v.IsUnknown() && !a.unknowns:
		return at.errorf("only the configuration of a plan can hold an unknown value")
	case v.IsNull() || v.IsUnknown():
		return nil
	case f.Type == TypeDynamic && v.kind != KindSet && v.kind != KindObject:
	case v.kind != f.Kind():
		return at.errorf("wrong type: %s is no %s", a.show(v), f.Type)
	case f.Type == TypeInt:
		if _, err := strconv.ParseInt(v.text, 10, 64); err != nil {
			return at.errorf("wrong type: want a whole number of at most 64 bits, got %s", a.show(v))
		}
	}
	for step, part := range v.Parts() {
		here, child := at.then(step, a.inSecret), f.Block[step.Name]
		switch {
		case step.Kind == IndexStep && f.IsBlock() && part.kind != KindObject:
			return here.errorf("Terraform has no null or unknown block; write an object, or make its fields or the whole collection unknown")
		case step.Kind != NameStep:
			child = f.Element()
		case child == nil:
			return here.errorf("%s", lacksField(f.Block, step.Name))
		case child.IsSingleBlock() && part.IsUnknown():
			return here.errorf("Terraform has no unknown block; make its fields unknown")
		}
		if err := a.validate(here, part, child); err != nil {
			return err
		}
	}
	return nil
}
