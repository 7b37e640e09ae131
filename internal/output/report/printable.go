package report

import (
	"fmt"
	"io"
	"strings"
	"unicode"
)

// Printable returns a writer that spells out as \uXXXX the characters that a terminal would obey.
// JSON stays JSON with the same meaning. Each write must hold whole characters.
func Printable(w io.Writer) io.Writer { return printable{w} }

type printable struct{ w io.Writer }

func (p printable) Write(text []byte) (int, error) {
	if _, err := io.WriteString(p.w, escapeControls(string(text))); err != nil {
		return 0, err
	}
	return len(text), nil
}

func escapeControls(text string) string {
	var b strings.Builder
	for _, r := range text {
		if r != '\n' && r != '\t' && unicode.In(r, unicode.Cc, unicode.Bidi_Control) {
			fmt.Fprintf(&b, `\u%04x`, r)
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}
