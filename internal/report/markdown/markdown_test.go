package markdown

import (
	"html"
	"regexp"
	"strings"
	"testing"

	"github.com/pgavlin/goldmark"
	"pgregory.net/rapid"

	"github.com/bridgefuzz/bridgefuzz/internal/support/testflag"
)

var hostile = rapid.Custom(func(t *rapid.T) string {
	return strings.Join(rapid.SliceOfN(rapid.SampledFrom([]string{
		"a", " ", "\n", "`", "```", "~~~", "*", "_", `\`, "<b>", "<!--", "&amp;", "[x](y)", "![", "#", "- ", "+", "1. ", "2)",
		">", "|", "---", "===", "    ", "$", `"`,
	}), 0, 8).Draw(t, "pieces"), "") + rapid.SampledFrom([]string{"z", "`", "#", `\`, "- "}).Draw(t, "end")
})

func TestQuotedTextReadsAsWritten(t *testing.T) {
	testflag.Repeatable(t)
	testflag.Default(t, "rapid.checks", "2000")
	for name, form := range map[string]struct {
		quote, shown func(string) string
		page         string
	}{
		"text": {Text, func(s string) string { return strings.Join(strings.Fields(s), " ") }, `<p>([^<]*)</p>`},
		"code": {Code, func(s string) string { return strings.ReplaceAll(s, "\n", `\u000a`) }, `<p><code>([^<]*)</code></p>`},
		"block": {
			func(s string) string { return Block("go", s) }, func(s string) string { return s + "\n" },
			`<pre><code class="language-go">([^<]*)</code></pre>`,
		},
	} {
		page := regexp.MustCompile("^" + form.page + "\n$")
		t.Run(name, rapid.MakeCheck(func(t *rapid.T) {
			text := hostile.Draw(t, "text")
			var rendered strings.Builder
			if err := goldmark.Convert([]byte(form.quote(text)), &rendered); err != nil {
				t.Fatal(err)
			}
			if m := page.FindStringSubmatch(rendered.String()); m == nil || html.UnescapeString(m[1]) != form.shown(text) {
				t.Fatalf("%q is quoted as %q, which renders as %q", text, form.quote(text), rendered.String())
			}
		}))
	}
}

func TestProseKeepsOnlyItsCode(t *testing.T) {
	if got, want := Prose("- a `x <b>`-1 *y* `"), "\\- a `x <b>`-1 \\*y\\* \\`"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestControlsAreSpelledOut(t *testing.T) {
	if got, want := Block("", "a\x1b\u202e\r\n\tb"), "```\na\\u001b\\u202e\\u000d\n\tb\n```\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
