package corpus

import (
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/internal/support/tree"
)

// Files returns the case files that a path stands for: itself if it is a file, and otherwise every .json file under
// it, in order. It follows symbolic links, and passes over hidden files and folders, such as editors leave.
func Files(path string) (names []string, err error) {
	err = tree.Walk(path, func(name string, info fs.FileInfo) error {
		if !info.IsDir() && (name == path || strings.EqualFold(filepath.Ext(name), ".json")) {
			names = append(names, name)
		}
		return nil
	})
	return names, err
}
