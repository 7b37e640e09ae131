package draw

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"pgregory.net/rapid"

	"github.com/bridgefuzz/bridgefuzz/internal/model/stock"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/internal/support/guard"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

var (
	listed        = regexp.MustCompile(`\[[^\]]*\]`)
	listedInProse = regexp.MustCompile(`(?i)(?:one of|either|values are):? ([^\[\n]+)`)
	quoted        = regexp.MustCompile(`"(?:[^"\\]|\\.)*"`)
	anchored      = regexp.MustCompile(`\^\S*[^\s'",.]`)
	unprintable   = regexp.MustCompile(`[^ -~]`)
	digits        = regexp.MustCompile(`-?\d+`)
)

// A Validator returns what a resource has against a value of a field.
type Validator func(scenario.Value) error

// Guess returns up to most values that the validator of a scalar takes. It tries plain ones and any likely texts, then
// what the first complaint suggests, and then common formats. refusesAny is false if it took all that were tried.
func Guess(f *scenario.Field, validate Validator, most int, likely ...string) (pool []scenario.Value, refusesAny bool) {
	const enough, mostTries, longest = 2, 140, 2000
	pool = []scenario.Value{}
	tried, found, complaint := map[string]bool{}, 0, ""
	try := func(wanted int, texts ...string) {
		for _, text := range texts {
			v := values.ParseScalar(f, text)
			if tried[text] || v.IsNull() || found >= wanted || len(tried) == mostTries {
				continue
			}
			tried[text] = true
			if err := validate(v); err != nil {
				complaint = cmp.Or(complaint, err.Error())
			} else if pool = append(pool, v); text != "" {
				found++
			}
		}
	}
	if f.Type != scenario.TypeString {
		try(most, "1", "2", "0", "1.5", "true", "false")
		for _, text := range digits.FindAllString(complaint, -1) { // it may be a bound
			n, _ := strconv.Atoi(text)
			try(enough, text, strconv.Itoa(n+1))
		}
		try(enough, "10", "60", "100", "128", "1000", "3600", "86400")
		return pool, complaint != ""
	}
	if try(most, append([]string{"a", "", "b", "A"}, likely...)...); found < enough {
		try(most, listedWords(complaint)...)
	}
	for _, word := range stock.Words(complaint) {
		if strings.Count(word, "/") > 1 { // an example of an id
			try(enough, word, word+"2")
		}
	}
	for _, text := range digits.FindAllString(complaint, -1) {
		if n, _ := strconv.Atoi(text); n > 1 && n <= longest { // it may be a length
			try(enough, strings.Repeat("a", n), strings.Repeat("b", n))
		}
	}
	try(enough, slices.Concat(matching(complaint), stock.CloudFormats, stock.Formats, stock.Words(complaint))...)
	return pool, complaint != ""
}

// listedWords returns those of the lists in a complaint, and some that are only near one.
func listedWords(complaint string) []string {
	lists := strings.Join(listed.FindAllString(complaint, -1), " ")
	if prose := listedInProse.FindStringSubmatch(complaint); prose != nil {
		lists += " " + strings.TrimSuffix(prose[1], ".")
	}
	words := stock.Words(quoted.ReplaceAllString(lists, " "))
	for _, text := range quoted.FindAllString(lists, -1) {
		word, _ := strconv.Unquote(text)
		words = append(words, strings.Trim(word, `"`)) // older validators of the Framework quote twice
	}
	return words
}

// matching returns texts for each regular expression that a complaint seems to name.
func matching(complaint string) (texts []string) {
	const each = 6
	var patterns []string
	for _, text := range quoted.FindAllString(complaint, -1) {
		if pattern, err := strconv.Unquote(text); err == nil && strings.ContainsAny(pattern, `[\+*^$`) {
			patterns = append(patterns, pattern)
		}
	}
	for _, pattern := range append(patterns, anchored.FindAllString(complaint, -1)...) {
		_ = guard.Recover(func() error { // rapid panics if it is none
			for seed := range each {
				text := rapid.StringMatching(pattern).Example(seed)
				if !strings.Contains(pattern, "^") { // it may be only for the end, as with a trailing slash
					texts = append(texts, string(rune('a'+seed))+text)
				}
				texts = append(texts, text)
			}
			return nil
		})
	}
	return slices.DeleteFunc(texts, func(text string) bool { return unprintable.MatchString(text) })
}
