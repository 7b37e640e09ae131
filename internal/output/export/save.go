package export

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// ErrDiffers marks files that are there already, with other content.
var ErrDiffers = errors.New("already there with other content, so nothing was written")

// Save writes the files under dir, and returns their paths. Unless told to overwrite, it writes none
// if that would change one.
func Save(dir string, files []File, overwrite bool) (paths []string, err error) {
	var differing []string
	for _, file := range files {
		path := filepath.Join(dir, filepath.FromSlash(file.Path))
		switch held, err := os.ReadFile(path); {
		case errors.Is(err, fs.ErrNotExist):
		case err != nil:
			return nil, fmt.Errorf("cannot export to %s: %w", dir, err)
		case !bytes.Equal(held, file.Data):
			differing = append(differing, path)
		}
		paths = append(paths, path)
	}
	if len(differing) > 0 && !overwrite {
		return nil, fmt.Errorf("%s: %w", strings.Join(differing, ", "), ErrDiffers)
	}
	for i, path := range paths {
		err := os.MkdirAll(filepath.Dir(path), 0o777)
		if err == nil {
			err = os.WriteFile(path, files[i].Data, 0o666)
		}
		if err != nil {
			return nil, fmt.Errorf("cannot export to %s: %w", dir, err)
		}
	}
	return paths, nil
}
