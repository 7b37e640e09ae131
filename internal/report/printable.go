package report

import (
	"io"

	"github.com/bridgefuzz/bridgefuzz/internal/report/markdown"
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

func escapeControls(text string) string { return markdown.SpellControls(text, "\n\t") }
