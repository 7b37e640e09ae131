package fixes

import (
	"bytes"
	"fmt"
	"io/fs"
	"maps"
	"slices"

	"github.com/rogpeppe/go-internal/diff"
)

// Diff returns a unified diff, for git apply, that takes the bridge from having the first series to having the second.
func Diff(bridge fs.FS, from, to []*Fix) ([]byte, error) {
	olds, err := Plain(bridge, from)
	if err != nil {
		return nil, err
	}
	news, err := Plain(bridge, to)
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
