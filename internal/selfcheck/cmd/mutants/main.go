// Mutants plants faults in a copy of the bridge, and counts those that bridgefuzz catches; see docs/self-checks.md.
//
// It exits with 1 if a survivor has no reason or a reason is stale, and with 2 if it could not run.
package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"regexp"
	"runtime"
	"slices"
	"syscall"
	"time"

	"github.com/bridgefuzz/bridgefuzz/corpus"
	"github.com/bridgefuzz/bridgefuzz/gen"
	"github.com/bridgefuzz/bridgefuzz/internal/check/mended"
	"github.com/bridgefuzz/bridgefuzz/internal/cli"
	"github.com/bridgefuzz/bridgefuzz/internal/selfcheck/mutants"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

var errUnaccounted = errors.New("internal/selfcheck/mutants/survivors does not account for these results")

type options struct {
	bridge, results string
	only, without   *regexp.Regexp
	survivors, list bool
	seed            uint64
	sdk             scenario.SDK
	budget          mutants.Budget
	workers         int
}

func main() {
	var o options
	flag.StringVar(&o.bridge, "bridge", "", "the bridge to mutate: a `directory or version` (default: the pinned one)")
	flag.Func("sdk", "mutate the bridge of this `SDK`: sdkv2 (the default) or framework", func(name string) error {
		sdks, err := cli.SDKs(name)
		if err == nil {
			o.sdk = sdks[0]
		}
		return err
	})
	flag.Uint64Var(&o.seed, "seed", 1, "the search's seed, as in bridgefuzz fuzz")
	flag.DurationVar(&o.budget.CPU, "time", 20*time.Second, "the search's length, in CPU time")
	flag.IntVar(&o.budget.Cases, "cases", 0, "the search's length in cases, in place of --time")
	flag.IntVar(&o.workers, "workers", runtime.NumCPU(), "how many mutants to try at once")
	flag.Func("only", "try only the mutants whose names match the `regexp`", func(pattern string) (err error) {
		o.only, err = regexp.Compile(pattern)
		return err
	})
	flag.Func("without", "neither replay nor mutate the corpus's cases whose paths match the `regexp`", func(pattern string) (err error) {
		o.without, err = regexp.Compile(pattern)
		return err
	})
	flag.BoolVar(&o.survivors, "survivors", false, "try only the mutants that the results do not have as caught")
	flag.StringVar(&o.results, "results", "", "the `file` of each mutant's latest result (default: out/mutants-SDK.jsonl)")
	flag.BoolVar(&o.list, "list", false, "print the mutants, and try none")
	flag.Parse()
	o.results = cmp.Or(o.results, "out/mutants-"+o.sdk.String()+".jsonl")

	if err := run(o); err != nil {
		fmt.Fprintln(os.Stderr, "mutants:", err)
		if errors.Is(err, errUnaccounted) {
			os.Exit(1)
		}
		os.Exit(2)
	}
}

func (o options) validate() error {
	switch {
	case flag.NArg() > 0:
		return fmt.Errorf("unexpected argument %q; name mutants with --only", flag.Arg(0))
	case o.workers < 1:
		return errors.New("--workers must be at least 1")
	case o.budget.Cases < 0 || o.budget.CPU < 0:
		return errors.New("--cases and --time cannot be negative")
	}
	return nil
}

func run(o options) error {
	if err := o.validate(); err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	known, err := corpus.Load()
	if err != nil {
		return err
	}
	scratch, err := plant(ctx, o.bridge, o.sdk)
	if err != nil {
		return err
	}
	defer scratch.close()
	chosen := slices.DeleteFunc(slices.Clone(scratch.mutants), func(m mutants.Mutant) bool { return o.only != nil && !o.only.MatchString(m.Name) })
	if len(chosen) == 0 {
		return fmt.Errorf("no mutant's name matches %s; see --list", o.only)
	}
	if o.list {
		for _, m := range chosen {
			fmt.Printf("%d\tline %d\t%s\n", m.ID, m.Line, m.Name)
		}
		return nil
	}
	if _, err := mended.Program(); err != nil { // built once, for every runner
		return err
	}
	runner, err := scratch.buildRunner(ctx)
	if err != nil {
		return err
	}
	entries := slices.DeleteFunc(known.Entries(), func(e corpus.Entry) bool {
		return e.Case.SDK != o.sdk && (o.sdk == scenario.SDKv2 || !e.Case.DynamicBridge) || o.without != nil && o.without.MatchString(e.Name)
	})
	benchmark := &mutants.Benchmark{NewChecker: mutants.Processes(runner), SDK: o.sdk, Corpus: entries, Plans: gen.UsualPlans}
	return score(ctx, o, benchmark, scratch.mutants, chosen)
}
