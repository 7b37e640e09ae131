package mended

import (
	"context"
	_ "embed" // for the switches' source
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"

	"github.com/bridgefuzz/bridgefuzz/fixes"
	"github.com/bridgefuzz/bridgefuzz/internal/run/switches"
	"github.com/bridgefuzz/bridgefuzz/internal/support/gocmd"
)

//go:embed switch.go.txt
var switchSource string

// Build builds the mended program from the source that this one came from, and returns its path in the cache
// directory. It writes nowhere else, and takes a moment if nothing has changed.
func Build(ctx context.Context) (string, error) {
	root, err := sourceRoot()
	if err != nil {
		return "", err
	}
	cache, err := gocmd.CacheDir()
	if err != nil {
		return "", err
	}
	// The go command refuses an overlay on the module cache. The copy never changes, so Go's build cache applies.
	pinned, err := PinnedDir(ctx)
	copied := filepath.Join(cache, "pinned", gocmd.Digest(pinned))
	if err == nil {
		err = gocmd.CreateDir(copied, func(draft string) error { return gocmd.CopyModule(pinned, draft) })
	}
	if err != nil {
		return "", err
	}
	dir := filepath.Join(cache, "mended", gocmd.Digest(root))
	unlock, err := lock(dir)
	if err != nil {
		return "", err
	}
	defer unlock()
	if err := writeInputs(dir, root, pinned, copied); err != nil {
		return "", err
	}
	program := filepath.Join(dir, Name)
	_, err = gocmd.Output(goCommand(ctx, root, "build", "-modfile="+filepath.Join(dir, "go.mod"),
		"-overlay="+filepath.Join(dir, "overlay.json"), "-ldflags=-w", "-o", program, "./cmd/bridgefuzz"))
	return program, err
}

// PinnedDir returns where the module cache holds the bridge that go.mod names.
func PinnedDir(ctx context.Context) (string, error) {
	root, err := sourceRoot()
	if err != nil {
		return "", err
	}
	answer, err := gocmd.Output(goCommand(ctx, root, "mod", "download", "-json", gocmd.Bridge))
	var module struct{ Dir string }
	if err == nil {
		err = json.Unmarshal([]byte(answer), &module)
	}
	return module.Dir, err
}

func sourceRoot() (string, error) {
	_, file, _, _ := runtime.Caller(0)
	root := filepath.Join(file, "../../../..")
	if _, err := os.Stat(filepath.Join(root, "go.mod")); err != nil || !filepath.IsAbs(root) {
		return "", errors.New("the source that this program was built from is not on this machine")
	}
	return root, nil
}

// goCommand leaves out what would choose another bridge. It has the Makefile's limits in place of a worker's.
func goCommand(ctx context.Context, root string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir = root
	cmd.Env = append(cmd.Environ(), "GOWORK=off", "GOFLAGS=-buildvcs=false", "GOMAXPROCS=", "GOGC=400", "GOMEMLIMIT=2GiB")
	return cmd
}

// lock waits until no other process is building in the directory.
func lock(dir string) (unlock func(), err error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	file, err := os.Open(dir)
	if err != nil {
		return nil, err
	}
	if err := syscall.Flock(int(file.Fd()), syscall.LOCK_EX); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return func() { _ = file.Close() }, nil
}

// writeInputs writes the mended files, an overlay that puts them on the copy, and a go.mod that uses the copy.
func writeInputs(dir, root, pinned, copied string) error {
	mended, err := mendedFiles(os.DirFS(pinned)) // the copy lacks the tests, which patches edit
	if err != nil {
		return err
	}
	files, overlay := map[string][]byte{}, map[string]string{}
	for name, text := range mended {
		files[path.Join("bridge", name)], overlay[filepath.Join(copied, name)] = text, filepath.Join(dir, "bridge", name)
	}
	files["overlay.json"], _ = json.Marshal(struct{ Replace map[string]string }{overlay}) // strings cannot fail
	for _, name := range []string{"go.mod", "go.sum"} {
		if files[name], err = os.ReadFile(filepath.Join(root, name)); err != nil {
			return err
		}
	}
	files["go.mod"] = fmt.Appendf(files["go.mod"], "\nreplace %s => %q\n", gocmd.Bridge, copied)
	return gocmd.WriteFiles(dir, files)
}

func mendedFiles(bridge fs.FS) (map[string][]byte, error) {
	all, err := fixes.Builtin()
	if err != nil {
		return nil, err
	}
	series, err := all.Series(all.IDs()...)
	if err != nil {
		return nil, err
	}
	files, err := fixes.Switched(bridge, series)
	if err != nil {
		return nil, err
	}
	patched, err := fixes.Plain(bridge, series)
	if err != nil {
		return nil, err
	}
	// The program carries the originals, so that it can write patches where there is no Go.
	for name := range patched {
		if original, err := fs.ReadFile(bridge, name); err == nil {
			files[path.Join(fixes.SwitchPackage, "_originals", name)] = original
		}
	}
	files[path.Join(fixes.SwitchPackage, "switch.go")] = []byte(strings.Replace(switchSource, "HOOK", switches.Hook, 1))
	return files, nil
}
