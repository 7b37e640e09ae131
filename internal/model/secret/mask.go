package secret

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// Masked is what a reader sees in place of a secret.
const Masked = "[secret]"

// A masker hides secrets in free text.
type masker struct {
	// anywhere has those that cannot be part of an ordinary sentence, and each quoted one.
	anywhere *strings.Replacer
	// words matches the others where they stand alone. It may be nil.
	words *regexp.Regexp
}

func (s *Secrets) newMasker() masker {
	const longestCut = 64 // of a value in a violation's message
	swaps, words := map[string]string{}, []string{}
	for text := range s.standIns {
		hidden, quoted := Masked, scenario.String(text).String()
		if swaps[quoted] = Masked; s.keys[text] { // a path must still lead to it
			hidden = s.standIns[text]
			swaps[quoted] = scenario.String(hidden).String()
		}
		for _, form := range spellings(text) {
			if isDistinctive(text) {
				swaps[form] = hidden
			} else if !s.names[text] {
				words = append(words, asWord(form))
			}
		}
		runes := []rune(quoted)
		for end := 2; end < min(len(runes), longestCut); end++ {
			swaps[string(runes[:end])+"…"] = Masked + "…"
		}
	}
	for text := range s.numbers {
		x := float(text)
		words = append(words, asWord(text), asWord(fmt.Sprint(x)), asWord(strconv.FormatFloat(x, 'f', -1, 64)))
		for end := 1; end < min(len(text), longestCut); end++ {
			swaps[" "+text[:end]+"…"] = " " + Masked + "…"
		}
	}
	m := masker{anywhere: longestFirst(swaps)}
	if len(words) > 0 {
		slices.SortFunc(words, byLength)
		m.words = regexp.MustCompile(`(?i:secret-\d+|\[secret\])|` + strings.Join(slices.Compact(words), "|"))
	}
	return m
}

// Mask hides the secrets in free text, such as a message.
func (s *Secrets) Mask(text string) string {
	text = s.masker.anywhere.Replace(text)
	if s.masker.words == nil {
		return text
	}
	return s.masker.words.ReplaceAllStringFunc(text, func(word string) string {
		if standInText.MatchString(word) {
			return word
		}
		return Masked
	})
}

// spellings returns a text as it is, as JSON and Go escape it, and as a message of one line has it.
func spellings(text string) []string {
	unquoted := func(quoted string) string { return quoted[1 : len(quoted)-1] }
	forHTML, _ := json.Marshal(text) // a string cannot fail
	forms := []string{
		text, unquoted(scenario.String(text).String()), unquoted(strconv.Quote(text)), unquoted(string(forHTML)),
		strings.ReplaceAll(text, `"`, `\"`),
	}
	for _, form := range forms {
		forms = append(forms, unquoted(strconv.Quote(form)), strings.Join(strings.Fields(form), " "))
	}
	slices.Sort(forms)
	return slices.DeleteFunc(slices.Compact(forms), func(form string) bool { return form == "" })
}

// isDistinctive holds for text that is unlikely to be part of an ordinary word or name.
func isDistinctive(text string) bool {
	const longWord, shortest = 12, 6
	return len(text) >= longWord || len(text) >= shortest && strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsLower(r) })
}

var wordEdge = regexp.MustCompile(`\w`)

func asWord(text string) string {
	pattern := regexp.QuoteMeta(text)
	if wordEdge.MatchString(text[:1]) {
		pattern = `\b` + pattern
	}
	if wordEdge.MatchString(text[len(text)-1:]) {
		pattern += `\b`
	}
	return pattern
}

func byLength(a, b string) int { return cmp.Or(cmp.Compare(len(b), len(a)), cmp.Compare(a, b)) }

func longestFirst(swaps map[string]string) *strings.Replacer {
	var pairs []string
	for _, old := range slices.SortedFunc(maps.Keys(swaps), byLength) {
		pairs = append(pairs, old, swaps[old])
	}
	return strings.NewReplacer(pairs...)
}
