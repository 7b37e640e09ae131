package export

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/bridgefuzz/bridgefuzz/fixes"
	"github.com/bridgefuzz/bridgefuzz/internal/check"
	"github.com/bridgefuzz/bridgefuzz/internal/support/testflag"
)

func TestTheSeriesAppliesInOrder(t *testing.T) {
	testflag.Long(t)
	pinned, err := check.PinnedFiles(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	checkout := t.TempDir()
	if err := os.CopyFS(checkout, pinned); err != nil {
		t.Fatal(err)
	}
	patches, err := Series(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	for _, patch := range patches {
		apply := exec.CommandContext(t.Context(), "git", "apply")
		apply.Dir, apply.Stdin, apply.Env = checkout, bytes.NewReader(patch.Data), append(os.Environ(), "GIT_CEILING_DIRECTORIES="+filepath.Dir(checkout))
		if output, err := apply.CombinedOutput(); err != nil || bytes.Contains(patch.Data, []byte(fixes.SwitchPackage)) {
			t.Fatalf("%s does not apply, or has a switch: %v\n%s", patch.Path, err, output)
		}
	}

	p, _ := newPatcher()
	series, _ := p.fixes.Series(slices.DeleteFunc(p.fixes.IDs(), func(id string) bool { return p.finding(id) < 0 })...)
	want, err := fixes.Plain(pinned, series)
	if err != nil {
		t.Fatal(err)
	}
	for name, text := range want {
		if got, err := os.ReadFile(filepath.Join(checkout, name)); !bytes.Equal(got, text) {
			t.Errorf("%s is not as the mended bridge has it (%v)", name, err)
		}
	}
}
