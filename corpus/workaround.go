package corpus

import (
	"embed"
	"path"

	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// The workarounds are no entries of the corpus, since they show no bug and guard against none.
//
//go:embed workarounds
var workarounds embed.FS

// Workaround returns the edit of a built-in witness that gets round its bug, or false if none is known. Its title says
// what to do. docs/work-list.md has the rules, which a test holds each one to.
func (e Entry) Workaround() (Entry, bool) {
	name := "workarounds/" + path.Base(e.Name)
	data, err := workarounds.ReadFile(name)
	if err != nil || !e.BuiltIn {
		return Entry{}, false
	}
	c, err := scenario.Decode(data)
	return Entry{Name: name, Case: c}, err == nil
}
