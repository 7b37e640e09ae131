package page

import (
	"bytes"
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"html"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/bridgefuzz/bridgefuzz/internal/search/campaign"
	"github.com/bridgefuzz/bridgefuzz/internal/search/journal"
	"github.com/bridgefuzz/bridgefuzz/internal/search/tried"
	"github.com/bridgefuzz/bridgefuzz/internal/support/testflag"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

//go:embed testdata/probe.js
var probe string

// observed is what probe.js saw.
type observed struct {
	// Ran and Made say whether hostile text ran as script, and which elements it made.
	Ran    bool
	Made   []string
	Text   string
	Styled bool
	// Views has what the page shows, by the filter's settings or by what was done to it.
	Views map[string]string
	// Copied is what the button put on the clipboard, and Saved the name and the text that the link offers.
	Copied string
	Saved  [2]string
}

// hostile has no slash, so that it can name a file too.
func hostile(place string) string {
	return place + `'"><img src=x data-injected onerror=window.injected=true>`
}

func hostilePage(t *testing.T) string {
	t.Helper()
	quoted := func(text string) string {
		data, _ := json.Marshal(text)
		return string(data)
	}
	fill := strings.NewReplacer(
		"KEY", quoted(hostile("key")), "VALUE", quoted(hostile("value")+"</pre></script><script>window.injected=true</script>"),
		"TITLE", quoted(hostile("title")), "CAUSE", quoted(hostile("cause")+" `"+hostile("code")+"`"), "NOTE", quoted(hostile("note")),
		"WHERE", quoted(hostile("where")), "FIELD", quoted(hostile("field")), "RENAMED", quoted(hostile("renamed")),
	).Replace
	dir := folder(t, map[string]string{
		hostile("file__") + ".json": fill(`{"version": 1, "sdk": "framework", "title": TITLE, "note": NOTE,
			"schema": {"zebra": {"type": "map", "optional": true, "elem": {"type": "string"}}},
			"steps": [{"op": "apply", "config": {"zebra": {}}}, {"op": "plan", "config": {"zebra": {KEY: VALUE}}, "expect": {"action": "no-op"}}]}`),
		"witness.json": failing("a", fill(`"title": TITLE, "source": "javascript:window.injected=true",
			"finding": {"id": "crashy", "property": "no-crash", "symptom": "error", "when": "true",
				"formerly": ["crashed"], "cause": CAUSE, "where": [WHERE]},`)),
		"field.json": fill(`{"version": 1, "schema": {FIELD: {"type": "int", "optional": true}},
			"steps": [{"op": "apply", "config": {}}]}`),
		"renamed.json": fill(`{"version": 1, "schema": {"a": {"type": "int", "optional": true, "pulumi": {"name": RENAMED}}},
			"steps": [{"op": "apply", "config": {}}]}`),
		hostile("bad") + ".json": "{",
	})
	run := journal.Run{Settings: journal.Settings{Bridge: "v1"}, Counts: campaign.Counts{
		Cases: 1, Known: map[string]int{hostile("run_id"): 1}, Tried: tried.Counts{{Shape: "scalar, at the top", Edit: "set"}: 1},
		Resources: map[string]map[string]bool{hostile("run_id"): {hostile("resource"): true}},
	}}
	if err := run.Write(dir); err != nil {
		t.Fatal(err)
	}
	_, markup := render(t, request(t, dir))
	return markup
}

func TestInChromium(t *testing.T) {
	testflag.Long(t)
	browser := findChromium(t)
	markup := hostilePage(t)
	unguarded := regexp.MustCompile(`<meta http-equiv="Content-Security-Policy"[^>]*>`).ReplaceAllString(markup, "")
	if unguarded == markup {
		t.Fatal("the page has no Content-Security-Policy")
	}
	for name, markup := range map[string]string{"as written": markup, "without its policy": unguarded} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			wantSafeAndWorking(t, observe[observed](t, browser, markup, probe, ""))
		})
	}
	t.Run("the probe sees an attack on an unescaped page", func(t *testing.T) {
		t.Parallel()
		if seen := observe[observed](t, browser, html.UnescapeString(unguarded), probe, ""); !seen.Ran || len(seen.Made) == 0 {
			t.Errorf("ran: %t, made: %v", seen.Ran, seen.Made)
		}
	})
}

func wantSafeAndWorking(t *testing.T, seen observed) {
	t.Helper()
	if seen.Ran || len(seen.Made) > 0 || !seen.Styled {
		t.Errorf("ran: %t, made: %v, styled: %t", seen.Ran, seen.Made, seen.Styled)
	}
	for _, place := range []string{
		"file__", "bad", "key", "value", "title", "note", "cause", "code", "where", "field", "renamed", "run_id", "resource",
	} {
		if !regexp.MustCompile(place + `'\\?"><img`).MatchString(seen.Text) {
			t.Errorf("the hostile %s is not on the page as text", place)
		}
	}
	want := map[string]string{
		"":                           "Showing 4 of 4|crashy|file__|rename|run_id",
		"text=ZEBRA, plan":           "Showing 1 of 4|file__",
		"text=crash":                 "Showing 1 of 4|crashy",
		"most hit":                   "run_id",
		"address":                    "#finding-crashy?harm=crash",
		"filter in the address":      "Showing 1 of 4|file__",
		"former id":                  "crashy",
		"headings":                   "sticky",
		"copy button":                "Copied",
		"harm=crash":                 "Showing 1 of 4|crashy",
		"sdk=framework":              "Showing 1 of 4|file__",
		"status=new":                 "Showing 1 of 4|file__",
		"status=known&sdk=framework": "Showing 0 of 4|empty",
	}
	_, err := scenario.Decode([]byte(seen.Saved[1]))
	if err != nil || seen.Saved[0] != "witness.json" || !strings.HasSuffix(seen.Copied, "/witness.json") {
		t.Errorf("copied %q, and saved %q: %v", seen.Copied, seen.Saved, err)
	}
	if !maps.Equal(seen.Views, want) {
		t.Errorf("the page shows\n%q, want\n%q", seen.Views, want)
	}
}

func findChromium(t *testing.T) string {
	t.Helper()
	named := os.Getenv("BRIDGEFUZZ_CHROMIUM")
	browser, err := exec.LookPath(cmp.Or(named, "chromium"))
	if err != nil && named == "" && os.Getenv("BRIDGEFUZZ_NEED_CHROMIUM") == "" {
		t.Skip("put chromium on the PATH, or name it in BRIDGEFUZZ_CHROMIUM")
	}
	if err != nil {
		t.Fatal(err)
	}
	return browser
}

var probeResult = regexp.MustCompile(`(?s)<pre id="probe">(.*?)</pre>`)

// observe opens the page at an address, and returns what a script in it saw.
func observe[T any](t *testing.T, browser, markup, probe, address string) (seen T) {
	t.Helper()
	markup = strings.Replace(markup, "script-src ", "script-src 'nonce-probe' ", 1)
	markup = strings.Replace(markup, "</head>", `<script nonce="probe">`+probe+"</script></head>", 1)
	dir := folder(t, map[string]string{"page.html": markup})
	args := []string{
		"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
		"--disable-component-update", "--disable-sync", "--user-data-dir=" + filepath.Join(dir, "profile"),
	}
	if os.Geteuid() == 0 { // Chromium's sandbox refuses root
		args = append(args, "--no-sandbox")
	}
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, browser, append(args, "--dump-dom", "file://"+filepath.Join(dir, "page.html")+address)...)
	var stderr bytes.Buffer
	cmd.Stderr, cmd.WaitDelay = &stderr, 30*time.Second
	dom, err := cmd.Output()
	match := probeResult.FindSubmatch(dom)
	if err != nil || match == nil {
		t.Fatalf("the probe gave no result (%v):\n%s", err, &stderr)
	}
	if err := json.Unmarshal([]byte(html.UnescapeString(string(match[1]))), &seen); err != nil {
		t.Fatal(err)
	}
	return seen
}
