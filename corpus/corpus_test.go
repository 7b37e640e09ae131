package corpus_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/bridgefuzz/bridgefuzz/corpus"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

func write(t *testing.T, dir, name, finding string) {
	t.Helper()
	path := filepath.Join(dir, name)
	text := `{"version": 1, ` + finding + ` "schema": {}, "steps": [{"op": "apply", "config": {}}]}`
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}

func finding(when string) string {
	return `"finding": {"id": "mine", "property": "p", "symptom": "s", "also": ["q/t"], "when": "` + when + `"},`
}

func match(c *corpus.Corpus, v trace.Violation) string {
	for _, e := range c.Entries() {
		if e.Covers(v) {
			return e.Case.Finding.ID
		}
	}
	return ""
}

func TestAFindingCoversOnlyWhatItSays(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "mine.json", finding(`map && !in_set && message contains 'boom'`))
	c, err := corpus.Load(dir)
	if err != nil {
		t.Fatal(err)
	}
	onMap := []string{"map"}
	for _, tc := range []struct {
		trace.Violation
		want string
	}{
		{trace.Violation{Property: "p", Symptom: "s", Tags: onMap, Message: "a boom"}, "mine"},
		{trace.Violation{Property: "q", Symptom: "t", Tags: onMap, Message: "a boom"}, "mine"},
		{trace.Violation{Property: "p", Symptom: "t", Tags: onMap, Message: "a boom"}, ""},
		{trace.Violation{Property: "q", Symptom: "s", Tags: onMap, Message: "a boom"}, ""},
		{trace.Violation{Property: "p", Symptom: "s", Tags: onMap, Message: "a bang"}, ""},
		{trace.Violation{Property: "p", Symptom: "s", Tags: []string{"in_set", "map"}, Message: "a boom"}, ""},
	} {
		if got := match(c, tc.Violation); got != tc.want {
			t.Errorf("%s/%s %v %q: got %q, want %q", tc.Property, tc.Symptom, tc.Tags, tc.Message, got, tc.want)
		}
	}
}

func TestAFindingCoversOnlyItsOwnSDK(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "mine.json", finding("map"))
	c, err := corpus.Load(dir)
	if err != nil {
		t.Fatal(err)
	}
	for tags, want := range map[string]string{"map": "mine", "framework map": ""} {
		if got := match(c, trace.Violation{Property: "p", Symptom: "s", Tags: strings.Fields(tags)}); got != want {
			t.Errorf("with the tags %s, got %q, want %q", tags, got, want)
		}
	}
}

func TestABadConditionNamesItsFileAndCause(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "typo.json", finding("in_sett"))
	write(t, dir, "text.json", finding("message"))
	_, err := corpus.Load(dir)
	for _, want := range []string{"typo.json: $.finding.when: unknown name in_sett", "text.json: $.finding.when: expected bool"} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAConditionWithARetiredFactOpensAndCoversNothing(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "mine.json", finding("map && !blanks_only && !blanks_only"))
	c, err := corpus.Load(dir)
	if err != nil {
		t.Fatal(err)
	}
	entries := c.Entries()
	got := entries[len(entries)-1].Retired()
	if !slices.Equal(got, []string{"blanks_only"}) || match(c, trace.Violation{Property: "p", Symptom: "s", Tags: []string{"map"}}) != "" {
		t.Errorf("its retired facts are %q, or it covers something", got)
	}
}

func TestEachBuiltInCaseIsInItsFolderAndHasATitle(t *testing.T) {
	c, err := corpus.Load()
	if err != nil {
		t.Fatal(err)
	}
	for _, e := range c.Entries() {
		folder, _, _ := strings.Cut(e.Name, "/")
		if (e.Case.Finding != nil) != (folder == "findings" || folder == "differences") || e.Case.Title == "" {
			t.Errorf("%s is in the wrong folder, or has no title", e.Name)
		}
	}
}

func TestOnlyACopyOfABuiltInFindingNeedsNoCondition(t *testing.T) {
	for id, want := range map[string]string{
		"hidden-change": "", "ignored-on-replace": "", "mine": `mine.json: $.finding: the key "when" is missing`,
	} {
		dir := t.TempDir()
		write(t, dir, "mine.json", `"finding": {"id": "`+id+`", "property": "p", "symptom": "s"},`)
		if _, err := corpus.Load(dir); (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", id, err, want)
		}
	}
}

func TestSymbolicLinksAreFollowedOnce(t *testing.T) {
	dir, elsewhere := t.TempDir(), t.TempDir()
	write(t, elsewhere, "a.json", "")
	if err := errors.Join(os.Symlink(elsewhere, filepath.Join(dir, "linked")), os.Symlink(dir, filepath.Join(elsewhere, "loop"))); err != nil {
		t.Fatal(err)
	}
	got, err := corpus.Files(dir)
	if want := []string{filepath.Join(dir, "linked/a.json")}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}

func TestADirectoryStandsForTheCasesUnderIt(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"b.json", "a/c.JSON", "notes.txt", ".b.json.swp", "._b.json", ".git/d.json"} {
		write(t, dir, name, "")
	}
	got, err := corpus.Files(dir)
	if want := []string{filepath.Join(dir, "a/c.JSON"), filepath.Join(dir, "b.json")}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}
