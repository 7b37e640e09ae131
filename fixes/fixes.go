// Package fixes holds a fix for each bug of the pinned bridge, and applies them: behind switches for the mended
// bridge, and plainly for the patches. docs/findings.md says how to write one.
//
// A fix is a folder of our own Go files, laid out like the bridge. A file's ordinary declarations become a new
// file there. Each `func _()` is an edit, and the line above it names its place:
//
//	//fix:before   FILE FUNCTION [ANCHOR]   statements that run before the anchor's, or first in the function
//	//fix:after    FILE FUNCTION ANCHOR     statements that run after it, and after its check of err
//	//fix:declare  FILE FUNCTION ANCHOR     the same with no switch, for what has no effect without another edit
//	//fix:instead  FILE FUNCTION [ANCHOR]   statements in place of the anchor's, or of the function's body
//	//fix:value    FILE FUNCTION ANCHOR     the returned expression in place of the anchor; `original` is the old value, never to be changed
//	//fix:fields   FILE TYPE                on a `type _ struct`: more fields for that type
//
// Three more directives stand apart from any declaration:
//
//	//fix:summary  TEXT                     the subject of the commit
//	//fix:needs    ID...                    fixes, or folders of helpers, that this one builds on
//	//fix:flag     CASE                     gives my-bug a [Flag], asked with optin.MyBug(); the comment above is its reason
//
// A file whose name ends in _test.go holds new tests, or edits of the bridge's own. Only the patches have those.
package fixes

import (
	"embed"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/bridgefuzz/bridgefuzz/internal/support/gocmd"
)

//go:embed */pkg
var builtin embed.FS

// A Fix is one change to the bridge. One with no edits holds only helpers for others.
type Fix struct {
	ID    string
	Needs []string
	// Summary is the subject of its commit.
	Summary string
	// Flag is nil for a fix that is on by default.
	Flag *Flag
	// Effects is what it was measured to do to existing stacks.
	Effects Effects
	// Lines counts the lines of code that it adds, without its tests.
	Lines int
	// Tests holds the new unit tests that it brings.
	Tests []Test

	files []*file
}

// A Test is a test function in the patched bridge.
type Test struct {
	// Package is a folder of the bridge, such as pkg/tfbridge.
	Package, Name string
}

// IsHelper reports whether the fix changes nothing by itself.
func (f *Fix) IsHelper() bool {
	return !slices.ContainsFunc(f.files, func(own *file) bool { return len(own.edits) > 0 && !own.isTest() })
}

// A Set is some fixes, by id.
type Set map[string]*Fix

// Builtin returns the fixes of the pinned bridge.
var Builtin = sync.OnceValues(func() (Set, error) {
	set, err := Load(builtin)
	if err != nil {
		return nil, err
	}
	return set, set.addEffects(effectsText)
})

// Digest identifies the built-in fixes.
var Digest = sync.OnceValue(func() string {
	var parts []string
	_ = fs.WalkDir(builtin, ".", func(name string, _ fs.DirEntry, _ error) error { // embedded files cannot fail
		text, _ := builtin.ReadFile(name)
		parts = append(parts, name, string(text))
		return nil
	})
	return gocmd.Digest(parts...)
})

// Load reads a folder for each fix.
func Load(folders fs.FS) (Set, error) {
	set := Set{}
	err := fs.WalkDir(folders, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := fs.ReadFile(folders, name)
		if err != nil {
			return err
		}
		id, _, _ := strings.Cut(name, "/")
		if set[id] == nil {
			set[id] = &Fix{ID: id}
		}
		return set[id].add(name, text)
	})
	return set, err
}

// IDs returns those of all the fixes, in order.
func (s Set) IDs() []string { return slices.Sorted(maps.Keys(s)) }

// Series returns the named fixes and all that they need, each after its needs. It passes over an id that has no fix.
func (s Set) Series(ids ...string) (series []*Fix, err error) {
	var visit func(*Fix, []string) error
	visit = func(f *Fix, waiting []string) error {
		if slices.Contains(waiting, f.ID) {
			return fmt.Errorf("the fixes %s need each other", strings.Join(waiting, ", "))
		}
		if slices.Contains(series, f) {
			return nil
		}
		for _, id := range f.Needs {
			if s[id] == nil {
				return fmt.Errorf("the fix %s needs %s, which does not exist", f.ID, id)
			}
			if err := visit(s[id], append(slices.Clip(waiting), f.ID)); err != nil {
				return err
			}
		}
		series = append(series, f)
		return nil
	}
	for _, id := range ids {
		if f := s[id]; f != nil && err == nil {
			err = visit(f, nil)
		}
	}
	return series, err
}
