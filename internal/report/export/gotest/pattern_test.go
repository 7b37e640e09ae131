package gotest

import (
	"testing"

	"github.com/bridgefuzz/bridgefuzz/scenario"
)

func parsed(t *testing.T, text string) scenario.Value {
	t.Helper()
	v, err := scenario.ParseJSON([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return v
}

func TestAPatternRejectsTheWrongResponseAndNoOther(t *testing.T) {
	for name, tc := range map[string]struct {
		right, wrong, other string
		// want is empty where no pattern can tell them apart.
		want string
	}{
		"the same response": {right: `{"a": 1}`, wrong: `{"a": 1}`},
		"one value":         {right: `{"a": 1, "b": {"c": 2}}`, wrong: `{"a": 1, "b": {"c": 3}}`, want: `{"*": "*", "b": {"c": 2}}`},
		"a missing null":    {right: `{"a": 1, "b": null}`, wrong: `{"a": 1}`, want: `{"*": "*", "b": null}`},
		"a key too many":    {right: `{"a": 1}`, wrong: `{"a": 1, "b": 2}`, want: `{"a": 1}`},
		"a replacement for no field": {
			right: `{"detailedDiff": {"a": {}}}`, wrong: `{"detailedDiff": {"a": {}, "__meta": {}}}`, want: `{"detailedDiff": {"a": {}}}`,
		},
		"an error":         {right: `{"a": 1, "__meta": "x"}`, wrong: `null`, want: `{"*": "*", "a": 1}`},
		"only bookkeeping": {right: `{"a": 1, "__meta": "x"}`, wrong: `{"a": 1, "__meta": "y"}`},
		"a whole preview": {
			right: `{"detailedDiff": {"a": {}, "b": {}}}`, wrong: `{"detailedDiff": {"a": {}}}`, want: `{"detailedDiff": {"a": {}, "b": {}}}`,
		},
		"several failures": {right: `{"failures": [{"reason": "a"}, {"reason": "b"}]}`, wrong: `{}`, want: `{"failures": "*"}`},
		"failures in another order": {
			right: `{"failures": [{"reason": "a"}, {"reason": "b"}]}`, wrong: `{"failures": [{"reason": "b"}, {"reason": "a"}]}`,
		},
		"a user's asterisks": {right: `{"*": "*", "\\": ["*"]}`, wrong: `{}`, want: `{"\\*": {"\\": "*"}, "\\\\": {"\\": ["*"]}}`},

		"a value that another fix changes": {right: `{"a": 1, "b": 1}`, wrong: `null`, other: `{"a": 1, "b": 2}`, want: `{"a": 1, "b": "*"}`},
		"a key that another fix adds":      {right: `{"a": 1}`, wrong: `{"a": 2}`, other: `{"a": 1, "b": 2}`, want: `{"a": 1, "*": "*"}`},
		"a key that another fix restores":  {right: `{"a": 1}`, wrong: `{"a": 1, "b": 2}`, other: `{"a": 1, "b": 2}`},
		"another fix fails":                {right: `{"a": 1}`, wrong: `{"a": 2}`, other: `null`},
	} {
		t.Run(name, func(t *testing.T) {
			var others []scenario.Value
			if tc.other != "" {
				others = append(others, parsed(t, tc.other))
			}
			got, rejects := patternOf(parsed(t, tc.right), parsed(t, tc.wrong), others, bookkeeping)
			if rejects != (tc.want != "") || rejects && !got.Equal(parsed(t, tc.want)) {
				t.Errorf("got %s, which rejects the wrong one: %t; want %s", got, rejects, tc.want)
			}
		})
	}
}
