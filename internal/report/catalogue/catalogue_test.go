package catalogue

import (
	"flag"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/bridgefuzz/bridgefuzz/corpus"
	"github.com/bridgefuzz/bridgefuzz/fixes"
	"github.com/bridgefuzz/bridgefuzz/internal/support/gocmd"
)

var update = flag.Bool("update", false, "write docs/catalogue.md and languages.txt")

func builtin(t *testing.T) *corpus.Corpus {
	t.Helper()
	known, err := corpus.Load()
	if err != nil {
		t.Fatal(err)
	}
	return known
}

func TestTheDocsAreCurrent(t *testing.T) {
	if !testing.Short() {
		languagesFile = measureLanguages(t, slices.Concat(Of(builtin(t))))
	}
	findings, err := Markdown(builtin(t))
	if err != nil {
		t.Fatal(err)
	}
	for page, want := range map[string]string{"../../../docs/catalogue.md": findings, "languages.txt": languagesFile} {
		if *update {
			if err := os.WriteFile(page, []byte(want), 0o666); err != nil {
				t.Fatal(err)
			}
		}
		got, err := os.ReadFile(page)
		if diff := cmp.Diff(want, string(got)); err != nil || diff != "" {
			t.Errorf("run `make catalogue`: %v (-source +docs)\n%s", err, diff)
		}
	}
}

func TestEveryEntryIsExplainedOnce(t *testing.T) {
	findings, differences := Of(builtin(t))
	for folder, entries := range map[string][]Entry{"findings/": findings, "differences/": differences} {
		for _, e := range entries {
			if e.Cause == "" || len(e.Where) == 0 || (e.Fix == "") == (e.Intended == "") || e.Witnesses[0].Name != folder+e.ID+".json" {
				t.Errorf("%s%s.json needs cause, where, and either fix or intended; see docs/findings.md", folder, e.ID)
			}
			for _, w := range e.Witnesses[1:] {
				if w.Case.Finding.Cause != "" || !strings.HasPrefix(w.Name, folder+e.ID+".") {
					t.Errorf("%s must be named %s%s.SOMETHING.json, and have no cause of its own", w.Name, folder, e.ID)
				}
			}
		}
	}
}

func TestAFindingHasOneWitnessForEachSDK(t *testing.T) {
	findings, differences := Of(builtin(t))
	for _, e := range append(findings, differences...) {
		if len(e.Witnesses) != len(e.SDKs()) {
			t.Errorf("%s: make the further witnesses plain regression cases", e.ID)
		}
	}
}

func TestEveryFixBelongsToAFinding(t *testing.T) {
	all, err := fixes.Builtin()
	if err != nil {
		t.Fatal(err)
	}
	findings, differences := Of(builtin(t))
	for id, fix := range all {
		isWitnessed := slices.ContainsFunc(append(findings, differences...), func(e Entry) bool { return e.ID == id })
		if !fix.IsHelper() && len(fix.Tests) == 0 && !isWitnessed {
			t.Errorf("the fix %s has no witness, and no test of its own", id)
		}
	}
}

func TestEveryPlaceIsInTheBridge(t *testing.T) {
	dir, err := exec.CommandContext(t.Context(), "go", "list", "-m", "-f", "{{.Dir}}", gocmd.Bridge).Output()
	if err != nil {
		t.Fatal(err)
	}
	declares := func(where string) bool {
		name, function, _ := strings.Cut(where, " ")
		file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(strings.TrimSpace(string(dir)), name), nil, parser.SkipObjectResolution)
		return err == nil && slices.ContainsFunc(file.Decls, func(d ast.Decl) bool {
			declared, ok := d.(*ast.FuncDecl)
			return ok && fixes.FunctionName(declared) == function
		})
	}
	if declares("pkg/tfbridge/provider.go Provider.NoSuchMethod") {
		t.Fatal("the check cannot fail")
	}
	findings, differences := Of(builtin(t))
	for _, e := range append(findings, differences...) {
		for _, where := range e.Where {
			if !declares(where) {
				t.Errorf("%s: the bridge has no %s", e.ID, where)
			}
		}
	}
}

func TestAFindingIsAsHarmfulAsItsWorstWitness(t *testing.T) {
	dir := t.TempDir()
	for name, finding := range map[string]string{
		"a": `"property": "same-action", "symptom": "unwanted-replace"`,
		"b": `"property": "diff-precise", "symptom": "too-wide", "cause": "why"`,
	} {
		text := `{"version": 1, "title": "` + name + `", "finding": {"id": "0-mine", "when": "set", ` + finding + `},
			"schema": {}, "steps": [{"op": "apply", "config": {}}]}`
		if err := os.WriteFile(filepath.Join(dir, name+".json"), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	known, err := corpus.Load(dir)
	if err != nil {
		t.Fatal(err)
	}
	findings, _ := Of(known)
	if e := findings[0]; e.ID != "0-mine" || e.Title() != "b" || e.Cause != "why" || len(e.Witnesses) != 2 {
		t.Errorf("the first finding is %s, titled %q, with the cause %q", e.ID, e.Title(), e.Cause)
	}
}

func TestReleasesSayOnlyWhatWasSeen(t *testing.T) {
	p := Presence{
		"v3.99.0":  {"always": true, "lately": false},
		"v3.100.0": {"always": true, "lately": true, "needs-new-sdk": true},
	}
	for id, want := range map[string]string{
		"always": "all tested, v3.99.0 to v3.100.0", "lately": "v3.100.0; not seen on v3.99.0", "needs-new-sdk": "v3.100.0", "other": "",
	} {
		if got := p.describe(id); got != want {
			t.Errorf("%s: got %q, want %q", id, got, want)
		}
	}
}
