package fixes

import (
	"bytes"
	"fmt"
	"io/fs"
	"maps"
	"slices"

	"github.com/rogpeppe/go-internal/diff"
)

// Diff returns a unified diff, for git apply, that takes the bridge from having a series to having more fixes after it.
func Diff(bridge fs.FS, from, to []*Fix) ([]byte, error) {
	touches := func(name string) bool { // to write the other files too would take most of the time
		edits := func(own *file) bool {
			return own.path == name || slices.ContainsFunc(own.edits, func(e *edit) bool { return e.target == name })
		}
		return slices.ContainsFunc(to[len(from):], func(f *Fix) bool { return slices.ContainsFunc(f.files, edits) })
	}
	olds, err := plainFiles(bridge, from, touches)
	if err != nil {
		return nil, err
	}
	news, err := plainFiles(bridge, to, touches)
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	for _, name := range slices.Sorted(maps.Keys(news)) {
		old, oldName, mode := olds[name], "a/"+name, ""
		if old == nil {
			if old, err = fs.ReadFile(bridge, name); err != nil {
				oldName, mode = "/dev/null", "new file mode 100644\n"
			}
		}
		if _, hunks, differ := bytes.Cut(diff.Diff(oldName, old, "b/"+name, news[name]), []byte("\n")); differ {
			fmt.Fprintf(&out, "diff --git a/%s b/%[1]s\n%s%s", name, mode, hunks)
		}
	}
	return out.Bytes(), nil
}
