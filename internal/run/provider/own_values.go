package provider

import (
	"errors"
	"slices"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"

	"github.com/bridgefuzz/bridgefuzz/internal/model/stock"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/internal/support/guard"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// Each guess is read as the type of the field that it is tried on.
var (
	textGuesses  = []string{"a", "b", ""}
	otherGuesses = []string{"1", "0", "2", "1.5", "true", "false"}
	// Providers often take one of these for another, or for "a".
	similarGuesses = []string{"A", "x/a", `{"a":1}`, `{ "a": 1 }`}
)

// Guesses returns a few values that the validator of a field or an element takes. limited is false
// where the generator's usual values serve as well.
func (o *Own) Guesses(f *scenario.Field) (guesses []scenario.Value, limited bool) {
	const most, enough = 10, 2
	s := o.sources[f]
	normalises := f.Type == scenario.TypeString && (s.DiffSuppressFunc != nil || s.StateFunc != nil)
	if !f.IsScalar() || s.ValidateFunc == nil && s.ValidateDiagFunc == nil && !normalises {
		return nil, false
	}
	var complaints []string
	try := func(texts []string) {
		for _, text := range texts {
			v := values.ParseScalar(f, text)
			if v.IsNull() || len(guesses) == most || slices.ContainsFunc(guesses, v.Equal) {
				continue
			}
			if err := o.Check(f, v); err != nil {
				complaints = append(complaints, stock.Words(err.Error())...)
			} else {
				guesses = append(guesses, v)
			}
		}
	}
	if f.Type == scenario.TypeString {
		try(textGuesses)
	} else {
		try(otherGuesses)
	}
	if normalises {
		try(similarGuesses)
	}
	if len(slices.DeleteFunc(slices.Clone(guesses), values.IsBlank)) < enough {
		try(complaints)
		try(stock.Formats)
	}
	return guesses, true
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
