package fixes_test

import (
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/bridgefuzz/bridgefuzz/fixes"
	"github.com/bridgefuzz/bridgefuzz/internal/check/mended"
	"github.com/bridgefuzz/bridgefuzz/internal/support/gocmd"
	"github.com/bridgefuzz/bridgefuzz/internal/support/must"
)

func pinnedBridge(t *testing.T) fs.FS { return os.DirFS(must.Get(mended.PinnedDir(t.Context()))(t)) }

func TestEachFixHasASubjectAndEachFlagACase(t *testing.T) {
	for id, fix := range must.Get(fixes.Builtin())(t) {
		if fix.Summary == "" {
			t.Errorf("%s has no //fix:summary", id)
		}
		if fix.Flag == nil {
			continue
		}
		if _, err := os.Stat(path.Join("../corpus", fix.Flag.Case)); err != nil {
			t.Errorf("the flag of %s: %v", id, err)
		}
	}
}

func TestNoFixDisturbsAQuietStackByDefault(t *testing.T) {
	for id, fix := range must.Get(fixes.Builtin())(t) {
		switch effects := fix.Effects; {
		case effects.Default.Stacks == 0, (fix.Flag == nil) != (effects.OptedIn.Stacks == 0):
			t.Errorf("%s has not been measured as it is; run make effects", id)
		case effects.Default.Disturbed() > 0:
			t.Errorf("%s needs a flag: %s", id, effects.Default)
		}
	}
}

// Each patch goes on the pinned bridge with only what it names. Helpers have no user there, but must in the whole series.
func TestEachPatchCompilesAndIsTidy(t *testing.T) {
	if testing.Short() {
		t.Skip("it checks the types of the bridge once for each patch")
	}
	all, c := must.Get(fixes.Builtin())(t), newCompiler(t)
	check := func(name string, needsUsers bool, ids ...string) {
		files := must.Get(fixes.Plain(c.bridge, must.Get(all.Series(ids...))(t)))(t)
		faults := c.check(files, needsUsers)
		for _, file := range slices.Sorted(maps.Keys(files)) {
			faults = append(faults, untidy(c.bridge, file, string(files[file]))...)
		}
		for _, fault := range faults {
			t.Errorf("%s: %s", name, fault)
		}
	}
	for _, id := range all.IDs() {
		check(id, false, id)
	}
	check("the whole series", true, all.IDs()...)
}

// untidy finds what the bridge's linter would, in a file's new lines.
func untidy(bridge fs.FS, name, text string) (faults []string) {
	const columns = 120
	old, err := fs.ReadFile(bridge, name)
	if err != nil && !strings.HasPrefix(text, "// Copyright") {
		faults = append(faults, name+" has no licence")
	}
	for line := range strings.Lines(text) {
		line = strings.TrimSuffix(line, "\n")
		isFaulty := utf8.RuneCountInString(line) > columns || strings.Contains(line, "if true {") || strings.Contains(line, "//fix:")
		if isFaulty && !strings.Contains(string(old), line) {
			faults = append(faults, name+" has the line "+line)
		}
	}
	return faults
}

// A compiler checks the types of patched packages. It has the bridge's dependencies from Go's build cache, and the
// bridge's other packages from their declarations, which takes a fraction of a build's time.
type compiler struct {
	bridge       fs.FS
	set          *token.FileSet
	dependencies types.Importer
	sources      map[string][]string
	parsed       map[string]*ast.File
}

func newCompiler(t *testing.T) *compiler {
	c := &compiler{bridge: pinnedBridge(t), set: token.NewFileSet(), sources: map[string][]string{}, parsed: map[string]*ast.File{}}
	list := exec.CommandContext(t.Context(), "go", "list", "-export", "-deps", "-f", `{{.ImportPath}} {{.Export}} {{join .GoFiles " "}}`,
		gocmd.Bridge+"/pkg/pf/tfbridge", gocmd.Bridge+"/pkg/pf/proto", gocmd.Bridge+"/pkg/tfshim/sdk-v2", gocmd.Bridge+"/pkg/tfgen")
	exports := map[string]string{}
	for line := range strings.Lines(must.Get(gocmd.Output(list))(t)) {
		words := strings.Split(strings.TrimSpace(line), " ")
		if dir, ok := strings.CutPrefix(words[0], gocmd.Bridge+"/"); ok {
			c.sources[dir] = words[2:]
		} else if len(words) > 1 {
			exports[words[0]] = words[1]
		}
	}
	c.dependencies = importer.ForCompiler(c.set, "gc", func(pkg string) (io.ReadCloser, error) { return os.Open(exports[pkg]) })
	return c
}

type importerFunc func(string) (*types.Package, error)

func (f importerFunc) Import(pkg string) (*types.Package, error) { return f(pkg) }

func (c *compiler) check(patched map[string][]byte, needsUsers bool) (faults []string) {
	touched := map[string][]string{}
	for name := range patched {
		if !strings.HasSuffix(name, "_test.go") {
			touched[path.Dir(name)] = append(touched[path.Dir(name)], path.Base(name))
		}
	}
	packages := map[string]*types.Package{}
	var load importerFunc
	load = func(pkg string) (*types.Package, error) {
		dir, isOwn := strings.CutPrefix(pkg, gocmd.Bridge+"/")
		if !isOwn {
			return c.dependencies.Import(pkg)
		} else if packages[dir] != nil {
			return packages[dir], nil
		}
		names := slices.Compact(slices.Sorted(slices.Values(slices.Concat(c.sources[dir], touched[dir]))))
		if len(names) == 0 {
			return nil, fmt.Errorf("there is no %s", dir)
		}
		var files []*ast.File
		for _, name := range names {
			file, err := c.parse(path.Join(dir, name), patched)
			if err != nil {
				return nil, err
			}
			files = append(files, file)
		}
		config := types.Config{Importer: load, IgnoreFuncBodies: touched[dir] == nil, Error: func(err error) {
			faults = append(faults, err.Error())
		}}
		packages[dir], _ = config.Check(pkg, c.set, files, nil) // each error has been noted
		if needsUsers && touched[dir] != nil {
			faults = append(faults, c.dead(dir, files)...)
		}
		return packages[dir], nil
	}
	for dir := range touched {
		if _, err := load(path.Join(gocmd.Bridge, dir)); err != nil {
			faults = append(faults, err.Error())
		}
	}
	return faults
}

func (c *compiler) parse(name string, patched map[string][]byte) (file *ast.File, err error) {
	text := patched[name]
	if text != nil {
		return parser.ParseFile(c.set, name, text, parser.SkipObjectResolution)
	} else if c.parsed[name] == nil {
		if text, err = fs.ReadFile(c.bridge, name); err == nil {
			c.parsed[name], err = parser.ParseFile(c.set, name, text, parser.SkipObjectResolution)
		}
	}
	return c.parsed[name], err
}

// dead finds the functions that a patched package does not mention, unless that was so before.
func (c *compiler) dead(dir string, patched []*ast.File) (faults []string) {
	var pinned []*ast.File
	for _, name := range c.sources[dir] {
		file, _ := c.parse(path.Join(dir, name), nil) // it has been compiled
		pinned = append(pinned, file)
	}
	before := unmentioned(pinned)
	for _, name := range unmentioned(patched) {
		if !slices.Contains(before, name) {
			faults = append(faults, fmt.Sprintf("nothing in %s uses %s", dir, name))
		}
	}
	return faults
}

func unmentioned(files []*ast.File) (functions []string) {
	mentions := map[string]int{}
	for _, file := range files {
		for node := range ast.Preorder(file) {
			switch node := node.(type) {
			case *ast.Ident:
				mentions[node.Name]++
			case *ast.FuncDecl:
				functions = append(functions, node.Name.Name)
			}
		}
	}
	return slices.DeleteFunc(functions, func(name string) bool { return token.IsExported(name) || mentions[name] > 1 })
}
