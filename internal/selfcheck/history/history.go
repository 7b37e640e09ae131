// Package history holds bugs that the bridge once shipped, and plants them in the pinned bridge again. docs/mutants.md
// says how they were chosen.
//
// The folder planted is written like a fix; see the package fixes. Each edit asks for its switch last, once it knows that it
// would change something, so that a case is replayed only for the bugs that it touches.
package history

import (
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/bridgefuzz/bridgefuzz/corpus"
	"github.com/bridgefuzz/bridgefuzz/fixes"
	"github.com/bridgefuzz/bridgefuzz/internal/selfcheck/mutants"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

var (
	//go:embed pulls.json
	pullsText []byte
	//go:embed planted
	planted embed.FS
	//go:embed witnesses
	witnesses embed.FS
)

// A List holds the pull requests that count, and the seeds to report on.
type List struct {
	Seeds []uint64
	Pulls []Pull
}

// A Pull is a pull request of the bridge. Its number is the id of its mutant.
type Pull struct {
	Number              int
	Commit, Class, What string
	// Lacks says why a search misses the bug.
	Lacks string
}

// Load returns the list, with only the pull requests of the class "fix".
func Load() (list List, err error) {
	err = json.Unmarshal(pullsText, &list)
	list.Pulls = slices.DeleteFunc(list.Pulls, func(p Pull) bool { return p.Class != "fix" })
	return list, err
}

// Mutant returns the bridge with the bug that the pull request fixed.
func (p Pull) Mutant() mutants.Mutant {
	return mutants.Mutant{ID: p.Number, Name: fmt.Sprint("pull ", p.Number)}
}

// Witness returns a case that is written to show the bug, or none if no case can.
func (p Pull) Witness() ([]corpus.Entry, error) {
	name := fmt.Sprintf("witnesses/%d.json", p.Number)
	text, err := witnesses.ReadFile(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	c, err := scenario.Decode(text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return []corpus.Entry{{Name: name, Case: c}}, nil
}

// Files returns each file of the pinned bridge that the bugs add or change.
func Files(bridge fs.FS) (map[string][]byte, error) {
	set, err := fixes.Load(planted)
	if err != nil {
		return nil, err
	}
	return fixes.Plain(bridge, []*fixes.Fix{set["planted"]})
}
