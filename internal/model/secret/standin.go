package secret

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/bridgefuzz/bridgefuzz/internal/model/stock"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// The stand-in for a text is one of these, and a number.
const secretWord, valueWord = "secret", "value"

// textStandIns keeps what a bug is likely to depend on: which texts are equal, which differ only in case or in Unicode
// form, and their order.
func textStandIns(word string, texts []string) map[string]string {
	standIns, forms, bases := map[string]string{}, map[string][]string{}, []string(nil)
	for _, text := range slices.Compact(slices.Sorted(slices.Values(texts))) {
		base := norm.NFC.String(strings.ToLower(text))
		if forms[base] = append(forms[base], text); len(forms[base]) == 1 {
			bases = append(bases, base)
		}
	}
	for rank, base := range bases {
		decomposes, casings := slices.ContainsFunc(forms[base], func(text string) bool { return !norm.NFC.IsNormalString(text) }), []string(nil)
		if len(forms[base]) > 1 {
			casings = []string{base}
		}
		for _, text := range forms[base] {
			composed := norm.NFC.String(text)
			if !slices.Contains(casings, composed) {
				casings = append(casings, composed)
			}
			standIn := fmt.Sprintf("%s-%0*d", cased(word, slices.Index(casings, composed)), len(strconv.Itoa(len(bases))), rank+1)
			if composed != text {
				standIn += "e\u0301"
			} else if decomposes {
				standIn += "é"
			}
			standIns[text] = standIn
		}
	}
	return standIns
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

// Every number's stand-in is larger than this in size.
const small = 1000

// numberStandIns keeps the order and the signs, a fraction a fraction, and a whole number that a float64 cannot hold one of those.
func numberStandIns(texts []string) map[string]scenario.Value {
	standIns := map[string]scenario.Value{}
	slices.SortFunc(texts, func(a, b string) int {
		return cmp.Or(cmp.Compare(math.Abs(float(a)), math.Abs(float(b))), cmp.Compare(a, b))
	})
	for i, text := range texts {
		x, rank := float(text), int64(i+1)
		switch sign := int64(math.Copysign(1, x)); {
		case x != math.Trunc(x):
			standIns[text] = scenario.Float(float64(sign) * (float64(small+rank) + 0.1))
		case math.Abs(x) >= stock.LargestExact:
			standIns[text] = scenario.Int(sign * (stock.Inexact + 2*rank))
		default:
			standIns[text] = scenario.Int(sign * (small + rank))
		}
	}
	return standIns
}

func float(number string) float64 {
	x, _ := strconv.ParseFloat(number, 64) // a case's numbers are in range
	return x
}
