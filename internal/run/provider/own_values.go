package provider

import (
	"errors"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"

	"github.com/bridgefuzz/bridgefuzz/internal/support/guard"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// Code tells whether a field or an element has a validator, and whether it has a function that can take one text for another.
func (o *Own) Code(f *scenario.Field) (validates, normalises bool) {
	s := o.sources[f]
	validates = s.ValidateFunc != nil || s.ValidateDiagFunc != nil
	return validates, f.Type == scenario.TypeString && (s.DiffSuppressFunc != nil || s.StateFunc != nil)
}

// Check runs the validator of a field or an element on a value that fits it.
func (o *Own) Check(f *scenario.Field, v scenario.Value) error {
	s := o.sources[f]
	return guard.Recover(func() error {
		var problems []error
		if s.ValidateFunc != nil {
			_, problems = s.ValidateFunc(toSDK(s, v), "value")
		}
		if s.ValidateDiagFunc != nil {
			for _, d := range s.ValidateDiagFunc(toSDK(s, v), cty.GetAttrPath("value")) {
				if d.Severity == diag.Error {
					problems = append(problems, errors.New(d.Summary+" "+d.Detail))
				}
			}
		}
		return errors.Join(problems...)
	})
}
