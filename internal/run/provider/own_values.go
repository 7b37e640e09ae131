package provider

import (
	"errors"
	"regexp"
	"slices"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"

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
	formatGuesses  = []string{
		"192.0.2.1", "192.0.2.2", "2001:db8::1", "192.0.2.0/24", "198.51.100.0/24", "00:00:5e:00:53:01", "00:00:5e:00:53:02",
		"00000000-0000-4000-8000-000000000001", "00000000-0000-4000-8000-000000000002",
		"2030-01-01T00:00:00Z", "2030-01-01T01:00:00+01:00", "2031-01-01T00:00:00Z", "60s", "1m", "1h",
		"https://example.com/a", "https://example.com/b", "a@example.com", "b@example.com", "YQ==", "Yg==",
		`{"a":1}`, `{ "a": 1 }`, `{"a":2}`, "100", "1000",
	}
	words = regexp.MustCompile(`[^\s"'\[\](),]+`)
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
			v := parseScalar(f, text)
			if v.IsNull() || len(guesses) == most || slices.ContainsFunc(guesses, v.Equal) {
				continue
			}
			if err := o.Check(f, v); err != nil {
				complaints = append(complaints, words.FindAllString(err.Error(), -1)...)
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
		try(complaints) // a validator tends to name the values or the bounds that it wants
		try(formatGuesses)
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
