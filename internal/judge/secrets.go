package judge

import (
	"fmt"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"

	"github.com/bridgefuzz/bridgefuzz/internal/judge/harm"
	"github.com/bridgefuzz/bridgefuzz/internal/model/spelling"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// SecretsKept holds when a secret or sensitive value is never in plain text in a preview or in state, and a
// write-only one is not stored.
const SecretsKept Property = "secrets-kept"

// Its symptoms.
var (
	PlainInput   = SecretsKept.symptom("plain-input", harm.Leak)
	PlainOutput  = SecretsKept.symptom("plain-output", harm.Leak)
	StoredInput  = SecretsKept.symptom("stored-input", harm.Leak) // of a write-only field
	StoredOutput = SecretsKept.symptom("stored-output", harm.Leak)
)

func secretsKept(s *situation) (found []trace.Violation) {
	op := s.asked.Op
	if s.Pulumi.Failed() || op == scenario.State {
		return nil
	}
	config := s.effectiveSecrets()
	if op == scenario.Refresh {
		config = s.secrets
	}
	inputs, outputs := s.Pulumi.Inputs, s.Pulumi.Outputs
	if op == scenario.Plan {
		inputs = s.Pulumi.NewInputs
	}
	if s.since.state && s.Pulumi.Action == scenario.NoOp {
		outputs = scenario.Value{} // still as the case gave them
	}
	for _, held := range []struct {
		value         scenario.Value
		stored, plain *Symptom
		where         string
	}{{inputs, StoredInput, PlainInput, "inputs"}, {outputs, StoredOutput, PlainOutput, "outputs"}} {
		root := s.root(scenario.Value{}, s.shape.ToTerraform(held.value))
		root.config = config
		leaves(root, func(at *site) {
			switch {
			case at.writeOnly() && op != scenario.Plan:
				found = append(found, s.violation(at, held.stored, "the write-only value of %s is stored in Pulumi's %s", at.name(), held.where))
			case at.mustBeSecret() && !at.within(func(outer *site) bool { return outer.after.IsSecret() }):
				found = append(found, s.violation(at, held.plain, "the secret value of %s is in plain text in Pulumi's %s", at.name(), held.where))
			}
		})
	}
	return found
}

// effectiveSecrets returns a step's configuration without the values whose changes it ignores. Both
// tools put the old value in their place, as secret as it was.
func (s *situation) effectiveSecrets() scenario.Value {
	config := s.asked.Config
	for _, text := range s.asked.PulumiIgnoreChanges { // which leads into a set, so nothing says to which element
		if path, err := resource.ParsePropertyPath(text); err == nil && len(path) > 0 {
			if f := s.shape.Property(fmt.Sprint(path[0])); f != nil {
				config = config.Without(f.TerraformName)
			}
		}
	}
	for _, path := range s.asked.IgnoreChanges {
		if !config.At(path).IsNull() {
			config = values.Put(config, path, scenario.Value{})
		}
	}
	return config
}

// stillMarked returns the secrets of a configuration for which Terraform's state or Pulumi's inputs have a place. A mark
// goes with its place.
func stillMarked(secrets, state, inputs scenario.Value) scenario.Value {
	switch {
	case state.IsNull() && inputs.IsNull():
		return scenario.Value{}
	case secrets.IsSecret():
	case secrets.IsKeyed():
		for _, key := range secrets.Keys() {
			secrets = secrets.With(key, stillMarked(secrets.Get(key), state.Get(key), inputs.Get(key)))
		}
	case secrets.IsSequence() && state.Kind() == scenario.KindList:
		elems := make([]scenario.Value, secrets.Len())
		for i, e := range secrets.Elements() {
			elems[i] = stillMarked(e, state.Index(i), inputs.Index(i))
		}
		return secrets.WithElements(elems)
	}
	return secrets
}

// mustBeSecret holds for a sensitive field, and for a value that the user made secret.
func (s *site) mustBeSecret() bool {
	return s.within(func(at *site) bool {
		return spelling.IsSecret(at.Field) || at.config.IsSecret() && s.config.Equal(s.after)
	})
}

// leaves visits each scalar in a site's after value, with the configuration that it came from. Zero
// values give nothing away, and the SDK invents them for unset fields.
func leaves(at *site, visit func(*site)) {
	switch v := at.after; {
	case values.IsBlank(v) || v.IsUnknown():
	case at.IsScalar():
		visit(at)
	case at.Type == scenario.TypeObject:
		for _, field := range at.Fields {
			leaves(at.field(field), visit)
		}
	case at.Type == scenario.TypeMap:
		for _, key := range v.Keys() {
			leaves(at.key(key), visit)
		}
	default:
		for i, configured := range values.Partners(at.Field, v, at.config) {
			leaves(at.element(nowhere, position{i, configured}), visit)
		}
	}
}
