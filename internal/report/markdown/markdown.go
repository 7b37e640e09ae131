// Package markdown quotes any text for GitHub's Markdown, so that it reads as it was written.
package markdown

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"
)

var (
	// markup matches what is special anywhere in a line, and the markers of a list or a rule at its start.
	markup    = regexp.MustCompile("[\\\\`*_\\[\\]<>&|~#$]|^[-+=]|^\\d+[.)]")
	codeSpan  = regexp.MustCompile("`[^`]+`")
	backticks = regexp.MustCompile("`+")
)

// Text returns prose for a paragraph, a heading or a table cell. Each run of white space becomes one space.
func Text(text string) string { return escape(strings.Join(strings.Fields(text), " "), true) }

// Prose is Text for a sentence in which backticks enclose code.
func Prose(text string) string {
	var b strings.Builder
	rest := strings.Join(strings.Fields(text), " ")
	for span := codeSpan.FindStringIndex(rest); span != nil; span = codeSpan.FindStringIndex(rest) {
		b.WriteString(escape(rest[:span[0]], b.Len() == 0) + Code(rest[span[0]+1:span[1]-1]))
		rest = rest[span[1]:]
	}
	return b.String() + escape(rest, b.Len() == 0)
}

func escape(text string, startsLine bool) string {
	lead := ""
	if !startsLine {
		lead = " " // so that nothing is taken for the start of a list
	}
	escaped := markup.ReplaceAllStringFunc(lead+SpellControls(text, ""), func(m string) string { return m[:len(m)-1] + `\` + m[len(m)-1:] })
	return escaped[len(lead):]
}

// Code returns inline code, or nothing for an empty text. In a table cell, the caller must still
// escape each "|".
func Code(text string) string {
	if text == "" {
		return ""
	}
	text = SpellControls(text, "")
	// A reader drops one space from each end, unless there is nothing else.
	if strings.Trim(text, " ") != "" && strings.Trim(text, "` ") != text {
		text = " " + text + " "
	}
	return fence(text, 1) + text + fence(text, 1)
}

// Block returns a fenced block of code, which ends with a newline.
func Block(language, text string) string {
	text = SpellControls(text, "\n\t")
	if text != "" && !strings.HasSuffix(text, "\n") {
		text += "\n"
	}
	return fence(text, 3) + language + "\n" + text + fence(text, 3) + "\n"
}

// fence returns a run of backticks that is longer than any in the text.
func fence(text string, length int) string {
	for _, run := range backticks.FindAllString(text, -1) {
		length = max(length, len(run)+1)
	}
	return strings.Repeat("`", length)
}

// SpellControls writes as \uXXXX the characters that a page or a terminal would hide or obey, but for those to keep.
func SpellControls(text, keep string) string {
	var b strings.Builder
	for _, r := range text {
		if unicode.In(r, unicode.Cc, unicode.Bidi_Control) && !strings.ContainsRune(keep, r) {
			fmt.Fprintf(&b, `\u%04x`, r)
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}
