package draw

import (
	"cmp"
	"context"
	"slices"

	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/internal/model/release"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/internal/run/provider/code"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// Twin returns a case for the static bridge of the resource's SDK, which cannot run a binary. Its defaults, force_new
// and the rest are learnt from the binary's answers to c, which are returned too. It is nil unless Terraform then plans
// the same for both at every step.
func (s *Subject) Twin(ctx context.Context, c *scenario.Case) (twin *scenario.Case, answers []trace.Terraform, err error) {
	creating := edit.Only(c, func(i int) bool { return c.Steps[i].Op.Plans() })
	for i, step := range creating.Steps {
		creating.Steps[i] = scenario.Step{Op: scenario.Plan, Config: step.Config, Provider: step.Provider}
	}
	answers, err = terraformSide(ctx, c)
	creates, failed := terraformSide(ctx, creating)
	if err = cmp.Or(err, failed); answers == nil || creates == nil {
		return nil, nil, err
	}
	twin = release.ForTerraform(c).Clone()
	twin.Binary, twin.DynamicBridge, twin.Provider = "", false, nil
	twin.Note = "A part of " + s.Name + " in " + s.Binary + ", with the defaults and force_new that its plans show."
	for i, create := range creates {
		s.learnUnset(twin.Schema.Object(), creating.Steps[i].Config, create.Planned)
	}
	for i := range twin.Steps {
		twin.Steps[i].Pulumi, twin.Steps[i].Provider = nil, scenario.Value{}
		s.learnChange(twin.Schema, twin.Steps[i].Config, answers[i])
	}
	if err := s.learnInts(twin); err != nil {
		return nil, nil, err
	}
	own, err := terraformSide(ctx, twin)
	if !slices.EqualFunc(answers, own, func(a, b trace.Terraform) bool {
		return a.Action == b.Action && slices.EqualFunc(configured(twin.Schema, a), configured(twin.Schema, b), slices.Equal)
	}) {
		twin = nil
	}
	return twin, answers, err
}

// configured returns the paths that a plan changes, but for those whose values the provider makes up.
func configured(schema scenario.Schema, plan trace.Terraform) []scenario.Path {
	if plan.Action != scenario.Update && plan.Action != scenario.Replace {
		return nil
	}
	return slices.DeleteFunc(plan.Paths(), func(path scenario.Path) bool {
		at := edit.AddressAt(path)
		return len(at) == 0 || at.Field(schema) == nil || at.Field(schema).ComputedOnly() || plan.Planned.At(path).IsUnknown()
	})
}

// eachObject calls visit for each object of a configuration, with its versions in the other values.
func eachObject(f *scenario.Field, config, a, b scenario.Value, visit func(fields scenario.Schema, config, a, b scenario.Value)) {
	switch {
	case f.Block == nil || config.IsNull() || config.IsUnknown() || a.IsNull() || a.IsUnknown():
	case f.IsSequence():
		inB := values.Partners(f, config, b)
		for i, j := range values.Partners(f, config, a) {
			eachObject(f.Element(), config.Index(i), a.Index(j), b.Index(inB[i]), visit)
		}
	case f.Type == scenario.TypeMap:
		for _, key := range config.Keys() {
			eachObject(f.Element(), config.Get(key), a.Get(key), b.Get(key), visit)
		}
	default:
		visit(f.Block, config, a, b)
		for name, child := range f.Block {
			eachObject(child, config.Get(name), a.Get(name), b.Get(name), visit)
		}
	}
}

// learnUnset reads from the plan of a create what becomes of a field that is left out.
func (s *Subject) learnUnset(root *scenario.Field, config, planned scenario.Value) {
	eachObject(root, config, planned, planned, func(fields scenario.Schema, config, planned, _ scenario.Value) {
		for name, f := range fields {
			switch v := planned.Get(name); {
			case !config.Get(name).IsNull() || v.IsNull() || !f.Optional:
			case s.SDK == scenario.SDKv2 && f.Block != nil && v.IsUnknown(): // SDKv2 never declares that of a block
				f.Computed = true
			case v.Contains(scenario.Value.IsUnknown):
			case s.SDK == scenario.SDKv2 && f.IsScalar() && !f.Computed, s.SDK == scenario.Framework && f.Computed:
				f.Default = v
			}
		}
	})
}

// learnChange reads from a plan what forces a replacement, and what the provider leaves as it is.
func (s *Subject) learnChange(schema scenario.Schema, config scenario.Value, plan trace.Terraform) {
	for _, path := range plan.ReplacePaths {
		if at := edit.AddressAt(path); len(at) > 0 && at.Field(schema) != nil {
			at.Field(schema).ForceNew = true
		}
	}
	eachObject(schema.Object(), config, plan.Prior, plan.Planned, func(fields scenario.Schema, config, prior, planned scenario.Value) {
		for name, f := range fields {
			switch written, kept := config.Get(name), prior.Get(name); {
			case kept.IsNull() || !kept.Equal(planned.Get(name)) || kept.Equal(written):
			case s.SDK == scenario.Framework && f.Computed && f.Default.IsNull() && plan.Action != scenario.NoOp:
				f.UseState = scenario.UseStateFirst
			case s.SDK == scenario.SDKv2 && written.IsNull() && !f.Computed && f.Default.IsNull() && !values.IsBlank(kept):
				f.Suppress = scenario.SuppressRemoval
			case s.SDK == scenario.SDKv2 && f.Type == scenario.TypeString && written.Kind() == scenario.KindString:
				for _, suppress := range []scenario.Suppress{scenario.SuppressJSON, scenario.SuppressBasename, scenario.SuppressCase} {
					if code.Suppressors[string(suppress)](name, kept.Text(), written.Text(), nil) {
						f.Suppress = suppress
					}
				}
			}
		}
	})
}

// learnInts makes an int of each number that has only whole values in the case, unless the resource takes a fraction.
func (s *Subject) learnInts(twin *scenario.Case) error {
	isFraction := func(v scenario.Value) bool {
		return v.Kind() == scenario.KindNumber && values.Fit(&scenario.Field{Type: scenario.TypeInt}, v).IsNull()
	}
	used, fractional := map[*scenario.Field]bool{}, map[*scenario.Field]bool{}
	edit.EachValue(twin, func(_ string, f *scenario.Field, whole scenario.Value) scenario.Value {
		values.Walk(f, whole, func(_ scenario.Path, f *scenario.Field, v scenario.Value) {
			used[f], fractional[f] = used[f] || !v.IsNull(), fractional[f] || isFraction(v)
		})
		return whole
	})
	for _, at := range edit.Addresses(twin.Schema) {
		leaf := edit.Leaf(at.Field(twin.Schema))
		if leaf.Type != scenario.TypeFloat || fractional[leaf] {
			continue
		}
		if used[leaf] {
			if pool, err := s.Pool(at); err != nil {
				return err
			} else if slices.ContainsFunc(pool, isFraction) {
				continue
			}
		}
		leaf.Type = scenario.TypeInt
	}
	return nil
}
