package workbench

import (
	"cmp"
	"errors"
	"go/version"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/semver"

	"github.com/bridgefuzz/bridgefuzz/internal/support/gocmd"
)

// ownVersions are the modules whose newer API we need, and that the bridge uses only in its tests.
var ownVersions = []string{"pgregory.net/rapid", "github.com/rogpeppe/go-internal"}

// olderAPIs gives the build tag for a bridge that has a module from before some change.
var olderAPIs = []struct{ module, before, tag string }{
	{"github.com/hashicorp/terraform-plugin-go", "v0.26.0", "nowriteonly"},
}

// A module is a go.mod and its go.sum.
type module struct {
	*modfile.File
	dir  string
	sums string
}

func readModule(dir string) (*module, error) {
	name := filepath.Join(dir, "go.mod")
	data, err := os.ReadFile(name)
	if err != nil {
		return nil, err
	}
	m := &module{dir: dir}
	if m.File, err = modfile.Parse(name, data, nil); err != nil {
		return nil, err
	}
	sums, err := os.ReadFile(filepath.Join(dir, "go.sum"))
	m.sums = string(sums)
	if errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	return m, err
}

// requires returns the version of a module that m requires, or "".
func (m *module) requires(path string) string {
	if i := slices.IndexFunc(m.Require, func(r *modfile.Require) bool { return r.Mod.Path == path }); i >= 0 {
		return m.Require[i].Mod.Version
	}
	return ""
}

// builds reports whether m compiles packages of a module, even if only a dependency names it.
func (m *module) builds(path string) bool {
	for line := range strings.Lines(m.sums) {
		if fields := strings.Fields(line); len(fields) > 1 && fields[0] == path && !strings.HasSuffix(fields[1], "/go.mod") {
			return true
		}
	}
	return m.requires(path) != ""
}

// writeModfile settles the go.mod and the build tags for the bridge.
func (b *Bridge) writeModfile(own, theirs *module) error {
	text, err := merge(own, theirs, b.version)
	if err != nil {
		return err
	}
	cache, err := gocmd.CacheDir()
	if err != nil {
		return err
	}
	// The go command completes the files as it builds, so those of an earlier run are kept.
	dir := filepath.Join(cache, "modules", gocmd.Digest(string(text), theirs.sums, own.sums))
	b.modfile, b.tags = filepath.Join(dir, "go.mod"), tags(theirs)
	return gocmd.CreateDir(dir, func(draft string) error {
		return gocmd.WriteFiles(draft, map[string][]byte{"go.mod": text, "go.sum": []byte(theirs.sums + "\n" + own.sums)})
	})
}

// merge returns a go.mod for our module with the bridge's own requirements and replacements. Starting
// from ours would leave Pulumi and the SDK at our newer versions. With no release, it uses the directory.
func merge(own, theirs *module, release string) ([]byte, error) {
	merged := new(modfile.File)
	goVersion := own.Go.Version
	if theirs.Go != nil && version.Compare("go"+theirs.Go.Version, "go"+goVersion) > 0 {
		goVersion = theirs.Go.Version
	}
	errs := []error{merged.AddModuleStmt(own.Module.Mod.Path), merged.AddGoStmt(goVersion)}
	for _, r := range theirs.Require {
		merged.AddNewRequire(r.Mod.Path, r.Mod.Version, true)
	}
	for _, r := range own.Require {
		if !r.Indirect && (!theirs.builds(r.Mod.Path) || slices.Contains(ownVersions, r.Mod.Path)) {
			errs = append(errs, merged.AddRequire(r.Mod.Path, r.Mod.Version))
		}
	}
	errs = append(errs, merged.AddRequire(gocmd.Bridge, cmp.Or(release, own.requires(gocmd.Bridge))))
	if release == "" {
		errs = append(errs, merged.AddReplace(gocmd.Bridge, "", theirs.dir, ""))
	}
	for _, r := range theirs.Replace {
		target := r.New.Path
		if r.New.Version == "" && !filepath.IsAbs(target) {
			target = filepath.Join(theirs.dir, target)
			// A release lacks the modules nested in the repository, which only its tests use.
			if _, err := os.Stat(filepath.Join(target, "go.mod")); err != nil && filepath.IsLocal(r.New.Path) {
				continue
			}
		}
		errs = append(errs, merged.AddReplace(r.Old.Path, r.Old.Version, target, r.New.Version))
	}
	text, err := merged.Format()
	return text, errors.Join(append(errs, err)...)
}

func tags(theirs *module) (tags []string) {
	for _, api := range olderAPIs {
		if has := theirs.requires(api.module); has != "" && semver.Compare(has, api.before) < 0 {
			tags = append(tags, api.tag)
		}
	}
	return tags
}
