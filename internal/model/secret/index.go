package secret

import (
	"encoding/base64"
	"maps"
	"net/url"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// An Index holds secrets from anywhere in a user's file, and knows their copies. The zero value has none.
type Index struct {
	whole, keys map[string]bool
	// inside holds the forms that are looked for within other texts, in lower case, and matcher finds them.
	inside  map[string]string
	matcher *strings.Replacer
}

// AddValue takes in all of a value that is secret.
func (x *Index) AddValue(v scenario.Value) {
	f := newFinder()
	f.gather(new(place), v, true)
	x.add(f)
}

// AddCase takes in the secrets of a case.
func (x *Index) AddCase(c *scenario.Case) { x.add(find(c)) }

func (x *Index) add(f finder) {
	const shortest = 4 // of a text that is not in others by chance
	if x.matcher = nil; x.whole == nil {
		x.whole, x.keys, x.inside = map[string]bool{}, map[string]bool{}, map[string]string{}
	}
	maps.Copy(x.keys, f.keys)
	for _, texts := range []map[string]bool{f.texts, f.numbers} {
		for text := range texts {
			if x.whole[text] = true; len(text) < shortest {
				continue
			}
			encoded := base64.RawStdEncoding.EncodeToString([]byte(text))
			inURLs := []string{url.QueryEscape(text), url.PathEscape(text), url.User(text).String()}
			for _, form := range append(append(spellings(text), inURLs...), encoded[:len(encoded)-1]) {
				x.inside[strings.ToLower(form)] = ""
			}
			if document, err := scenario.ParseJSON([]byte(text)); err == nil && document.Len() > 0 {
				x.AddValue(document)
			}
		}
	}
}

// holdsCopy reports whether a text is a secret key, or has one of the secrets in it, as it is or as programs encode it.
func (x *Index) holdsCopy(text string) bool {
	if x.matcher == nil {
		x.matcher = longestFirst(x.inside)
	}
	lower := strings.ToLower(text)
	return x.keys[text] || x.matcher.Replace(lower) != lower
}
