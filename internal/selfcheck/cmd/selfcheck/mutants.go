package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"github.com/bridgefuzz/bridgefuzz/corpus"
	"github.com/bridgefuzz/bridgefuzz/gen"
	"github.com/bridgefuzz/bridgefuzz/internal/bridges/workbench"
	"github.com/bridgefuzz/bridgefuzz/internal/check/mended"
	"github.com/bridgefuzz/bridgefuzz/internal/cli"
	"github.com/bridgefuzz/bridgefuzz/internal/selfcheck/mutants"
	"github.com/bridgefuzz/bridgefuzz/internal/support/gocmd"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// A mutation holds the flags of the command mutants.
type mutation struct {
	bridge, sdk, only, without string
	list                       bool
	seed                       uint64
	budget                     mutants.Budget
	workers                    int
}

func mutantsCommand() *cobra.Command {
	var m mutation
	cmd := &cobra.Command{
		Use: "mutants", Short: "Plant faults in a copy of the bridge, and count those that are caught", RunE: m.run,
		Long: "With no flags, this is the command history. With any, each fault is one negated condition.",
	}
	cmd.AddCommand(historyCommand())
	cmd.Flags().StringVar(&m.bridge, "bridge", "", "the bridge to mutate: a `directory or version` (default: the pinned one)")
	cmd.Flags().StringVar(&m.sdk, "sdk", "sdkv2", "mutate the bridge of this `SDK`: sdkv2 or framework")
	cmd.Flags().Uint64Var(&m.seed, "seed", 1, "the search's seed, as in bridgefuzz fuzz")
	cmd.Flags().DurationVar(&m.budget.CPU, "time", 20*time.Second, "the search's length, in CPU time")
	cmd.Flags().IntVar(&m.budget.Cases, "cases", 0, "the search's length in cases, in place of --time")
	cmd.Flags().IntVar(&m.workers, "workers", runtime.NumCPU(), "how many mutants to try at once")
	cmd.Flags().StringVar(&m.only, "only", "", "try only the mutants whose names match the `regexp`")
	cmd.Flags().StringVar(&m.without, "without", "", "neither replay nor mutate the corpus's cases whose paths match the `regexp`")
	cmd.Flags().BoolVar(&m.list, "list", false, "print the mutants, and try none")
	return cmd
}

func (m *mutation) run(cmd *cobra.Command, args []string) error {
	if cmd.Flags().NFlag() == 0 && len(args) == 0 {
		return usualHistory().run(cmd, nil)
	}
	only, onlyErr := regexp.Compile(m.only)
	without, withoutErr := regexp.Compile(m.without)
	sdks, sdkErr := cli.SDKs(m.sdk)
	known, err := corpus.Load()
	switch err = errors.Join(onlyErr, withoutErr, sdkErr, err); {
	case err != nil:
		return err
	case len(args) > 0:
		return fmt.Errorf("unexpected argument %q; name mutants with --only", args[0])
	case m.workers < 1:
		return errors.New("--workers must be at least 1")
	case m.budget.Cases < 0 || m.budget.CPU < 0:
		return errors.New("--cases and --time cannot be negative")
	}
	sdk := sdks[0]
	dir, all, err := plant(cmd.Context(), m.bridge, sdk)
	if err != nil {
		return err
	}
	chosen := slices.DeleteFunc(slices.Clone(all), func(m mutants.Mutant) bool { return !only.MatchString(m.Name) })
	if len(chosen) == 0 {
		return fmt.Errorf("no mutant's name matches %s; see --list", only)
	}
	if m.list {
		for _, m := range chosen {
			fmt.Printf("%d\tline %d\t%s\n", m.ID, m.Line, m.Name)
		}
		return nil
	}
	runner, err := buildRunner(cmd.Context(), dir, sdk != scenario.SDKv2)
	if err != nil {
		return err
	}
	entries := slices.DeleteFunc(known.Entries(), func(e corpus.Entry) bool {
		return e.Case.SDK != sdk && (sdk == scenario.SDKv2 || !e.Case.DynamicBridge) || m.without != "" && without.MatchString(e.Name)
	})
	search := gen.Search{SDKs: []scenario.SDK{sdk}, Plans: gen.UsualPlans}
	for _, e := range entries {
		search.Corpus = append(search.Corpus, e.Case)
	}
	return m.score(cmd.Context(), &mutants.Benchmark{NewChecker: runner, Corpus: entries, Search: search}, all, chosen)
}

// score tries the chosen mutants, and prints the scores.
func (m *mutation) score(ctx context.Context, benchmark *mutants.Benchmark, all, chosen []mutants.Mutant) error {
	reasons, err := mutants.KnownReasons(benchmark.Search.SDKs[0])
	if err != nil {
		return err
	}
	spent, err := benchmark.Survey(ctx, m.seed, m.budget)
	if err != nil {
		return err
	}
	fmt.Printf("Trying %d mutants on the corpus's %d cases and the first %d of seed %d, which take %.1f s of CPU.\n",
		len(chosen), len(benchmark.Corpus), spent.Cases, m.seed, spent.CPU.Seconds())
	results := make([]mutants.Result, len(chosen))
	err = inParallel(ctx, m.workers, chosen, func(ctx context.Context, mutant mutants.Mutant) error {
		result, err := benchmark.Try(ctx, mutant)
		if results[slices.Index(chosen, mutant)] = result; err == nil {
			fmt.Fprintf(os.Stderr, "%d/%d %s: %s\n", mutant.ID, len(all), mutant.Name, result.Outcome())
		}
		return err
	})
	if err != nil {
		return err
	}
	table, complaints := tabwriter.NewWriter(os.Stdout, 0, 0, 3, ' ', 0), reasons.Audit(all, results)
	_, err = fmt.Fprintf(table, "\n%s\n%s\n%s\n", reasons.Scores(results), reasons.Survivors(results), strings.Join(complaints, "\n"))
	// The reasons are for the pinned bridge and the whole corpus.
	if err := errors.Join(err, table.Flush()); err != nil || len(complaints) == 0 || m.bridge != "" || m.without != "" {
		return err
	}
	fmt.Fprintln(os.Stderr, "internal/selfcheck/mutants/survivors does not account for these results.")
	return cli.Failed
}

// reserve opens a bridge, and returns a directory for a copy of it, which this process has to itself until it ends. It is
// the same in every run for one purpose, so that Go's build cache applies.
func reserve(ctx context.Context, bridge, purpose string) (original *workbench.Bridge, dir string, err error) {
	original, openErr := workbench.Open(ctx, bridge)
	cache, err := gocmd.CacheDir()
	if err := errors.Join(openErr, err); err != nil {
		return nil, "", err
	}
	dir = filepath.Join(cache, "mutants-"+gocmd.Digest(original.Dir, purpose))
	lock, err := syscall.Open(dir+".lock", syscall.O_CREAT|syscall.O_CLOEXEC, 0o666)
	if err := cmp.Or(err, syscall.Flock(lock, syscall.LOCK_EX|syscall.LOCK_NB)); err != nil {
		return nil, "", fmt.Errorf("cannot lock %s, which another run may be using: %w", dir, err)
	}
	return original, dir, nil
}

// plant makes an instrumented copy of a bridge.
func plant(ctx context.Context, bridge string, sdk scenario.SDK) (dir string, all []mutants.Mutant, err error) {
	original, dir, err := reserve(ctx, bridge, sdk.String())
	if err != nil {
		return "", nil, err
	}
	all, missing, err := mutants.Plant(original.Dir, dir, mutants.Targets(sdk))
	if err != nil {
		return "", nil, err
	}
	fmt.Printf("Bridge %s has %d mutants, planted in %s.\n", original.Name, len(all), dir)
	for _, target := range missing {
		fmt.Printf("It has no %s.\n", target)
	}
	return dir, all, nil
}

// buildRunner builds this program again, with the instrumented bridge in dir, and returns a maker of checkers that run it.
func buildRunner(ctx context.Context, dir string, framework bool) (func(mutantID int) mutants.Checker, error) {
	_, mendErr := mended.Program() // built once, for every runner
	planted, err := workbench.Open(ctx, dir)
	if err := errors.Join(mendErr, err); err != nil {
		return nil, err
	}
	if !framework {
		planted.LeaveOutFramework()
	}
	_, err = gocmd.Output(planted.Go(ctx, "build", "-o", dir+".runner", "./internal/selfcheck/cmd/selfcheck"))
	return mutants.Processes(dir+".runner", runnerName), err
}
