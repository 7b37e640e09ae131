package workbench

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/bridgefuzz/bridgefuzz/internal/support/gocmd"
)

const checkoutModule = `module github.com/pulumi/pulumi-terraform-bridge/v3

go 1.22

require (
	github.com/hashicorp/terraform-plugin-go v0.24.0
	github.com/pulumi/pulumi/sdk/v3 v3.145.0
	pgregory.net/rapid v0.6.1
)

replace github.com/hashicorp/terraform-plugin-sdk/v2 => github.com/pulumi/terraform-plugin-sdk/v2 v2.0.0-20240520223432-0c0bf0d65f10

replace example.com/beside => ../beside

replace example.com/stripped => ./tests/stripped
`

func checkout(t *testing.T, goMod string) string {
	t.Helper()
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	dir := filepath.Join(t.TempDir(), `my "bridge's" $dir`)
	sums := "github.com/hashicorp/terraform-json v0.21.0 h1:x=\ngithub.com/expr-lang/expr v1.0.0/go.mod h1:x=\n"
	if err := gocmd.WriteFiles(dir, map[string][]byte{"go.mod": []byte(goMod), "go.sum": []byte(sums)}); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestACheckoutBringsItsOwnVersions(t *testing.T) {
	dir := checkout(t, checkoutModule)
	b, err := Open(t.Context(), dir)
	if err != nil {
		t.Fatal(err)
	}
	args := b.Go(t.Context(), "build", "-ldflags=-X=a.b=c", ".").Args
	i := slices.IndexFunc(args, func(arg string) bool { return strings.HasPrefix(arg, "-modfile=") })
	merged, err := readModule(filepath.Dir(strings.TrimPrefix(args[i], "-modfile=")))
	if err != nil {
		t.Fatal(err)
	}
	own, err := readModule(b.repository)
	if err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]string{
		"github.com/pulumi/pulumi/sdk/v3":     "v3.145.0",
		"github.com/hashicorp/terraform-json": "", // left to the bridge's dependencies
		"pgregory.net/rapid":                  own.requires("pgregory.net/rapid"),
		"github.com/expr-lang/expr":           own.requires("github.com/expr-lang/expr"),
	} {
		if got := merged.requires(path); got != want {
			t.Errorf("%s: got %q, want %q", path, got, want)
		}
	}
	var replaced []string
	for _, r := range merged.Replace {
		replaced = append(replaced, r.New.String())
	}
	want := []string{dir, "github.com/pulumi/terraform-plugin-sdk/v2@v2.0.0-20240520223432-0c0bf0d65f10", filepath.Join(dir, "../beside")}
	if !slices.Equal(replaced, want) {
		t.Errorf("replacements: got %q, want %q", replaced, want)
	}
	linker := strings.Fields(args[len(args)-2])
	if !slices.Contains(args, "-tags=nowriteonly") || len(linker) != 2 ||
		linker[0] != "-ldflags=-X=a.b=c" || strings.ContainsAny(linker[1], `"'`) {
		t.Errorf("arguments: %q", args)
	}
	if files, _ := os.ReadDir(dir); len(files) != 2 {
		t.Errorf("the checkout has gained files: %v", files)
	}
}

func TestWhatIsNoBridgeIsRefused(t *testing.T) {
	for spec, want := range map[string]string{
		checkout(t, "module example.com/other\n"): "its go.mod is not that of",
		checkout(t, "modul\n"):                    "go.mod:1: unknown directive",
		"./missing":                               "missing is no checkout of the bridge",
		"3.100":                                   "v3.100.0 is too old",
	} {
		if _, err := Open(t.Context(), spec); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", spec, err, want)
		}
	}
}
