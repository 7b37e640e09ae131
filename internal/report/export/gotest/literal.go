package gotest

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/mitchellh/go-wordwrap"

	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// only returns the code if the condition holds, and otherwise nothing.
func only(condition bool, code string) string {
	if condition {
		return code
	}
	return ""
}

// field returns an item of a literal, or nothing if it has no value.
func field(name, value string) string { return only(value != "", name+": "+value) }

// present returns the items that are something, or nil.
func present(items ...string) []string {
	return append([]string(nil), slices.DeleteFunc(slices.Clone(items), func(item string) bool { return item == "" })...)
}

// composite returns a composite literal, on one line unless an item has several. It leaves out those that are nothing.
func composite(typ string, items ...string) string {
	if flat := strings.Join(present(items...), ", "); !strings.Contains(flat, "\n") {
		return typ + "{" + flat + "}"
	}
	return block(typ, items...)
}

// block is composite with a line for each item.
func block(typ string, items ...string) string {
	lines := strings.Join(present(items...), ",\n")
	return typ + "{" + only(lines != "", "\n"+lines+",\n") + "}"
}

// each converts every item.
func each[From, To any](items []From, convert func(From) To) (converted []To) {
	for _, item := range items {
		converted = append(converted, convert(item))
	}
	return converted
}

// keyed returns the items of a map's literal. It leaves out a key whose value is nothing.
func keyed(keys []string, value func(key string) string) []string {
	return present(each(keys, func(key string) string { return field(quote(key), value(key)) })...)
}

func stringsLiteral(texts []string) string { return composite("[]string", each(texts, quote)...) }

func capital(word string) string { return strings.ToUpper(word[:1]) + word[1:] }

// isHidden reports whether a reader cannot see a character. That holds for a combining mark too, since it looks like the
// composed letter, and some bugs are about the difference.
func isHidden(r rune) bool {
	return !unicode.IsPrint(r) || unicode.IsMark(r) || r == unicode.ReplacementChar
}

// pieces cuts text so that each piece fits on a line.
func pieces(text string, length int) []string {
	return each(slices.Collect(slices.Chunk([]rune(text), length)), func(piece []rune) string { return string(piece) })
}

// quote returns an expression for any text.
func quote(text string) string {
	length, quoted := 50, strconv.Quote
	if strings.ContainsFunc(text, isHidden) {
		length, quoted = 10, strconv.QuoteToASCII
	}
	if whole := quoted(text); len(whole) <= 80 {
		return whole
	}
	return strings.Join(each(pieces(text, length), quoted), " +\n")
}

// comment returns the paragraphs that are not empty, as comment lines.
func comment(paragraphs ...string) string {
	const width = 110
	var texts []string
	for _, paragraph := range paragraphs {
		var words []string
		// gofmt takes a comment that starts with +build for a constraint, wherever it is.
		for word := range strings.FieldsSeq(strings.ReplaceAll(paragraph, "+build", "+ build")) {
			if strings.ContainsFunc(word, isHidden) {
				word = strconv.QuoteToASCII(word)
			}
			words = append(words, pieces(word, width-1)...)
		}
		texts = append(texts, wordwrap.WrapString(strings.Join(words, " "), width))
	}
	return "// " + strings.ReplaceAll(strings.Join(present(texts...), "\n\n"), "\n", "\n// ") + "\n"
}

// jsonLiteral returns a raw string that holds a value as JSON, laid out at the given depth of the code.
func jsonLiteral(depth int, v scenario.Value) string {
	const width = 110
	lines := strings.Split(jsonText(strings.Repeat("\t", depth), v), "\n")
	return "`" + strings.Join(each(lines, func(line string) string { return strings.Join(pieces(line, width), "` +\n`") }), "\n") + "`"
}

func jsonText(indent string, v scenario.Value) string {
	const short = 80
	brackets, items := "[]", []string(nil)
	if v.IsKeyed() {
		brackets = "{}"
	} else if !v.IsSequence() {
		return jsonScalar(v)
	}
	for step, part := range v.Parts() {
		items = append(items, only(v.IsKeyed(), jsonScalar(scenario.String(step.Name))+": ")+jsonText(indent+"  ", part))
	}
	if flat := strings.Join(items, ", "); len(indent)+len(flat) <= short && !strings.Contains(flat, "\n") {
		return brackets[:1] + flat + brackets[1:]
	}
	return brackets[:1] + "\n" + indent + "  " + strings.Join(items, ",\n"+indent+"  ") + "\n" + indent + brackets[1:]
}

// jsonScalar also escapes what a raw string cannot hold, or a reader cannot see.
func jsonScalar(v scenario.Value) string {
	var text strings.Builder
	for _, r := range string(scenario.MarshalStored(v)) {
		if r != '`' && !isHidden(r) {
			text.WriteRune(r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(&text, `\u%04x`, unit)
		}
	}
	return text.String()
}
