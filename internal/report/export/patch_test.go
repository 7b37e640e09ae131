package export

import (
	"bytes"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bridgefuzz/bridgefuzz/fixes"
	"github.com/bridgefuzz/bridgefuzz/internal/support/gocmd"
	"github.com/bridgefuzz/bridgefuzz/internal/support/must"
	"github.com/bridgefuzz/bridgefuzz/internal/support/testflag"
)

func git(t *testing.T, dir string, input []byte, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "git", args...)
	cmd.Dir, cmd.Stdin = dir, bytes.NewReader(input)
	cmd.Env = append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_CEILING_DIRECTORIES="+filepath.Dir(dir))
	for _, role := range []string{"AUTHOR", "COMMITTER"} {
		cmd.Env = append(cmd.Env, "GIT_"+role+"_NAME=test", "GIT_"+role+"_EMAIL=test@invalid")
	}
	return must.Get(gocmd.Output(cmd))(t)
}

// commitAll makes a repository of the files in dir that the fixes edit, and gives each patch to git am.
func commitAll(t *testing.T, dir string, p *Patcher, patches []File) {
	t.Helper()
	git(t, dir, nil, "init")
	add := []string{"add", "--force"}
	_ = fs.WalkDir(p.pinned, ".", func(name string, entry fs.DirEntry, _ error) error { // it is in memory
		if !entry.IsDir() {
			add = append(add, name)
		}
		return nil
	})
	git(t, dir, nil, add...)
	git(t, dir, nil, "commit", "--message=pinned")
	for _, patch := range patches {
		git(t, dir, patch.Data, "am", "--whitespace=error")
	}
}

func pinnedCopy(t *testing.T, p *Patcher) string {
	dir := t.TempDir()
	if err := os.CopyFS(dir, p.pinned); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestGitAmTakesTheSeries(t *testing.T) {
	testflag.Long(t)
	p := must.Get(NewPatcher(t.Context()))(t)
	patches, dir := must.Get(p.Series(t.Context()))(t), pinnedCopy(t, p)
	commitAll(t, dir, p, patches)

	want := must.Get(fixes.Plain(p.pinned, p.series))(t)
	messages := strings.Split(git(t, dir, nil, "log", "--reverse", "-z", "--format=%B"), "\x00")[1:]
	for i, fix := range p.series {
		parts := append([]string{subjectOf(fix), "Fix-Id: " + fix.ID}, fix.Needs...)
		if e, isBug := p.findings[fix.ID]; isBug {
			parts = append(parts, e.Title(), e.Cause, fix.Risk(), "Test: Test")
		}
		if !fix.IsHelper() && len(p.testsOf(fix)) == 0 {
			t.Errorf("no request shows %s, so its folder needs a unit test", fix.ID)
		}
		for _, part := range parts {
			if !strings.Contains(oneLine(messages[i]), oneLine(part)) {
				t.Errorf("%q is missing from the commit\n%s", part, messages[i])
			}
		}
		if bytes.Contains(patches[i].Data, []byte(fixes.SwitchPackage)) || i > 0 && patches[i].Path < patches[i-1].Path {
			t.Errorf("%s has a switch, or its name is out of order", patches[i].Path)
		}
		for _, test := range p.tests[fix.ID] {
			want[path.Join(test.Dir, test.File)] = test.Source
			checkStyle(t, p, test.Source)
		}
	}
	for name, text := range want {
		if got, err := os.ReadFile(filepath.Join(dir, name)); !bytes.Equal(got, text) {
			t.Errorf("%s is not as the fixes have it (%v)", name, err)
		}
	}
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

func TestOneMailboxHoldsAFixAndWhatItBuildsOn(t *testing.T) {
	testflag.Long(t)
	p := must.Get(NewPatcher(t.Context()))(t)
	const id = "whole-set-update"
	mailbox, series := must.Get(p.Mail(t.Context(), id))(t), must.Get(p.writer.Fixes.Series(id))(t)
	dir := pinnedCopy(t, p)
	commitAll(t, dir, p, []File{{Data: mailbox}})
	if commits := strings.Fields(git(t, dir, nil, "rev-list", "HEAD")); len(series) < 2 || len(commits) != 1+len(series) {
		t.Errorf("got %d commits for %d fixes", len(commits)-1, len(series))
	}
	git(t, pinnedCopy(t, p), mailbox, "apply")
}
