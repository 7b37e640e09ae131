package fixes

import (
	_ "embed" // for the measurements
	"encoding/json"
	"fmt"
	"strings"
)

// effectsText holds the Effects of each fix, by id. make effects writes it.
//
//go:embed effects.json
var effectsText []byte

// An Effect is what a fix, with those that it needs, does to stacks that the pinned bridge stored and finds unchanged.
type Effect struct {
	// Stacks is how many were tried. It is 0 if nothing was measured.
	Stacks int `json:"stacks"`
	// Updated, Replaced and Failed count those whose next preview is no longer a no-op.
	Updated  int `json:"updated,omitempty"`
	Replaced int `json:"replaced,omitempty"`
	Failed   int `json:"failed,omitempty"`
	// Rewritten counts the others whose stored inputs or outputs, after a refresh, are not the pinned bridge's.
	Rewritten int `json:"rewritten,omitempty"`
}

// Effects holds a fix's Effect as it ships and, if it has a flag, with that on.
type Effects struct {
	Default Effect `json:"default"`
	OptedIn Effect `json:"opted_in,omitzero"`
}

// Disturbed counts the stacks that are updated or replaced, or that fail.
func (e Effect) Disturbed() int { return e.Updated + e.Replaced + e.Failed }

// String is a clause, such as "of 900 quiet stacks, it updates 2 and replaces 1".
func (e Effect) String() string {
	if e.Stacks == 0 {
		return "its effect on existing stacks has not been measured"
	}
	var deeds []string
	for _, deed := range []struct {
		verb  string
		count int
	}{{"updates", e.Updated}, {"replaces", e.Replaced}, {"fails on", e.Failed}, {"only rewrites the stored state of", e.Rewritten}} {
		if deed.count > 0 {
			deeds = append(deeds, fmt.Sprint(deed.verb, " ", deed.count))
		}
	}
	list := "changes none"
	if last := len(deeds) - 1; last > 0 {
		list = strings.Join(deeds[:last], ", ") + " and " + deeds[last]
	} else if last == 0 {
		list = deeds[0]
	}
	return fmt.Sprintf("of %d quiet stacks, it %s", e.Stacks, list)
}

// Risk says, in whole sentences, whether the fix has a flag and what it does to existing stacks.
func (f *Fix) Risk() string {
	if f.Flag == nil {
		return fmt.Sprintf("It is on by default, and %s.", f.Effects.Default)
	}
	return fmt.Sprintf("It needs %s=true. %s Without the flag, %s. With the flag, %s.",
		f.Flag.Variable, f.Flag.Reason, f.Effects.Default, f.Effects.OptedIn)
}

func (s Set) addEffects(text []byte) error {
	var effects map[string]Effects
	if err := json.Unmarshal(text, &effects); err != nil {
		return fmt.Errorf("fixes/effects.json: %w", err)
	}
	for id, f := range s {
		f.Effects = effects[id]
	}
	return nil
}
