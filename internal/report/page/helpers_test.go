package page

import (
	"context"
	"html"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/bridgefuzz/bridgefuzz/corpus"
	"github.com/bridgefuzz/bridgefuzz/internal/search/campaign"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// A fakeWorker answers a trial at once, where a real one would start a process.
type fakeWorker func(context.Context, *scenario.Case) campaign.Outcome

func (f fakeWorker) Play(ctx context.Context, c *scenario.Case) (campaign.Outcome, error) {
	return f(ctx, c), nil
}

func request(t *testing.T, paths ...string) Request {
	t.Helper()
	known, err := corpus.Load()
	if err != nil {
		t.Fatal(err)
	}
	return Request{
		Paths: paths, Known: known, Command: func(file string) string { return "bridgefuzz replay " + file },
		Worker: fakeWorker(func(context.Context, *scenario.Case) campaign.Outcome { return campaign.Outcome{} }),
	}
}

func render(t *testing.T, r Request) (*Page, string) {
	t.Helper()
	p, err := Build(t.Context(), r)
	if err != nil {
		t.Fatal(err)
	}
	data, err := p.HTML()
	if err != nil {
		t.Fatal(err)
	}
	return p, string(data)
}

func folder(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, content := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// failing returns a case that breaks "expect" on any bridge. The keys go at its top level.
func failing(field, keys string) string {
	return `{"version": 1, ` + keys + ` "schema": {"` + field + `": {"type": "string", "optional": true}}, "steps": [
		{"op": "apply", "config": {}}, {"op": "plan", "config": {"` + field + `": "x"}, "expect": {"action": "no-op"}}]}`
}

// harmless returns a case that passes.
func harmless(field, keys string) string {
	return strings.Replace(failing(field, keys), `"no-op"`, `"update"`, 1)
}

var tags = regexp.MustCompile(`<[^>]*>`)

func wantText(t *testing.T, markup string, phrases ...string) {
	t.Helper()
	text := strings.Join(strings.Fields(html.UnescapeString(tags.ReplaceAllString(markup, ""))), " ")
	for _, phrase := range phrases {
		if !strings.Contains(text, phrase) {
			t.Errorf("the page does not say %q", phrase)
		}
	}
}
