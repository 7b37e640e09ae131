// Package secret keeps a case's secrets out of all output. It finds them by their places, and then hides them by their
// text, which also reaches messages and whatever the bridge has leaked.
//
// A secret is a value that is marked so, or is in a sensitive or write-only field, or a key of such a map. The
// generators' own stock values give nothing away, and are hidden only by their places.
package secret

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// Secrets are those of one case, each with its stand-in.
type Secrets struct {
	finder
	standIns map[string]string
	// numberStandIns are kept apart, since a string of digits is no number.
	numberStandIns map[string]scenario.Value
	// swapper swaps the distinctive ones inside a longer text.
	swapper *strings.Replacer
	masker  masker
}

// Of finds a case's secrets. The case need not be valid for its SDK.
func Of(c *scenario.Case) *Secrets {
	s := &Secrets{finder: find(c)}
	s.standIns = textStandIns(secretWord, slices.AppendSeq(slices.Collect(maps.Keys(s.texts)), maps.Keys(s.keys)))
	s.numberStandIns = numberStandIns(slices.Collect(maps.Keys(s.numbers)))
	inside := map[string]string{}
	for text, standIn := range s.standIns {
		if isDistinctive(text) {
			for _, form := range spellings(text) {
				inside[form] = standIn
			}
		}
	}
	s.swapper, s.masker = longestFirst(inside), s.newMasker()
	return s
}

// None reports whether the case has nothing to hide.
func (s *Secrets) None() bool { return len(s.standIns)+len(s.numbers) == 0 }

// Case returns the case with a stand-in for each secret, wherever it is. That is c itself if it has none.
func (s *Secrets) Case(c *scenario.Case) *scenario.Case {
	if s.None() {
		return c
	}
	swap := s.Shown()
	swap.Value = s.swapped
	return swap.Case(c)
}

// Shown returns the swap for display, in which each stand-in is marked secret unless it is a key.
func (s *Secrets) Shown() Swap {
	return Swap{
		Value: func(v scenario.Value) scenario.Value { return s.swap(v, true) }, Declared: s.swapped,
		Name: s.swapKey, Key: s.key, Text: s.Mask, Code: s.swapper.Replace,
	}
}

func (s *Secrets) swapped(v scenario.Value) scenario.Value { return s.swap(v, false) }

func (s *Secrets) swap(v scenario.Value, mark bool) scenario.Value {
	return v.Transform(func(part scenario.Value) scenario.Value {
		swapped := part
		switch kind := part.Kind(); {
		case kind == scenario.KindString && s.standIns[part.Text()] != "":
			swapped = scenario.String(s.standIns[part.Text()])
		case kind == scenario.KindString:
			swapped = scenario.String(s.swapper.Replace(part.Text()))
		case kind == scenario.KindNumber && s.numbers[part.Text()]:
			swapped = s.numberStandIns[part.Text()]
		case kind == scenario.KindMap:
			entries := make(map[string]scenario.Value, part.Len())
			for key, e := range part.Entries() {
				entries[s.swapKey(key)] = e
			}
			swapped = scenario.Map(entries)
		}
		if part.IsAsset() {
			swapped = scenario.Asset(swapped.Text())
		}
		return swapped.WithSecret(part.IsSecret() || mark && swapped.Text() != part.Text())
	})
}

func (s *Secrets) swapKey(key string) string {
	switch {
	case s.keys[key]:
		return s.standIns[key]
	case s.names[key]:
		return key
	default:
		return s.swapper.Replace(key)
	}
}

func (s *Secrets) key(key string) string {
	return pathKey.ReplaceAllStringFunc(key, func(step string) string {
		if quoted, ok := strings.CutPrefix(step, `["`); ok {
			name := strings.ReplaceAll(strings.TrimSuffix(quoted, `"]`), `\"`, `"`)
			if swapped := s.swapKey(name); swapped != name {
				return `["` + swapped + `"]`
			}
			return step
		}
		if name, swapped := step[1:], s.swapKey(step[1:]); swapped != name {
			return `["` + swapped + `"]`
		}
		return step
	})
}

var pathKey = regexp.MustCompile(`\["(?:\\"|[^"])*"\]|\.[^.\[]+`)
