package secret_test

import (
	"strings"
	"testing"

	"github.com/bridgefuzz/bridgefuzz/internal/model/secret"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

func vault(t *testing.T) *scenario.Case {
	t.Helper()
	c, err := scenario.Decode([]byte(`{"version": 1, "title": "Changes Hunter-Two",
		"schema": {
			"name": {"type": "string", "optional": true},
			"word": {"type": "string", "optional": true, "sensitive": true, "default": "hunter-default"},
			"pin": {"type": "int", "optional": true, "write_only": true},
			"tags": {"type": "map", "optional": true}},
		"steps": [
			{"op": "apply", "config": {"name": "public", "word": "Hunter-Two", "pin": 987, "tags": {"$secret": {"hunter-key": "qz"}}}},
			{"op": "drift", "remote": {"tags": {"hunter-key": "hunter \"drift\""}}},
			{"op": "plan", "config": {"word": "hunter-two"}, "ignore_changes": ["tags[\"hunter-key\"]"]}]}`))
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestMask(t *testing.T) {
	s := secret.Of(vault(t))
	for text, want := range map[string]string{
		`changes pin from 987 to 9870`:           `changes pin from [secret] to 9870`,
		`name is "public", and a tag "qz"`:       `name is "public", and a tag [secret]`,
		`cannot parse hunter-default, it failed`: `cannot parse [secret], it failed`,
		`StringVal("hunter \"drift\"")`:          `StringVal([secret])`,
		`to {"word": "Hunter-T…`:                 `to {"word": [secret]…`,
	} {
		if got := s.Mask(text); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestStandInsKeepWhatABugCouldDependOn(t *testing.T) {
	c := vault(t)
	swapped := secret.Of(c).Case(c)
	text := strings.ToLower(string(swapped.Encode()))
	if strings.Contains(text, "hunter") || strings.Contains(text, "987") || !strings.Contains(text, "public") {
		t.Errorf("got\n%s", text)
	}
	first, later := swapped.Steps[0].Config, swapped.Steps[2]
	if a, b := first.Get("word").Text(), later.Config.Get("word").Text(); a == b || !strings.EqualFold(a, b) {
		t.Errorf("%q and %q should differ only in case", a, b)
	}
	if first.At(later.IgnoreChanges[0]).IsNull() {
		t.Errorf("%s leads nowhere in %s", later.IgnoreChanges[0], first)
	}
}

func TestASettingThatOneStepMarksIsSecretInAll(t *testing.T) {
	c, err := scenario.Decode([]byte(`{"version": 1, "provider": {"token": {"type": "string", "optional": true}}, "schema": {}, "steps": [
		{"op": "apply", "provider": {"token": {"$secret": "first-token"}}, "config": {}},
		{"op": "plan", "provider": {"token": "second-token"}, "config": {}}]}`))
	if err != nil {
		t.Fatal(err)
	}
	secrets := secret.Of(c)
	if shown := string(secrets.Case(c).Encode()) + secrets.Mask("the provider has first-token"); strings.Contains(shown, "-token") {
		t.Errorf("a setting shows in %s", shown)
	}
}
