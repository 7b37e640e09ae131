package mutants

import (
	_ "embed" // for the switch's source
	"errors"
	"expvar"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"

	"golang.org/x/mod/modfile"

	"github.com/bridgefuzz/bridgefuzz/internal/support/gocmd"
)

// Variable is the environment variable that holds the id of the mutant to switch on.
const Variable = "BRIDGEFUZZ_MUTANT"

const (
	switchPackage = "mutantswitch"
	evaluatedName = "bridgefuzz.evaluated"
)

//go:embed switch.go.txt
var switchSource string

// Plant replaces the directory scratch with a copy of the module in source, in which every condition
// of the targets can be negated at run time. Missing names the targets that this module lacks.
func Plant(source, scratch string, targets []Target) (mutants []Mutant, missing []string, err error) {
	goMod, err := os.ReadFile(filepath.Join(source, "go.mod"))
	if err != nil {
		return nil, nil, err
	}
	files := map[string][]byte{}
	for _, t := range targets {
		original, err := os.ReadFile(filepath.Join(source, t.File))
		if errors.Is(err, fs.ErrNotExist) {
			missing = append(missing, t.File)
			continue
		} else if err != nil {
			return nil, nil, err
		}
		instrumented, planted, absent, err := instrument(t, original, path.Join(modfile.ModulePath(goMod), switchPackage), len(mutants))
		if err != nil {
			return nil, nil, err
		}
		files[t.File], mutants = instrumented, append(mutants, planted...)
		for _, function := range absent {
			missing = append(missing, t.File+" "+function)
		}
	}
	if len(mutants) == 0 {
		return nil, nil, fmt.Errorf("%s has none of the code to mutate", source)
	}
	return mutants, missing, Copy(source, scratch, files, len(mutants))
}

// Copy replaces the directory scratch with a copy of the module in source. The copy has the files in place of its own,
// and the package that they ask for their switches.
func Copy(source, scratch string, files map[string][]byte, lastID int) error {
	if err := os.RemoveAll(scratch); err != nil {
		return err
	}
	if err := gocmd.CopyModule(source, scratch); err != nil {
		return err
	}
	files = maps.Clone(files)
	files[switchPackage+"/switch.go"] = fmt.Appendf(nil, switchSource, Variable, lastID, evaluatedName)
	return gocmd.WriteFiles(scratch, files)
}

// Evaluated returns the ids of the conditions that this process has evaluated since the last call.
// It is an error if the program was not built with a copy that Copy made.
func Evaluated() ([]int, error) {
	take, ok := expvar.Get(evaluatedName).(expvar.Func)
	if !ok {
		return nil, errors.New("this program's bridge has no mutants")
	}
	return take().([]int), nil
}
