// Package secret keeps a case's secrets out of all output. It finds them by their places, and then hides them by their
// text, which also reaches messages and whatever the bridge has leaked.
//
// A secret is a value that is marked so, or is in a sensitive or write-only field, or a key of such a map. The
// generators' own stock values give nothing away, and are hidden only by their places.
package secret

import (
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/internal/model/stock"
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
	s := &Secrets{finder: find(c), standIns: map[string]string{}, numberStandIns: map[string]scenario.Value{}}
	s.chooseTexts()
	s.chooseNumbers()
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

// chooseTexts keeps what a bug is likely to depend on: which texts are equal, which differ only in case or in Unicode
// form, and their order.
func (s *Secrets) chooseTexts() {
	plain := func(text string) string { return norm.NFC.String(strings.ToLower(text)) }
	forms := map[string][]string{}
	for _, text := range slices.Compact(slices.Sorted(slices.Values(slices.AppendSeq(slices.Collect(maps.Keys(s.texts)), maps.Keys(s.keys))))) {
		forms[plain(text)] = append(forms[plain(text)], text)
	}
	for rank, base := range slices.Sorted(maps.Keys(forms)) {
		decomposes, casings := slices.ContainsFunc(forms[base], func(text string) bool { return !norm.NFC.IsNormalString(text) }), []string{base}
		for _, text := range forms[base] {
			composed := norm.NFC.String(text)
			if !slices.Contains(casings, composed) {
				casings = append(casings, composed)
			}
			standIn := fmt.Sprintf("%s-%0*d", cased("secret", slices.Index(casings, composed)), len(strconv.Itoa(len(forms))), rank+1)
			if composed != text {
				standIn += "e\u0301"
			} else if decomposes {
				standIn += "é"
			}
			s.standIns[text] = standIn
		}
	}
}

// cased has a capital for each bit of n.
func cased(word string, n int) string {
	letters := []rune(word)
	for i := range letters {
		if n>>i&1 == 1 {
			letters[i] = unicode.ToUpper(letters[i])
		}
	}
	return string(letters)
}

// chooseNumbers keeps a fraction a fraction, and a whole number that a float64 cannot hold one of those.
func (s *Secrets) chooseNumbers() {
	const first = 1001
	for i, text := range slices.Sorted(maps.Keys(s.numbers)) {
		whole, err := strconv.ParseInt(text, 10, 64)
		switch rank := int64(i); {
		case err != nil:
			s.numberStandIns[text] = scenario.Float(first + float64(rank) + 0.1)
		case math.Abs(float64(whole)) >= stock.LargestExact:
			s.numberStandIns[text] = scenario.Int(stock.Inexact + 2*(rank+1))
		default:
			s.numberStandIns[text] = scenario.Int(first + rank)
		}
	}
}

// Case returns the case with a stand-in for each secret, wherever it is. That is c itself if it has none.
func (s *Secrets) Case(c *scenario.Case) *scenario.Case { return s.swapCase(c, s.swapped) }

// Shown is Case for display: each stand-in in a step is marked secret.
func (s *Secrets) Shown(c *scenario.Case) *scenario.Case { return s.swapCase(c, s.Marked) }

func (s *Secrets) swapCase(c *scenario.Case, swap func(scenario.Value) scenario.Value) *scenario.Case {
	if s.None() {
		return c
	}
	c = c.Clone()
	c.Title, c.Source, c.Note = s.Mask(c.Title), s.swapper.Replace(c.Source), s.Mask(c.Note)
	if c.Finding != nil {
		f := *c.Finding
		f.Cause, f.Fix, f.When = s.Mask(f.Cause), s.Mask(f.Fix), s.swapper.Replace(f.When)
		c.Finding = &f
	}
	declared := func(_ string, _ *scenario.Field, v scenario.Value) scenario.Value { return s.swapped(v) }
	edit.EachDeclaredValue(c, declared)
	edit.EachSettingValue(c, declared)
	for i := range c.Steps {
		step := &c.Steps[i]
		edit.SetData(step, swap(edit.Data(*step)))
		step.IgnoreChanges = s.Paths(step.IgnoreChanges)
		for j, path := range step.PulumiIgnoreChanges {
			step.PulumiIgnoreChanges[j] = s.Key(path)
		}
		for name, v := range step.Import {
			step.Import[name] = swap(v)
		}
		if stored := step.Pulumi; stored != nil {
			step.Pulumi = &scenario.StoredState{Inputs: swap(stored.Inputs), Outputs: swap(stored.Outputs)}
		}
		if expect := step.Expect; expect != nil && expect.DetailedDiff != nil {
			step.Expect = &scenario.Expect{Action: expect.Action, DetailedDiff: map[string]scenario.DiffKind{}}
			for key, kind := range expect.DetailedDiff {
				step.Expect.DetailedDiff[s.Key(key)] = kind
			}
		}
	}
	return c
}

func (s *Secrets) swapped(v scenario.Value) scenario.Value { return s.swap(v, false) }

// Marked returns a value with a stand-in for each secret, marked secret unless it is a key.
func (s *Secrets) Marked(v scenario.Value) scenario.Value { return s.swap(v, true) }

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

// Path returns a path with a stand-in for each secret key.
func (s *Secrets) Path(path scenario.Path) scenario.Path {
	path = slices.Clone(path)
	for i, step := range path {
		path[i].Name = s.swapKey(step.Name)
	}
	return path
}

// Paths is Path for each of several.
func (s *Secrets) Paths(paths []scenario.Path) (swapped []scenario.Path) {
	for _, path := range paths {
		swapped = append(swapped, s.Path(path))
	}
	return swapped
}

// Key is Path for one that is written as in a detailed diff.
func (s *Secrets) Key(key string) string {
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
