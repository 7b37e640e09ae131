package store_test

import (
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/bridgefuzz/bridgefuzz/internal/search/store"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

func numbered(n int) *scenario.Case {
	config := scenario.Object(map[string]scenario.Value{"n": scenario.Int(int64(n))})
	return &scenario.Case{
		Schema: scenario.Schema{"n": {Type: scenario.TypeInt, Optional: true}},
		Steps:  []scenario.Step{{Op: scenario.Apply, Config: config}},
	}
}

func contents(t *testing.T, dir string) map[string]string {
	t.Helper()
	entries, err := os.ReadDir(dir)
	if err != nil {
		t.Fatal(err)
	}
	files := map[string]string{}
	for _, entry := range entries {
		data, err := os.ReadFile(filepath.Join(dir, entry.Name()))
		if err != nil {
			t.Fatal(err)
		}
		files[entry.Name()] = string(data)
	}
	return files
}

func TestSaveReplacesNothing(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "a.json"), []byte("no case"), 0o666); err != nil {
		t.Fatal(err)
	}
	retitled := numbered(1)
	retitled.Title = "the same case"
	for _, step := range []struct {
		c    *scenario.Case
		want string
	}{{numbered(1), "a-2.json"}, {numbered(2), "a-3.json"}, {retitled, "a-2.json"}} {
		if got, err := store.Save(dir, "a", step.c); err != nil || got != filepath.Join(dir, step.want) {
			t.Errorf("got %q, %v; want %s", got, err, step.want)
		}
	}
	want := map[string]string{"a.json": "no case", "a-2.json": string(numbered(1).Encode()), "a-3.json": string(numbered(2).Encode())}
	if diff := cmp.Diff(want, contents(t, dir)); diff != "" {
		t.Error(diff)
	}
}

func TestRacingSavesKeepEveryCase(t *testing.T) {
	const savers = 32
	dir := filepath.Join(t.TempDir(), "new", "folder")
	var group sync.WaitGroup
	for n := range savers {
		group.Go(func() {
			file, err := store.Save(dir, "a", numbered(n))
			if held, _ := os.ReadFile(file); err != nil || string(held) != string(numbered(n).Encode()) {
				t.Errorf("case %d: %s holds %s, error %v", n, file, held, err)
			}
		})
	}
	group.Wait()
	if got := len(contents(t, dir)); got != savers {
		t.Errorf("%d files, want %d", got, savers)
	}
}

func TestPrepare(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "out")
	if err := store.Prepare(dir); err != nil || len(contents(t, dir)) > 0 {
		t.Errorf("want an empty directory, got %v and error %v", contents(t, dir), err)
	}
	file, err := store.Save(dir, "a", numbered(1))
	if err != nil {
		t.Fatal(err)
	}
	if err := store.Prepare(file); err == nil || !strings.Contains(err.Error(), "cannot save cases in "+file) {
		t.Errorf("a file taken for a directory: %v", err)
	}
}

func TestFailureIsNamedByItsContent(t *testing.T) {
	v := trace.Violation{Property: "same-action", Symptom: "missed-change", Message: "what is wrong"}
	witness := numbered(1)
	witness.Finding, witness.Source = &scenario.Finding{ID: "old"}, "another report"
	name, c := store.Failure(witness, v, "v1.2.3", "From here.")

	want := numbered(1)
	want.Title, want.Note = "what is wrong", "Breaks same-action (missed-change) on bridge v1.2.3. From here."
	want.SavedFor = "same-action/missed-change"
	if diff := cmp.Diff(string(want.Encode()), string(c.Encode())); diff != "" {
		t.Error(diff)
	}
	same, _ := store.Failure(numbered(1), v, "v4", "From elsewhere.")
	other, _ := store.Failure(numbered(2), v, "v1.2.3", "From here.")
	if !strings.HasPrefix(name, "same-action-missed-change-") || name != same || name == other {
		t.Errorf("%s; the same case is %s, and another %s", name, same, other)
	}
}
