package mutants

import (
	_ "embed" // for the switch's source
	"errors"
	"expvar"
	"fmt"
	"io/fs"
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
	if err := os.RemoveAll(scratch); err != nil {
		return nil, nil, err
	}
	if err := gocmd.CopyModule(source, scratch); err != nil {
		return nil, nil, err
	}
	for _, t := range targets {
		file := filepath.Join(scratch, t.File)
		original, err := os.ReadFile(file)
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
		if err := os.WriteFile(file, instrumented, 0o666); err != nil {
			return nil, nil, err
		}
		mutants = append(mutants, planted...)
		for _, function := range absent {
			missing = append(missing, t.File+" "+function)
		}
	}
	if len(mutants) == 0 {
		return nil, nil, fmt.Errorf("%s has none of the code to mutate", source)
	}
	text := fmt.Sprintf(switchSource, Variable, len(mutants), evaluatedName)
	return mutants, missing, gocmd.WriteFiles(scratch, map[string][]byte{switchPackage + "/switch.go": []byte(text)})
}

// Evaluated returns the ids of the conditions that this process has evaluated since the last call.
// It is an error if the program was not built with a copy that Plant made.
func Evaluated() ([]int, error) {
	take, ok := expvar.Get(evaluatedName).(expvar.Func)
	if !ok {
		return nil, errors.New("this program's bridge has no mutants")
	}
	return take().([]int), nil
}
