package page

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/internal/search/store"
)

// DefaultName is the page's file, unless another is asked for.
const DefaultName = "report.html"

// Destination returns the file for a page that is asked for at out, unless writing there would destroy
// something other than a page.
func Destination(out string) (string, error) {
	if info, err := os.Stat(out); err == nil && info.IsDir() || strings.HasSuffix(out, string(filepath.Separator)) {
		out = filepath.Join(out, DefaultName)
	}
	if strings.EqualFold(filepath.Ext(out), ".json") {
		return "", fmt.Errorf("%s is the name of a case, not of a page; give another --out", out)
	}
	switch replaceable, err := isReplaceable(out); {
	case err != nil:
		return "", fmt.Errorf("cannot write the page: %w", err)
	case !replaceable:
		return "", fmt.Errorf("%s exists and is no HTML page, so it stays as it is; give another --out", out)
	default:
		return out, nil
	}
}

func isReplaceable(name string) (bool, error) {
	const enoughToTell = 512
	info, err := os.Stat(name)
	if errors.Is(err, fs.ErrNotExist) {
		return true, nil
	}
	if err != nil || !info.Mode().IsRegular() {
		return false, err
	}
	file, err := os.Open(name)
	if err != nil {
		return false, err
	}
	defer func() { _ = file.Close() }()
	start, err := io.ReadAll(io.LimitReader(file, enoughToTell))
	return len(start) == 0 || strings.HasPrefix(http.DetectContentType(start), "text/html"), err
}

// Save writes a page whole or not at all, and through a symbolic link rather than over it.
func Save(name string, html []byte) error {
	target, _ := filepath.EvalSymlinks(name) // empty for a file that is not there yet
	if err := store.Replace(cmp.Or(target, name), html); err != nil {
		return fmt.Errorf("cannot write %s: %w", name, err)
	}
	return nil
}
