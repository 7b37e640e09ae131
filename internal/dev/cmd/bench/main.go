// Bench measures the in-process check beside the real tofu and pulumi.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"slices"
	"strings"
	"syscall"

	"github.com/bridgefuzz/bridgefuzz/corpus"
	"github.com/bridgefuzz/bridgefuzz/gen"
	"github.com/bridgefuzz/bridgefuzz/internal/run/bridge"
	"github.com/bridgefuzz/bridgefuzz/internal/search/campaign"
	"github.com/bridgefuzz/bridgefuzz/internal/search/worker"
	"github.com/bridgefuzz/bridgefuzz/internal/support/child"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

type benchmark struct {
	cases, realCases, plans int
	seed                    uint64
	profile                 string
	known                   *corpus.Corpus
}

// Each part runs in a process of its own, with a worker's settings, so that none inherits another's heap.
var parts = []struct {
	name string
	run  func(*benchmark, context.Context) error
}{
	{"speed", (*benchmark).speed}, {"programs", (*benchmark).programs}, {"workers", (*benchmark).workers}, {"growth", (*benchmark).growth},
}

const (
	partVariable = "BRIDGEFUZZ_BENCH_PART"
	workerPart   = "worker"
)

func main() {
	var b benchmark
	flag.IntVar(&b.cases, "cases", 1000, "how many cases to check in process")
	flag.IntVar(&b.realCases, "real-cases", 8, "how many of them to check with the real programs too")
	flag.IntVar(&b.plans, "plans", campaign.UsualPlans, "the plans to add to each case, as in bridgefuzz fuzz")
	flag.Uint64Var(&b.seed, "seed", 1, "the seed of the cases")
	flag.StringVar(&b.profile, "profile", "", "write the CPU profile of the part speed to `file`")
	only := flag.String("only", "speed,programs,workers,growth", "the `parts` to run")
	flag.Parse()
	if err := b.run(strings.Split(*only, ",")); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(2)
	}
}

func (b *benchmark) run(chosen []string) (err error) {
	if b.cases < 1 || b.realCases < 1 || flag.NArg() > 0 {
		return errors.New("--cases and --real-cases must be at least 1, and there are no other arguments")
	}
	if b.known, err = corpus.Load(); err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	own := os.Getenv(partVariable)
	if own == workerPart {
		return worker.Serve(b.known, nil)
	}
	var names []string
	for _, part := range parts {
		if names = append(names, part.name); part.name == own {
			return part.run(b, ctx)
		}
	}
	if i := slices.IndexFunc(chosen, func(name string) bool { return !slices.Contains(names, name) }); i >= 0 {
		return fmt.Errorf("--only: there is no part %q; they are %s", chosen[i], strings.Join(names, ", "))
	}
	fmt.Printf("Bridge %s, with the cases of bridgefuzz fuzz --seed %d --plans %d.\n", bridge.Version(), b.seed, b.plans)
	for _, name := range chosen {
		if err := runPart(name); err != nil {
			return fmt.Errorf("the part %s failed: %w", name, err)
		}
	}
	return nil
}

func runPart(name string) error {
	program, err := os.Executable()
	if err != nil {
		return err
	}
	part := exec.Command(program, os.Args[1:]...)
	part.Env = slices.Concat(child.Environment, os.Environ(), []string{partVariable + "=" + name})
	part.Stdout, part.Stderr = os.Stdout, os.Stderr
	return part.Run()
}

func (b *benchmark) makeCase() func(index int) *scenario.Case {
	search := gen.Search{Corpus: b.known.Cases(), Plans: b.plans}
	return func(index int) *scenario.Case { return search.FromSeed(b.seed, index) }
}
