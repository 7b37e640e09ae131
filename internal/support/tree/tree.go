// Package tree walks folders as a person sees them, with links followed and hidden files left out.
package tree

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Walk visits root, and each file and folder below it that is not hidden, in order. It follows symbolic links, and
// enters each folder once. A link that leads nowhere is an error, since something is then missing.
func Walk(root string, visit func(name string, info fs.FileInfo) error) error {
	var entered []fs.FileInfo
	var walk func(string) error
	walk = func(name string) error {
		info, err := os.Stat(name)
		if err != nil {
			return err
		}
		if !info.IsDir() {
			return visit(name, info)
		}
		if slices.ContainsFunc(entered, func(other fs.FileInfo) bool { return os.SameFile(info, other) }) {
			return nil
		}
		entered = append(entered, info)
		if err := visit(name, info); err != nil {
			return err
		}
		entries, err := os.ReadDir(name)
		for _, entry := range entries {
			if !strings.HasPrefix(entry.Name(), ".") {
				err = errors.Join(err, walk(filepath.Join(name, entry.Name())))
			}
		}
		return err
	}
	return walk(root)
}

// Holds reports whether name is dir, or is written as a path below it, by whatever links dir is reached.
func Holds(dir, name string) bool {
	outer, err := os.Stat(dir)
	name, _ = filepath.Abs(name) // on an error it is empty, and so in nothing
	for ; err == nil && name != ""; name = strings.TrimRight(strings.TrimSuffix(name, filepath.Base(name)), string(filepath.Separator)) {
		if info, err := os.Stat(name); err == nil && os.SameFile(outer, info) {
			return true
		}
	}
	return false
}
