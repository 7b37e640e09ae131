package corpus

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Files returns the case files that a path stands for: itself if it is a file, and otherwise every
// .json file under it, in order. It passes over hidden files and folders, such as editors leave.
func Files(path string) ([]string, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if !info.IsDir() {
		return []string{path}, nil
	}
	var names []string
	// The separator makes the walk enter a directory that is named through a symbolic link.
	root := path + string(filepath.Separator)
	err = filepath.WalkDir(root, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case name != root && strings.HasPrefix(entry.Name(), "."):
			if entry.IsDir() {
				return fs.SkipDir
			}
		case !entry.IsDir() && strings.EqualFold(filepath.Ext(name), ".json"):
			names = append(names, name)
		}
		return nil
	})
	return names, err
}
