package export

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/internal/search/store"
)

// ErrDiffers marks files that are there already, with other content.
var ErrDiffers = errors.New("already there with other content, so nothing was written")

// Save writes the files under dir, all or none, and returns their paths. Those of the earlier ones that it does not write
// are stale, and go. Unless told to overwrite, it does nothing if that would change or remove a file.
func Save(dir string, files []File, earlier []string, overwrite bool) (paths []string, err error) {
	var differing []string
	contents := map[string][]byte{}
	for _, file := range files {
		path := filepath.Join(dir, filepath.FromSlash(file.Path))
		switch held, err := os.ReadFile(path); {
		case errors.Is(err, fs.ErrNotExist):
		case err != nil:
			return nil, fmt.Errorf("cannot export to %s: %w", dir, err)
		case len(held) > 0 && !bytes.Equal(held, file.Data):
			differing = append(differing, path)
		}
		paths, contents[path] = append(paths, path), file.Data
	}
	stale := slices.DeleteFunc(earlier, func(path string) bool { return slices.Contains(paths, path) })
	if differing = append(differing, stale...); len(differing) > 0 && !overwrite {
		return nil, fmt.Errorf("%s: %w", strings.Join(differing, ", "), ErrDiffers)
	}
	err = store.ReplaceAll(contents)
	for i := 0; i < len(stale) && err == nil; i++ {
		err = os.Remove(stale[i])
	}
	if err != nil {
		return nil, fmt.Errorf("cannot export to %s: %w", dir, err)
	}
	return paths, nil
}

var seriesName = regexp.MustCompile(`^\d+-([a-z0-9-]+)\.patch$`)

// EarlierSeries returns the patches that an export of the series has left in dir. One of ours starts as a mail from
// bridgefuzz or, before patches were commits, with its id.
func EarlierSeries(dir string) []string {
	return slices.DeleteFunc(under(dir, "*.patch"), func(path string) bool {
		name := seriesName.FindStringSubmatch(filepath.Base(path))
		text, err := os.ReadFile(path)
		starts := func(prefix string) bool { return bytes.HasPrefix(text, []byte(prefix)) }
		return name == nil || err != nil || len(text) > 0 && !starts(mailStart) && !starts(name[1]+": ")
	})
}

// Earlier returns the files of a format that the export of another case may have left in dir.
func Earlier(dir string, format Format) (paths []string) {
	patterns := map[Format][]string{
		Patch: {"fix.patch"}, HCL: {"step-[0-9]*/main.tf"}, YAML: {"step-[0-9]*/Pulumi.yaml", "step-[0-9]*/index.ts"},
	}
	for _, pattern := range patterns[format] {
		paths = append(paths, under(dir, pattern)...)
	}
	return paths
}

func under(dir, pattern string) []string {
	paths, _ := fs.Glob(os.DirFS(dir), pattern) // the patterns are ours
	for i, path := range paths {
		paths[i] = filepath.Join(dir, filepath.FromSlash(path))
	}
	return paths
}
