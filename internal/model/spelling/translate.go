package spelling

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"

	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// DefaultsKey is where the bridge lists, in each object of its inputs, the defaults that it filled in.
const DefaultsKey = "__defaults"

// Defaults returns the properties that Check has filled in, in an object of checked inputs.
func Defaults(inputs scenario.Value) (properties []string) {
	for _, property := range inputs.Get(DefaultsKey).Elements() {
		properties = append(properties, property.Text())
	}
	return properties
}

// WithoutDefaults returns checked inputs as the program gave them.
func WithoutDefaults(inputs scenario.Value) scenario.Value {
	return inputs.Transform(func(v scenario.Value) scenario.Value {
		for _, property := range Defaults(v) {
			v = v.Without(property)
		}
		return v.Without(DefaultsKey)
	})
}

// DeltaKey is where the bridge keeps, in the outputs, what they lack of Terraform's state, and MetaKey the provider's
// private data.
const (
	DeltaKey = "__pulumi_raw_state_delta"
	MetaKey  = "__meta"
)

// ToPulumi spells a Terraform value as a Pulumi program would. A flattened list that is empty has
// no spelling, and is left unset.
func (s *Shape) ToPulumi(v scenario.Value) scenario.Value {
	var spelled scenario.Value
	switch {
	case s.Type == scenario.TypeDynamic:
		return v
	case s.Pulumi.AsString && v.Kind() == scenario.KindNumber:
		spelled = scenario.String(v.Text())
	case v.IsSequence() && s.Flat:
		spelled = s.Elem.ToPulumi(v.Index(0))
	case v.IsSequence():
		spelled = values.MapElements(scenario.List(v.Elements()...), s.Elem.ToPulumi)
	case v.Kind() == scenario.KindMap:
		spelled = values.MapElements(v, s.Elem.ToPulumi)
	case v.Kind() == scenario.KindObject:
		entries := map[string]scenario.Value{}
		for _, child := range s.Fields {
			if e := child.ToPulumi(v.Get(child.TerraformName)); !e.IsNull() {
				entries[child.PulumiName] = e
			}
		}
		spelled = scenario.Map(entries)
	default:
		return v
	}
	return withSecrecyOf(v, spelled)
}

// ToTerraform reads a Pulumi value back in Terraform's shape, leaving out the bridge's own
// properties. It goes by the value where that and the schema disagree about flattening, as they do
// in state that an older provider wrote.
func (s *Shape) ToTerraform(v scenario.Value) scenario.Value {
	var read scenario.Value
	switch {
	case v.IsNull() || v.IsUnknown() || s.Type == scenario.TypeDynamic:
		return v
	case s.IsSequence():
		elems := v.Elements()
		if s.HoldsFlat(v) {
			elems = []scenario.Value{v}
		}
		read = values.MapElements(values.Zero(s.Field).WithElements(elems), s.Elem.ToTerraform)
	case s.Type == scenario.TypeMap && v.IsKeyed():
		entries := map[string]scenario.Value{}
		for key, e := range v.Entries() {
			if key != DefaultsKey || !e.IsSequence() || s.Elem.IsSequence() { // in a map of lists the key is the user's own
				entries[key] = s.Elem.ToTerraform(e)
			}
		}
		read = scenario.Map(entries)
	case s.Type == scenario.TypeObject && v.IsKeyed():
		fields := map[string]scenario.Value{}
		for _, child := range s.Fields {
			fields[child.TerraformName] = child.ToTerraform(v.Get(child.PulumiName))
		}
		read = scenario.Object(fields)
	case s.Pulumi.AsString && v.Kind() == scenario.KindString:
		return asNumber(v)
	case s.IsScalar() && !v.IsSequence() && !v.IsKeyed():
		return asFile(v)
	}
	return withSecrecyOf(v, read)
}

// HoldsFlat reports whether v, a Pulumi value of this list or set, is one element and not an array of them.
func (s *Shape) HoldsFlat(v scenario.Value) bool {
	return !v.IsSequence() || s.Flat && s.Elem.IsSequence()
}

func withSecrecyOf(original, v scenario.Value) scenario.Value {
	return v.WithSecret(!v.IsNull() && (v.IsSecret() || original.IsSecret()))
}

// PathToPulumi spells a Terraform path for Pulumi. It fails for one that passes the only element of
// a flattened list, and so leads nowhere in either tool.
func (s *Shape) PathToPulumi(path scenario.Path) (scenario.Path, bool) {
	var spelled scenario.Path
	for _, step := range path {
		next := s.Step(step)
		switch {
		case next == nil, s.Flat && step.Index > 0:
			return nil, false
		case step.Kind == scenario.NameStep:
			spelled = spelled.Key(next.PulumiName)
		case !s.Flat:
			spelled = spelled.Then(step)
		}
		s = next
	}
	return spelled, true
}

// PathText writes a path in Pulumi's names as a resource option has it.
func PathText(spelled scenario.Path) (text string) {
	for _, step := range spelled {
		switch key := (resource.PropertyPath{step.Name}).String(); {
		case step.Kind == scenario.IndexStep:
			text += resource.PropertyPath{step.Index}.String()
		case key == "": // the engine reads this key, though it cannot write it
			text += `[""]`
		case strings.HasSuffix(step.Name, `\`): // and this one only without quotes
			text += "." + step.Name
		case text == "" || key[0] == '[':
			text += key
		default:
			text += "." + key
		}
	}
	return text
}

// LegacyState returns the inputs and outputs that a bridge from before raw state deltas stored for
// a resource: plain values, and for SDKv2 an empty list of defaults in each object of the inputs.
func (s *Shape) LegacyState(config, state scenario.Value, id string) scenario.StoredState {
	stored := scenario.StoredState{Inputs: s.ToPulumi(config), Outputs: s.WithID(s.ToPulumi(state), id)}
	if s.UsesSDKv2Bridge() {
		stored.Inputs = s.withDefaultsKeys(stored.Inputs)
	}
	return stored
}

func (s *Shape) withDefaultsKeys(v scenario.Value) scenario.Value {
	switch {
	case s.Flat:
		return s.Elem.withDefaultsKeys(v)
	case v.IsSequence():
		return values.MapElements(v, s.Elem.withDefaultsKeys)
	case s.Type == scenario.TypeObject && v.IsKeyed():
		v = v.MapParts(func(step scenario.PathStep, e scenario.Value) scenario.Value {
			return s.Property(step.Name).withDefaultsKeys(e)
		})
		return v.With(DefaultsKey, scenario.List())
	default:
		return v
	}
}

// CanWriteKey reports whether a Pulumi path can name a map key. One that needs quotes cannot end in a backslash.
func CanWriteKey(key string) bool {
	return !strings.HasSuffix(key, `\`) || !strings.ContainsAny(key, ".[")
}

// PrivateData returns what the Framework's bridge and the dynamic one keep of a provider's among the outputs, or nil.
func PrivateData(outputs scenario.Value) []byte {
	var meta struct {
		Private []byte `json:"private_state"`
	}
	_ = json.Unmarshal([]byte(outputs.Get(MetaKey).Text()), &meta) // any other text is for the bridge to judge
	return meta.Private
}

// WithVersion returns outputs whose private data is only a schema version.
func WithVersion(outputs scenario.Value, version int) scenario.Value {
	return outputs.With(MetaKey, scenario.String(fmt.Sprintf(`{"schema_version":"%d"}`, version)))
}
