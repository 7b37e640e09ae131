// Package workbench builds this repository against any release or checkout of the bridge. It writes
// only to the user's cache directory, so neither repository changes. It imports no bridge itself.
package workbench

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/semver"

	"github.com/bridgefuzz/bridgefuzz/internal/support/gocmd"
)

const (
	// Oldest is the first release that bridgefuzz builds with.
	Oldest = "v3.101.0"
	// nameVariable tells a program which bridge it has. Go records nothing about a directory's commit.
	nameVariable = "github.com/bridgefuzz/bridgefuzz/internal/run/bridge.chosen"
)

// A Bridge is a release or a checkout of the bridge.
type Bridge struct {
	// Name is what reports call it: its version, or its directory and commit.
	Name string
	// Dir holds its source.
	Dir string

	version    string // empty for a directory
	repository string
	// modfile is empty for the bridge in go.mod.
	modfile string
	tags    []string
}

// Open finds the bridge that spec names: a directory, a version, Series, or "" for the one in go.mod. The
// current directory must be inside this repository.
func Open(ctx context.Context, spec string) (*Bridge, error) {
	goMod, err := gocmd.Output(exec.CommandContext(ctx, "go", "env", "GOMOD"))
	if err != nil {
		return nil, err
	}
	b := &Bridge{repository: filepath.Dir(goMod)}
	own, err := readModule(b.repository)
	if err != nil {
		return nil, fmt.Errorf("run this inside bridgefuzz's repository: %w", err)
	}
	pinned := own.requires(gocmd.Bridge)
	if spec == Series {
		return b, b.patch(ctx, own)
	} else if _, statErr := os.Stat(spec); statErr == nil || strings.ContainsRune(spec, filepath.Separator) {
		err = b.checkout(ctx, spec)
	} else {
		err = b.download(ctx, cmp.Or(spec, pinned))
	}
	if err != nil || b.version == pinned {
		return b, err
	}
	theirs, err := readModule(b.Dir)
	if err == nil && (theirs.Module == nil || theirs.Module.Mod.Path != gocmd.Bridge) {
		err = fmt.Errorf("its go.mod is not that of %s", gocmd.Bridge)
	}
	if err != nil {
		return nil, fmt.Errorf("%s is no checkout of the bridge: %w", b.Dir, err)
	}
	return b, b.writeModfile(own, theirs)
}

func (b *Bridge) checkout(ctx context.Context, dir string) (err error) {
	if b.Dir, err = filepath.Abs(dir); err != nil {
		return err
	}
	b.Name = b.Dir
	// Without --git-dir, a plain copy inside another repository would take that one's commit.
	describe := exec.CommandContext(ctx, "git", "--git-dir=.git", "describe", "--always", "--tags", "--dirty")
	describe.Dir = b.Dir
	if commit, err := gocmd.Output(describe); err == nil {
		b.Name += "@" + commit
	}
	return nil
}

func (b *Bridge) download(ctx context.Context, query string) error {
	query = Canonical(query)
	if semver.IsValid(query) && semver.Compare(query, Oldest) < 0 {
		return fmt.Errorf("bridge %s is too old: bridgefuzz builds with %s and later", query, Oldest)
	}
	cmd, err := outsideModules(ctx, "mod", "download", "-json", gocmd.Bridge+"@"+query)
	if err != nil {
		return err
	}
	answer, err := gocmd.Output(cmd)
	var module struct{ Version, Dir, Error string }
	if json.Unmarshal([]byte(answer), &module) == nil && module.Error != "" {
		err = errors.New(module.Error)
	}
	if err != nil {
		return fmt.Errorf("%s is no directory, and no version of the bridge that can be downloaded: %w", query, err)
	}
	b.Name, b.version, b.Dir = module.Version, module.Version, module.Dir
	return nil
}

// Canonical spells a version such as 3.120 as Go does. It leaves other queries, such as latest, alone.
func Canonical(version string) string {
	if !strings.Contains(version, ".") { // a commit can be all digits
		return version
	}
	return cmp.Or(semver.Canonical("v"+strings.TrimPrefix(version, "v")), version)
}

// Releases lists the versions that the module proxy knows of.
func Releases(ctx context.Context) ([]string, error) {
	cmd, err := outsideModules(ctx, "list", "-m", "-f", `{{range .Versions}}{{.}} {{end}}`, "-versions", gocmd.Bridge)
	if err != nil {
		return nil, err
	}
	versions, err := gocmd.Output(cmd)
	return strings.Fields(versions), err
}

// Go returns a go command, such as build or test, that runs in this repository and uses the bridge.
func (b *Bridge) Go(ctx context.Context, verb string, args ...string) *exec.Cmd {
	flags := []string{verb, "-tags=" + strings.Join(b.tags, ",")}
	if b.modfile != "" {
		flags = append(flags, "-mod=mod", "-modfile="+b.modfile)
		args = withLinkerFlag(args, "-X="+nameVariable+"="+url.QueryEscape(b.Name))
	}
	cmd := exec.CommandContext(ctx, "go", append(flags, args...)...)
	cmd.Dir = b.repository
	cmd.Env = append(cmd.Environ(), "GOWORK=off") // a workspace would overrule the modfile
	return cmd
}

// LeaveOutFramework makes later builds run only SDKv2 cases. The Framework's bridge imports Pulumi's code
// generators and two clouds' SDKs, and so doubles the time of a first build.
func (b *Bridge) LeaveOutFramework() { b.tags = append(b.tags, "noframework") }

// withLinkerFlag adds to the arguments' own -ldflags, since the go command takes only the last one.
func withLinkerFlag(args []string, flag string) []string {
	const name = "-ldflags="
	i := slices.IndexFunc(args, func(arg string) bool { return strings.HasPrefix(arg, name) })
	if i < 0 {
		return append([]string{name + flag}, args...)
	}
	return slices.Concat(args[:i], []string{args[i] + " " + flag}, args[i+1:])
}

// Program builds bridgefuzz with the bridge, and returns its path in the cache directory.
func (b *Bridge) Program(ctx context.Context) (string, error) {
	cache, err := gocmd.CacheDir()
	if err != nil {
		return "", err
	}
	// The path is the same for every commit of a checkout, so a bisect leaves one program behind.
	program := filepath.Join(cache, "programs", gocmd.Digest(append([]string{b.repository, b.Dir}, b.tags...)...), "bridgefuzz")
	build := b.Go(ctx, "build", "-o", program, "./cmd/bridgefuzz")
	if _, err := gocmd.Output(build); err != nil {
		return "", fmt.Errorf("bridgefuzz does not build with bridge %s: %w", b.Name, err)
	}
	return program, nil
}

// outsideModules returns a go command that can change no go.mod or go.sum.
func outsideModules(ctx context.Context, args ...string) (cmd *exec.Cmd, err error) {
	cmd = exec.CommandContext(ctx, "go", args...)
	cmd.Dir, err = gocmd.CacheDir()
	cmd.Env = append(cmd.Environ(), "GOWORK=off")
	return cmd, err
}
