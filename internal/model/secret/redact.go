package secret

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"

	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// A Policy says which of a user's values others may see. All the rest get stand-ins, since no search for secrets can
// find one that nobody has marked.
type Policy struct {
	// Names are public as keys and as strings, and Words as strings. A secret string is neither.
	Names, Words map[string]bool
	// ShowValues makes public whatever is no secret, and holds none.
	ShowValues bool
	// Chosen gives some texts and numbers stand-ins of the caller's own.
	Chosen map[string]scenario.Value

	file, own *Index
	// ownText has all of the resource's own secrets, of which a provider may store or quote a part.
	ownText string
}

// NewPolicy returns the one for a case, in a file that has further secrets.
func NewPolicy(file *Index, c *scenario.Case) Policy {
	f := find(c)
	maps.Copy(f.numbers, f.stockNumbers)
	p := Policy{Names: f.names, Words: map[string]bool{}, file: cmp.Or(file, new(Index)), own: new(Index)}
	p.own.add(f)
	p.ownText = strings.Join(slices.Collect(maps.Keys(f.texts)), "\x00")
	return p
}

// word returns that of the stand-in for a scalar's text or a key, or "" if it is public.
func (p Policy) word(text string) string {
	const shortestPart = 6
	n, err := strconv.Atoi(text)
	switch {
	case text == "" || text == "0":
		return ""
	case p.file.whole[text] || p.own.whole[text]:
		return secretWord
	case p.Names[text] || p.Words[text] || err == nil && strconv.Itoa(n) == text && max(n, -n) < small:
		return ""
	case p.file.holdsCopy(text) || p.own.holdsCopy(text) || len(text) >= shortestPart && strings.Contains(p.ownText, text):
		return secretWord
	case p.ShowValues:
		return ""
	default:
		return valueWord
	}
}

// Hides reports whether a scalar gets a stand-in.
func (p Policy) Hides(v scenario.Value) bool {
	return (v.Kind() == scenario.KindString || v.Kind() == scenario.KindNumber) && p.word(v.Text()) != ""
}

// A Redaction holds the stand-ins that a policy gave to some values.
type Redaction struct {
	Policy
	texts   map[string]string
	numbers map[string]scenario.Value
}

// Redact returns what rewrite makes with the policy's stand-ins. It calls it twice, since the order of the stand-ins
// follows that of all the values. The swap leaves no free text, unless rewrite gives it a Text.
func Redact[T any](p Policy, rewrite func(Swap) T) (T, Redaction) {
	r := Redaction{p, map[string]string{}, map[string]scenario.Value{}}
	none := func(string) string { return "" }
	swap := Swap{Value: r.value, Declared: r.value, Name: r.name, Key: r.key, Text: none, Code: none}
	rewrite(swap)
	r.choose()
	return rewrite(swap), r
}

func (r Redaction) choose() {
	texts, numbers := slices.Collect(maps.Keys(r.texts)), slices.Collect(maps.Keys(r.numbers))
	for _, word := range []string{secretWord, valueWord} {
		maps.Copy(r.texts, textStandIns(word, slices.DeleteFunc(slices.Clone(texts), func(text string) bool { return r.word(text) != word })))
	}
	maps.Copy(r.numbers, numberStandIns(numbers))
	// A small fraction must keep its place among the small whole numbers, which stay.
	slices.SortFunc(numbers, func(a, b string) int { return cmp.Compare(float(a), float(b)) })
	scale := math.Pow10(len(strconv.Itoa(len(numbers))) + 2)
	for rank, text := range numbers {
		if x := float(text); math.Abs(x) < small && r.word(text) == valueWord {
			r.numbers[text] = scenario.Float((math.Floor(x)*scale + float64(rank+1)) / scale)
		}
	}
	for text, v := range r.Chosen {
		if _, seen := r.texts[text]; seen && v.Kind() == scenario.KindString {
			r.texts[text] = v.Text()
		} else if _, seen := r.numbers[text]; seen && v.Kind() == scenario.KindNumber {
			r.numbers[text] = v
		}
	}
}

// text notes one that it has not seen, and gives it a stand-in that stays unique until all are chosen.
func (r Redaction) text(text string) string {
	if _, seen := r.texts[text]; !seen && r.word(text) == "" {
		return text
	} else if !seen {
		r.texts[text] = valueWord + strconv.Itoa(len(r.texts))
	}
	return r.texts[text]
}

func (r Redaction) name(name string) string {
	if r.Names[name] {
		return name
	}
	return r.text(name)
}

func (r Redaction) key(key string) string {
	path, err := resource.ParsePropertyPath(key)
	if err != nil {
		return r.name(key)
	}
	swapped := slices.Clone(path)
	for i, step := range path {
		if name, ok := step.(string); ok {
			swapped[i] = r.name(name)
		}
	}
	if slices.Equal(path, swapped) {
		return key
	}
	return swapped.String()
}

func (r Redaction) value(v scenario.Value) scenario.Value {
	return v.Transform(func(part scenario.Value) scenario.Value {
		swapped := part
		switch text := part.Text(); {
		case part.Kind() == scenario.KindString:
			swapped = scenario.String(r.text(text))
		case part.Kind() == scenario.KindNumber && r.Hides(part):
			if _, seen := r.numbers[text]; !seen {
				r.numbers[text] = scenario.Int(small)
			}
			swapped = r.numbers[text]
		case part.IsKeyed():
			entries := make(map[string]scenario.Value, part.Len())
			for key, e := range part.Entries() {
				entries[r.name(key)] = e
			}
			if swapped = scenario.Map(entries); part.Kind() == scenario.KindObject {
				swapped = scenario.Object(entries)
			}
		}
		return swapped.WithSecret(part.IsSecret())
	})
}

// Restore puts the user's values back in a text that was made of the stand-ins.
func (r Redaction) Restore(text string) string {
	originals := map[string]string{}
	for original, standIn := range r.texts {
		originals[standIn] = original
	}
	for original, standIn := range r.numbers {
		originals[standIn.Text()] = original
	}
	return longestFirst(originals).Replace(text)
}
