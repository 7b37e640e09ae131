// Package store writes case files: whole or not at all, and never over a different case.
package store

import (
	"bytes"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// Save writes the case to dir as name.json, and returns the file's path. If that file holds the same
// case it stays as it is, with any title or note that someone gave it. If it holds anything else,
// the name gets a number.
func Save(dir, name string, c *scenario.Case) (string, error) { return save(dir, name, c, shared) }

// SavePrivate is Save for a case that only its owner may read.
func SavePrivate(dir, name string, c *scenario.Case) (string, error) {
	path, err := save(dir, name, c, private)
	if err == nil {
		err = os.Chmod(path, private) // it may have been there already
	}
	return path, err
}

const shared, private fs.FileMode = 0o666, 0o600

func save(dir, name string, c *scenario.Case, mode fs.FileMode) (string, error) {
	draft, err := writeDraft(dir, c.Encode(), mode)
	if err != nil {
		return "", fmt.Errorf("cannot save cases in %s: %w", dir, err)
	}
	defer func() { _ = os.Remove(draft) }()
	path := filepath.Join(dir, name+".json")
	for n := 2; ; n++ {
		switch err := publish(draft, path); {
		case err == nil:
			return path, nil
		case !errors.Is(err, fs.ErrExist):
			return "", err
		}
		if held, err := scenario.ReadFile(path); err == nil && bytes.Equal(substance(held), substance(c)) {
			return path, nil
		}
		path = filepath.Join(dir, fmt.Sprintf("%s-%d.json", name, n))
	}
}

// publish gives the draft its name, unless that is taken. A link does both in one step, where a
// rename would replace what another process has just written.
func publish(draft, path string) error {
	if err := os.Link(draft, path); err == nil {
		return nil
	}
	if _, err := os.Lstat(path); err == nil {
		return fs.ErrExist
	}
	return os.Rename(draft, path) // some file systems have no links
}

// Replace writes a file that is no case, whole or not at all.
func Replace(path string, data []byte) error { return ReplaceAll(map[string][]byte{path: data}) }

// ReplaceAll is Replace for several. None gets its name before all are on the disk.
func ReplaceAll(files map[string][]byte) error {
	drafts := map[string]string{}
	for path, data := range files {
		draft, err := writeDraft(filepath.Dir(path), data, shared)
		if err != nil {
			return err
		}
		defer func() { _ = os.Remove(draft) }()
		drafts[path] = draft
	}
	for path, draft := range drafts {
		if err := os.Rename(draft, path); err != nil {
			return err
		}
	}
	return nil
}

// Size measures a case by what it does.
func Size(c *scenario.Case) int { return len(substance(c)) }

// Hash identifies a case by what it does, whatever its title, source and note say.
func Hash(c *scenario.Case) string {
	sum := sha256.Sum256(substance(c))
	return hex.EncodeToString(sum[:])
}

func substance(c *scenario.Case) []byte {
	bare := *c
	bare.Title, bare.Source, bare.Note, bare.SavedFor, bare.Accepted = "", "", "", "", ""
	return bare.Encode()
}

// Prepare makes the directory, and checks that files can be saved in it.
func Prepare(dir string) error {
	draft, err := writeDraft(dir, nil, shared)
	if err != nil {
		return fmt.Errorf("cannot save cases in %s: %w", dir, err)
	}
	return os.Remove(draft)
}

// writeDraft writes a hidden file, so that one which a killed process leaves is never taken for a case.
func writeDraft(dir string, data []byte, mode fs.FileMode) (string, error) {
	draft := filepath.Join(dir, ".draft-"+rand.Text())
	err := os.MkdirAll(dir, 0o777)
	if err == nil {
		err = os.WriteFile(draft, data, mode)
	}
	if err != nil {
		_ = os.Remove(draft)
		return "", err
	}
	return draft, nil
}
