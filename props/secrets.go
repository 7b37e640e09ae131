package props

import (
	"slices"

	"github.com/bridgefuzz/bridgefuzz/internal/model/spelling"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/props/harm"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// SecretsKept is the property secrets-kept.
var SecretsKept = &Property{
	Name: "secrets-kept",
	Doc: "A secret or sensitive value is never in plain text, in a preview or in state. A write-only value is not stored at all. " +
		"This needs no Terraform, so it is checked at every step.",
	Example:  "A provider marks a field as secret in its overrides. An import stores its value in plain text.",
	Witness:  "findings/secret-override-plain.json",
	Symptoms: []*Symptom{PlainInput, PlainOutput, PlainSetting, StoredInput, StoredOutput},

	check: secretsKept, compares: always, applies: func(s *situation) bool { return !s.Pulumi.Failed() || s.Terraform.Failed() },
}

// Its symptoms.
var (
	PlainInput   = symptom("plain-input", harm.Leak, "A secret is plain in the inputs.")
	PlainOutput  = symptom("plain-output", harm.Leak, "A secret is plain in the outputs.")
	PlainSetting = symptom("plain-setting", harm.Leak, "A secret is plain in the provider's stored inputs.")
	StoredInput  = symptom("stored-input", harm.Leak, "A write-only value is in the stored inputs.")
	StoredOutput = symptom("stored-output", harm.Leak, "A write-only value is in the stored outputs.")
)

func secretsKept(s *situation) {
	op := s.asked.Op
	if s.Pulumi.Failed() || op == scenario.State {
		return
	}
	config, inputs, outputs := s.asked.Config, s.Pulumi.Inputs, s.Pulumi.Outputs
	if op == scenario.Refresh {
		config = s.secrets
	}
	if op == scenario.Plan {
		inputs = s.Pulumi.NewInputs
	}
	if s.Pulumi.Interrupted { // what the stack keeps from before was judged then, and is not this program's
		inputs, outputs = unlessKept(s.inputs, inputs), unlessKept(s.outputs, outputs)
	}
	if op != scenario.Refresh && s.release.Config.Len() > 0 {
		s.settingsKept()
	}
	for _, held := range []struct {
		value         scenario.Value
		stored, plain *Symptom
		where         string
	}{{inputs, StoredInput, PlainInput, "inputs"}, {outputs, StoredOutput, PlainOutput, "outputs"}} {
		root := s.root(scenario.Value{}, s.shape.ToTerraform(held.value))
		root.config = config
		leaves(root, []scenario.Value{config}, func(at *site, written []scenario.Value) {
			switch {
			case at.writeOnly() && op != scenario.Plan:
				s.report(at, held.stored, "the write-only value of %s is stored in Pulumi's %s", at.name(), held.where)
			case at.mustBeSecret(written) && !at.within(func(outer *site) bool { return outer.after.IsSecret() }):
				s.report(at, held.plain, "the secret value of %s is in plain text in Pulumi's %s", at.name(), held.where)
			}
		})
	}
}

func unlessKept(before, after scenario.Value) scenario.Value {
	if before.String() == after.String() {
		return scenario.Value{}
	}
	return after
}

// settingsKept goes by top-level property, since the stack may hold each as one text.
func (s *situation) settingsKept() {
	for _, f := range s.release.SettingsShape().Fields {
		given, stored := s.release.Config.Get(f.TerraformName), s.Pulumi.Settings.Get(f.PulumiName)
		isSecret := func(f *scenario.Field, v scenario.Value) bool {
			return (v.IsSecret() || spelling.IsSecret(f)) && !values.IsBlank(v)
		}
		if !stored.IsNull() && !stored.Contains(scenario.Value.IsSecret) && anyPart(f.Field, isSecret, given) {
			s.report(s.root(scenario.Value{}, scenario.Value{}), PlainSetting,
				"the secret value of the provider's %s is in plain text in Pulumi's state", f.TerraformName)
		}
	}
}

// mustBeSecret holds for a sensitive field, and for a value that the user made secret wherever they wrote it for this place.
func (s *site) mustBeSecret(written []scenario.Value) bool {
	isPlain := func(v scenario.Value) bool { return v.Equal(s.after) && !v.IsSecret() }
	return s.within(func(at *site) bool { return spelling.IsSecret(at.Field) }) ||
		slices.ContainsFunc(written, s.after.Equal) && !slices.ContainsFunc(written, isPlain)
}

// leaves visits each scalar in a site's after value, with all that the configuration has for its place. In a set that is
// the same place in any element. A blank holds no secret, and the SDK invents one for an unset field.
func leaves(at *site, written []scenario.Value, visit func(*site, []scenario.Value)) {
	inside := func(part func(scenario.Value) []scenario.Value) (all []scenario.Value) {
		for _, holder := range written {
			for _, v := range part(holder) {
				all = append(all, v.WithSecret(v.IsSecret() || holder.IsSecret()))
			}
		}
		return all
	}
	under := func(key string) []scenario.Value {
		return inside(func(holder scenario.Value) []scenario.Value { return []scenario.Value{holder.Get(key)} })
	}
	if !slices.ContainsFunc(written, func(v scenario.Value) bool { return v.Contains(scenario.Value.IsSecret) }) {
		written = nil
	}
	switch v := at.after; {
	case values.IsBlank(v) || v.IsUnknown():
	case at.IsScalar():
		visit(at, written)
	case at.Type == scenario.TypeObject:
		for _, field := range at.Fields {
			leaves(at.field(field), under(field.TerraformName), visit)
		}
	case at.Type == scenario.TypeMap:
		for _, key := range v.Keys() {
			leaves(at.key(key), under(key), visit)
		}
	default:
		for i := range v.Len() {
			leaves(at.element(nowhere, position{i, i}), inside(func(holder scenario.Value) []scenario.Value {
				if isSet(at) {
					return holder.Elements()
				}
				return []scenario.Value{holder.Index(i)}
			}), visit)
		}
	}
}
