package gotest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/internal/model/spelling"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/internal/run/bridge"
	"github.com/bridgefuzz/bridgefuzz/internal/run/engine"
	"github.com/bridgefuzz/bridgefuzz/internal/run/program"
	"github.com/bridgefuzz/bridgefuzz/props"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// callStored returns the expression for the Inputs or Outputs that the stack holds.
func callStored(s *source, part string) string {
	if s.first("stored") {
		s.line(`stored := func() apitype.ResourceV3 {
				var deployment apitype.DeploymentV3
				require.NoError(t, json.Unmarshal(pt.ExportStack(t).Deployment, &deployment))
				last := deployment.Resources[len(deployment.Resources)-1]
				require.Equal(t, %q, last.URN.Name())
				return last
			}`, program.Name)
	}
	return "stored()." + part
}

// callPlain returns the expression for a stored value as a program would write it.
func callPlain(s *source, value string) string {
	if s.first("plain") {
		s.line(`// plain opens the secrets in a stored value, and drops the bridge's own keys.
			var plain func(v any) any
			plain = func(v any) any {
				switch v := v.(type) {
				case []any:
					for i := range v {
						v[i] = plain(v[i])
					}
				case map[string]any:
					if v[resource.SigKey] == resource.SecretSig {
						var opened any
						require.NoError(t, json.Unmarshal([]byte(v["plaintext"].(string)), &opened))
						return plain(opened)
					}
					if _, isList := v[%[1]q].([]any); isList {
						delete(v, %[1]q)
					}
					for key := range v {
						v[key] = plain(v[key])
					}
				}
				return v
			}`, spelling.DefaultsKey)
	}
	return "plain(" + value + ")"
}

func writeLookup(s *source, variable string, path scenario.Path, value string) {
	s.line("%s, _ := %s.Get(resource.NewPropertyValue(%s))", variable, pathLiteral(path), value)
}

// writeSecrecy asserts that the value which the goal is about is hidden, or not stored at all.
func (p *plot) writeSecrecy(s *source) error {
	seen := p.seen[p.last()].Pulumi
	plain := p.shows(props.PlainInput, props.PlainOutput)
	held := seen.Inputs
	var expression string
	switch {
	case p.Steps[p.last()].Op == scenario.Plan:
		s.line(`checks, err := pt.GrpcLog(t).Checks()
			require.NoError(t, err)
			require.NotEmpty(t, checks)
			var inputs map[string]any
			for i := range checks {
				if resource.URN(checks[i].Request.Urn).Name() == %q {
					inputs = checks[i].Response.Inputs.AsMap()
				}
			}`, program.Name)
		held, expression = seen.NewInputs, "inputs"
	case p.shows(props.PlainInput, props.StoredInput):
		expression = callStored(s, "Inputs")
	default:
		held, expression = seen.Outputs, callStored(s, "Outputs")
	}
	path, ok := p.leak(held, plain)
	if !ok {
		return inexpressible("secrets-kept (%s) is about a value with no path in Pulumi's state", p.goal.Symptom)
	}
	if !plain {
		writeLookup(s, "got", path, callPlain(s, expression))
		s.line(`assert.Nil(t, got.Mappable(), "a write-only value should not be stored")`)
		return nil
	}
	leaked := held.At(path).Text()
	switch held.At(path).Kind() {
	case scenario.KindString:
		leaked = quote(leaked)
	case scenario.KindNumber:
		leaked = "float64(" + leaked + ")"
	default: // a boolean is spelled as in Go
	}
	writeLookup(s, "got", path, expression)
	s.line(`assert.NotEqual(t, %s, got.Mappable(), "this value should be secret")`, leaked)
	return nil
}

// leak returns the Pulumi path of the goal's value. The goal counts a set's elements as the
// configuration has them, so each is tried, and the one with the configured value preferred.
func (p *plot) leak(held scenario.Value, onlyPlain bool) (scenario.Path, bool) {
	paths, shape := []scenario.Path{nil}, p.shape()
	for _, step := range p.goal.Path {
		var next []scenario.Path
		for _, path := range paths {
			switch {
			case onlyPlain && held.At(path).IsSecret():
			case step.Kind == scenario.NameStep:
				next = append(next, path.Key(shape.Step(step).PulumiName))
			case shape.Flat:
				next = append(next, path)
			case shape.Type == scenario.TypeSet:
				for i := range held.At(path).Len() {
					next = append(next, path.Index(i))
				}
			default:
				next = append(next, path.Then(step))
			}
		}
		paths, shape = next, shape.Step(step)
	}
	paths = slices.DeleteFunc(paths, func(path scenario.Path) bool {
		v := held.At(path)
		return values.IsBlank(v) || v.Text() == "" || onlyPlain && v.IsSecret()
	})
	if len(paths) == 0 {
		return nil, false
	}
	var configured scenario.Value
	for _, step := range p.Steps {
		if step.Op.Plans() {
			configured = step.Config.At(p.goal.Path)
		}
	}
	best := slices.IndexFunc(paths, func(path scenario.Path) bool { return held.At(path).Equal(configured) })
	return paths[max(best, 0)], true
}

// writeCleanRefresh refreshes, and asserts that the input which the goal is about stays as it is.
func (p *plot) writeCleanRefresh(s *source) {
	path, shape, comparison := p.goal.Path, p.shape(), "Equal"
	for i, step := range path {
		if shape.Type == scenario.TypeSet && !shape.Flat {
			path, comparison = path[:i], "ElementsMatch"
			break
		}
		shape = shape.Step(step)
	}
	path = toPulumi(p.shape(), path)
	inputs := callPlain(s, callStored(s, "Inputs"))
	writeLookup(s, "before", path, inputs)
	s.line("pt.Refresh(t)")
	writeLookup(s, "after", path, inputs)
	s.line(`assert.%s(t, before.Mappable(), after.Mappable(), "nothing drifted, so the input should stay")`, comparison)
}

// writeImportedPreview previews the inputs that were just imported. A fix may change those, so the
// test has to make the program itself.
func (p *plot) writeImportedPreview(s *source) error {
	if p.seen[p.last()].Pulumi.Inputs.Contains(needsEscapeInYAML) {
		return inexpressible("%s (%s) needs the imported inputs as a program, and Pulumi YAML would evaluate their text", p.goal.Property, p.goal.Symptom)
	}
	inputs := callPlain(s, callStored(s, "Inputs"))
	s.line("properties := map[string]any{} // the stack leaves out empty inputs, and a program cannot have null")
	s.line("maps.Copy(properties, %s.(map[string]any))", inputs)
	s.line(`imported, err := json.Marshal(map[string]any{
			"name": %q,
			"runtime": "yaml",
			"resources": map[string]any{
				%q: map[string]any{"type": %q, "properties": properties},
			},
		})
		require.NoError(t, err)
		pt.WritePulumiYaml(t, string(imported))`, engine.URN.Project(), program.Name, bridge.Token)
	switch {
	case p.shows(props.Warning):
		s.line("preview := pt.Preview(t)")
		writeNoWarning(s, "preview", p.goal.Accused)
	case p.isAbout(props.NoCrash) || p.shows(props.ImportRejected):
		s.line("pt.Preview(t)")
	default:
		s.line("pt.Preview(t, optpreview.ExpectNoChanges())")
	}
	return nil
}

func needsEscapeInYAML(v scenario.Value) bool {
	return strings.Contains(v.Text(), "$") || slices.ContainsFunc(v.Keys(), func(key string) bool {
		return strings.Contains(key, "$") || strings.Contains(key, "::") || key == "<<"
	})
}

// deployment returns a stack that holds the resource in a state step's state.
func deployment(stored scenario.StoredState) string {
	urn := "urn:pulumi:test::" + string(engine.URN.Project())
	return fmt.Sprintf(`{"resources": [
  {"urn": "%[1]s::pulumi:pulumi:Stack::%[2]s-test", "type": "pulumi:pulumi:Stack"},
  {
    "urn": "%[1]s::%[3]s::%[4]s", "type": %[3]q, "custom": true, "id": %[5]q,
    "parent": "%[1]s::pulumi:pulumi:Stack::%[2]s-test",
    "inputs": %[6]s,
    "outputs": %[7]s
  }
]}`, urn, engine.URN.Project(), bridge.Token, program.Name, objectID,
		scenario.MarshalStored(stored.Inputs), scenario.MarshalStored(stored.Outputs))
}
