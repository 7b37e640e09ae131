package triage

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/internal/model/spelling"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/internal/run/play"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// decrypt gives each encrypted value a placeholder, the same in the inputs and the outputs. A sensitive output is
// encrypted even if it is null, so one that no input accounts for is taken to be empty.
func (d *draft) decrypt() {
	var keys []string
	given := map[string]bool{}
	for _, v := range []*scenario.Value{&d.inputs, &d.config, &d.state} {
		values.Walk(d.names.Field, *v, func(path scenario.Path, f *scenario.Field, part scenario.Value) {
			if !isEncrypted(part) {
				return
			}
			at := edit.AddressAt(path)
			placeholder := d.placeholder(at, path)
			switch input := d.inputs.At(path); {
			case v != &d.state:
				given[at.Key()] = true
			case !input.IsNull():
				placeholder = input
			case given[at.Key()] || f.Required || path[len(path)-1].Kind != scenario.NameStep || f.Computed && f.IsScalar():
			case f.Computed || d.subject.SDK == scenario.SDKv2 && len(at) > 1: // which leaves no null in a block
				placeholder = values.Zero(f)
			default:
				placeholder = scenario.Value{}
			}
			if *v, d.altered = values.Put(*v, path, placeholder.WithSecret(!placeholder.IsNull())), true; !slices.Contains(keys, at.Key()) {
				keys, d.encrypted = append(keys, at.Key()), append(d.encrypted, at)
			}
		})
	}
	if keys != nil {
		d.guess("The file holds %s only encrypted, so each is taken to be what the old inputs make it.", strings.Join(keys, ", "))
	}
	if d.Outputs.Get(spelling.DeltaKey).Contains(scenario.Value.IsUnknown) {
		d.Outputs = d.Outputs.Without(spelling.DeltaKey)
		d.guess("The file holds a part of the raw state delta only encrypted, so the case lacks the delta.")
	}
}

// placeholder returns one for a field, or for the element of it that the path leads to.
func (d *draft) placeholder(at edit.Address, path scenario.Path) scenario.Value {
	v := d.subject.Plausible(at, 0)
	for i := len(path) - 1; path[i].Kind != scenario.NameStep; i-- {
		v = append(slices.Collect(maps.Values(v.Entries())), v.Index(0))[0]
	}
	return v
}

// fill says what the cloud makes up, in the apply that takes the place of a state.
func (d *draft) fill(schema scenario.Schema) {
	d.subject.Fill(schema)
	for _, f := range edit.Fields(schema) {
		if d.blankFills && f.Computed && f.Optional && f.IsScalar() && f.Fill.IsNull() {
			f.Fill = values.Zero(f)
		}
	}
}

// upgradeState brings the state to the binary's schema version, which is the one that a case starts from.
func (d *draft) upgradeState() error {
	version, named := storedVersion(d.Outputs)
	switch s := d.subject; {
	case s.Code == nil || version == s.Version || d.onlyCode():
	case !named:
		d.guess("The state names no schema version, and is taken to have %d, as %s does.", s.Version, s.Binary)
	case version > s.Version:
		return fmt.Errorf("the state has schema version %d, and %s only %d; give the release that the stack uses", version, s.Binary, s.Version)
	default:
		upgraded, err := s.Upgrade(version, values.WithoutSecrecy(d.state).With("id", scenario.String(d.ID)))
		if err != nil {
			return fmt.Errorf("%s cannot upgrade the state from schema version %d: %w", s.Binary, version, err)
		}
		d.state, d.altered = upgraded, true
		d.guess("The state has schema version %d. Both tools start from it as %s upgrades it.", version, s.Binary)
	}
	return nil
}

func storedVersion(outputs scenario.Value) (version int, named bool) {
	meta, _ := scenario.ParseJSON([]byte(outputs.Get(spelling.MetaKey).Text())) // null if there is none
	version, err := strconv.Atoi(meta.Get("schema_version").Text())
	return version, err == nil
}

// withMeta returns outputs with no other notes of the bridge's than a schema version and the provider's private data.
func withMeta(outputs scenario.Value, version int, private []byte) scenario.Value {
	if private != nil {
		text, _ := json.Marshal(map[string]any{"schema_version": strconv.Itoa(version), "private_state": private}) // it cannot fail
		return outputs.With(spelling.MetaKey, scenario.String(string(text)))
	} else if version > 0 {
		return spelling.WithVersion(outputs, version)
	}
	return outputs.Without(spelling.MetaKey)
}

// A control is Terraform's plan of the old inputs. Where the state is rebuilt rightly and the resource is at rest, it
// changes nothing.
type control struct{ trace.Terraform }

// changes returns the places that it changes, but for the values that a replacement computes anew.
func (c control) changes() []scenario.Path {
	if c.Effect() != scenario.Update && c.Effect() != scenario.Replace {
		return nil
	}
	return slices.DeleteFunc(c.Paths(), func(path scenario.Path) bool {
		return c.Action == scenario.Replace && c.Planned.At(path).IsUnknown() && !slices.ContainsFunc(c.ReplacePaths, path.Overlaps)
	})
}

// settle plans the old inputs, and corrects the state where that shows a guess to be wrong. It returns what is left.
func (d *draft) settle(ctx context.Context) (control, error) {
	plan, err := d.control(ctx)
	if err != nil {
		return plan, err
	}
	corrected := d.onlyCode() && (plan.Failed() || plan.changes() != nil)
	d.blankFills = corrected
	for _, at := range d.encrypted {
		name := at[0]
		if planned := plan.Planned.Get(name); len(at) == 1 && !d.onlyCode() && d.subject.Schema[name].Computed && plan.changes() != nil &&
			!planned.Contains(scenario.Value.IsUnknown) && !planned.Equal(d.state.Get(name)) {
			d.state, corrected = d.state.With(name, planned), true
		}
	}
	for _, path := range plan.ReplacePaths {
		f := edit.AddressAt(path).Field(d.subject.Schema)
		isExcerpt := d.settings.IsNull() && d.logged == nil && !d.Outputs.Has(spelling.MetaKey)
		if isExcerpt && f != nil && f.WriteOnly && d.inputs.At(path).Equal(d.config.At(path)) {
			d.ignored, corrected = append(d.ignored, path), true
			d.guess("The file is an excerpt without __meta, where the provider remembers the write-only %s. That is taken to be unchanged.",
				edit.AddressAt(path).Key())
		}
	}
	if corrected {
		return d.control(ctx)
	}
	return plan, nil
}

func (d *draft) control(ctx context.Context) (control, error) {
	if d.subject.Code == nil {
		return control{}, nil
	}
	steps, err := play.Tools{}.TerraformOnly(ctx, d.plain(d.inputs))
	if err != nil {
		return control{}, err
	}
	return control{steps[planStep]}, nil
}
