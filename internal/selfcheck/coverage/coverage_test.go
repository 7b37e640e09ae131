package coverage

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/cover"

	"github.com/bridgefuzz/bridgefuzz/internal/support/gocmd"
)

func TestStatementsAreCountedAndGapsQuoted(t *testing.T) {
	dir := t.TempDir()
	if err := os.MkdirAll(filepath.Join(dir, filepath.Dir(core)), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(dir, core), []byte("func f() {\n\tif never {\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	name := gocmd.Bridge + "/" + core
	text := "mode: count\n" + name + ":1.1,2.1 3 7\n" + name + ":2.9,3.1 1 0\nother.go:1.1,2.1 5 0\n"
	profiles, err := cover.ParseProfilesFromReader(strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	table, gaps, err := Report(profiles, dir)
	if err != nil || table != "file\tstatements\treached\n"+core+"\t3 of 4\t75.0%\n" || gaps != "detailed_diff.go:2: if never {\n" {
		t.Errorf("got %q, %q, %v", table, gaps, err)
	}
}
