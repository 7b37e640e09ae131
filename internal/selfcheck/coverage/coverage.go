// Package coverage reports how much of the bridge's diff code a search has run.
package coverage

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/cover"

	"github.com/bridgefuzz/bridgefuzz/internal/selfcheck/mutants"
	"github.com/bridgefuzz/bridgefuzz/internal/support/gocmd"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// core is the file whose gaps are listed.
const core = "pkg/tfbridge/detailed_diff.go"

// files are those that the mutation benchmark takes whole.
func files() (names []string) {
	for _, t := range slices.Concat(mutants.Targets(scenario.SDKv2), mutants.Targets(scenario.Framework)) {
		if t.Functions == nil {
			names = append(names, t.File)
		}
	}
	return names
}

// Packages returns the import paths of the bridge's diff code.
func Packages() (paths []string) {
	for _, file := range files() {
		paths = append(paths, path.Join(gocmd.Bridge, path.Dir(file)))
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// Report returns a table of the files, with tabs between its columns, and the first line of each block of
// the detailed diff that never ran. The bridge's source is in dir.
func Report(profiles []*cover.Profile, dir string) (table, gaps string, err error) {
	table = "file\tstatements\treached\n"
	for _, file := range files() {
		i := slices.IndexFunc(profiles, func(p *cover.Profile) bool { return p.FileName == path.Join(gocmd.Bridge, file) })
		if i < 0 { // another bridge may lack it
			continue
		}
		all, reached := 0, 0
		for _, block := range profiles[i].Blocks {
			all, reached = all+block.NumStmt, reached+min(block.Count, 1)*block.NumStmt
		}
		table += fmt.Sprintf("%s\t%d of %d\t%.1f%%\n", file, reached, all, 100*float64(reached)/float64(all))
		if file == core {
			if gaps, err = gapsIn(profiles[i], filepath.Join(dir, file)); err != nil {
				return "", "", err
			}
		}
	}
	return table, gaps, nil
}

func gapsIn(profile *cover.Profile, file string) (gaps string, err error) {
	source, err := os.ReadFile(file)
	if err != nil {
		return "", err
	}
	lines := strings.Split(string(source), "\n")
	for _, block := range profile.Blocks {
		if block.Count == 0 && block.NumStmt > 0 {
			gaps += fmt.Sprintf("%s:%d: %s\n", filepath.Base(file), block.StartLine, strings.TrimSpace(lines[block.StartLine-1]))
		}
	}
	return gaps, nil
}
