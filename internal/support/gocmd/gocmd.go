// Package gocmd runs the go command, and keeps what bridgefuzz builds for itself in the user's cache directory.
package gocmd

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// Bridge is the bridge's module.
const Bridge = "github.com/pulumi/pulumi-terraform-bridge/v3"

// CacheDir returns the directory that holds everything bridgefuzz builds for itself.
func CacheDir() (string, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	dir := filepath.Join(cache, "bridgefuzz")
	return dir, os.MkdirAll(dir, 0o777)
}

// Digest returns a name for a directory whose contents depend on the parts.
func Digest(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return fmt.Sprintf("%x", sum[:8])
}

// Output runs a command. Its error holds what the command said.
func Output(cmd *exec.Cmd) (string, error) {
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	stdout, err := cmd.Output()
	if err != nil {
		said := slices.DeleteFunc(strings.Split(strings.TrimSpace(stderr.String()), "\n"), func(line string) bool {
			return strings.HasPrefix(line, "go: downloading ")
		})
		err = fmt.Errorf("%s %s: %w\n%s", cmd.Args[0], cmd.Args[1], err, strings.Join(said, "\n"))
	}
	return strings.TrimSpace(string(stdout)), err
}

// CreateDir makes a directory appear whole, with what fill puts in a draft of it, unless it is there already.
func CreateDir(dir string, fill func(draft string) error) error {
	if _, err := os.Stat(dir); err == nil {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(dir), 0o777); err != nil {
		return err
	}
	draft, err := os.MkdirTemp(filepath.Dir(dir), "draft-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(draft) }()
	if err := fill(draft); err != nil {
		return err
	}
	if err := os.Rename(draft, dir); !errors.Is(err, fs.ErrExist) {
		return err
	}
	return nil
}

// WriteFiles writes files below dir, by their slash-separated paths.
func WriteFiles(dir string, files map[string][]byte) error {
	for name, data := range files {
		name = filepath.Join(dir, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
			return err
		}
		if err := os.WriteFile(name, data, 0o666); err != nil {
			return err
		}
	}
	return nil
}

// CopyModule copies what a build needs of a module. Tests are most of the bridge's size.
func CopyModule(source, target string) error {
	module := os.DirFS(source)
	return fs.WalkDir(module, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || name == ".":
			return err
		case entry.IsDir() && (strings.HasPrefix(entry.Name(), ".") || entry.Name() == "testdata"):
			return fs.SkipDir
		case !entry.Type().IsRegular() || strings.HasSuffix(name, "_test.go"):
			return nil
		}
		data, err := fs.ReadFile(module, name)
		if err != nil {
			return err
		}
		return WriteFiles(target, map[string][]byte{name: data})
	})
}
