package cli

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"
	"github.com/spf13/cobra"

	"github.com/bridgefuzz/bridgefuzz/corpus"
	"github.com/bridgefuzz/bridgefuzz/internal/check"
	"github.com/bridgefuzz/bridgefuzz/internal/check/mended"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// CorpusFlags choose the regression cases and the known findings, and the real providers that cases can run on.
type CorpusFlags struct {
	dirs      []string
	fresh     bool
	providers providerFlags
}

// AddTo gives a command the flags.
func (f *CorpusFlags) AddTo(cmd *cobra.Command) {
	cmd.Flags().StringArrayVar(&f.dirs, "corpus", nil, "add the cases and findings under `DIR` to the built-in ones (repeatable)")
	cobra.CheckErr(cmd.MarkFlagDirname("corpus"))
	cmd.Flags().BoolVar(&f.fresh, "fresh", false, "ignore the corpus and the known findings, so that every failure is new")
	f.providers.addTo(cmd)
}

// Load returns the corpus that the flags ask for, which is nil with --fresh.
func (f *CorpusFlags) Load() (*corpus.Corpus, error) {
	// Even with --fresh, a mistyped directory or a broken file is worth knowing of.
	known, err := corpus.Load(f.dirs...)
	if err != nil {
		return nil, fmt.Errorf("cannot load the corpus: %w", err)
	}
	if f.fresh {
		known = nil
	}
	return known, nil
}

// Open is Load for the command that a user runs: it also vets their findings, and has the mended program ready.
func (f *CorpusFlags) Open(cmd *cobra.Command) (*corpus.Corpus, error) {
	known, err := f.Vetted(cmd)
	if err == nil && known != nil {
		_, err = mended.Program()
	}
	return known, err
}

// Vetted is Open for a command that judges nothing.
func (f *CorpusFlags) Vetted(cmd *cobra.Command) (*corpus.Corpus, error) {
	known, err := f.Load()
	if err == nil {
		err = f.providers.give(cmd)
	}
	if err != nil {
		return nil, err
	}
	warnings, err := check.Vet(cmd.Context(), known)
	if err != nil {
		return nil, fmt.Errorf("cannot load the corpus: %w", err)
	}
	for _, warning := range warnings {
		cmd.PrintErrln("warning: " + warning)
	}
	return known, nil
}

// Args returns the arguments that make another process load the same corpus.
func (f *CorpusFlags) Args() (args []string) {
	if f.fresh {
		return []string{"--fresh"}
	}
	for _, dir := range f.dirs {
		args = append(args, "--corpus", dir)
	}
	return args
}

// Command returns the shell command that runs a subcommand of this program on a file, with the same corpus and providers.
func (f *CorpusFlags) Command(file string, subcommand ...string) string {
	if strings.HasPrefix(file, "-") {
		file = "./" + file
	}
	return shellquote.Join(slices.Concat([]string{os.Args[0]}, subcommand, f.Args(), f.providers.args(), []string{file})...)
}

// A CaseFile is one that a path on the command line stands for, or that path itself if it yields none.
type CaseFile struct {
	Name string
	err  error
}

// ListCases returns the files that the paths stand for, in order.
func ListCases(paths []string) (all []CaseFile) {
	for _, path := range paths {
		files, err := corpus.Files(path)
		for _, file := range files {
			all = append(all, CaseFile{Name: file})
		}
		if err == nil && len(files) == 0 {
			err = fmt.Errorf("%s: no .json file is under this directory", path)
		}
		if err != nil {
			all = append(all, CaseFile{path, err})
		}
	}
	return all
}

// Read returns the case, or why there is none.
func (f CaseFile) Read() (*scenario.Case, error) {
	if f.err != nil {
		return nil, f.err
	}
	return scenario.ReadFile(f.Name)
}
