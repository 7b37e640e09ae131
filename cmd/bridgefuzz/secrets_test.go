package main

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/bridgefuzz/bridgefuzz/internal/check/mended"
	"github.com/bridgefuzz/bridgefuzz/internal/run/realcli"
	"github.com/bridgefuzz/bridgefuzz/internal/selfcheck/scripttest"
)

func TestNoCommandShowsASecret(t *testing.T) {
	t.Parallel()
	cases, written := t.TempDir(), t.TempDir()
	files := scripttest.PlantSecrets(t, cases, 24)
	if _, err := mended.Program(); err != nil {
		t.Fatal(err)
	}
	output := func(args ...string) []byte {
		cmd := exec.CommandContext(t.Context(), "bridgefuzz", args...)
		cmd.Dir = written
		printed, err := cmd.CombinedOutput()
		if len(printed) == 0 {
			t.Fatalf("%s printed nothing: %v", args, err)
		}
		return printed
	}
	if !scripttest.Leaks(output("replay", "--fresh", "--trace", files[0])) {
		t.Fatal("even the trace shows no secret, so this test cannot fail")
	}
	commands := [][]string{
		{"replay", "-v", cases}, {"replay", "--fresh", "--json", cases}, {"report", "--fresh", cases},
		{"join", "--fresh", "--out", t.TempDir(), cases}, // its copies are the user's own files
		{"gen", "--corpus", cases, "--cases", "400", "--seed", "1", "--out", "generated"},
	}
	if _, err := realcli.Find(); err == nil {
		commands = append(commands, []string{"confirm", "--fresh", files[0]})
	}
	for _, file := range files[:6] {
		commands = append(commands, []string{"export", "--fresh", file}, []string{"keep", "--fresh", file, "kept"})
	}
	for _, args := range commands {
		if printed := output(args...); scripttest.Leaks(printed) {
			t.Errorf("%s shows a secret:\n%s", args, printed)
		}
	}
	err := filepath.WalkDir(written, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := os.ReadFile(name)
		if scripttest.Leaks(append(text, name...)) {
			t.Errorf("%s holds a secret", name)
		}
		return err
	})
	if err != nil {
		t.Error(err)
	}
}
