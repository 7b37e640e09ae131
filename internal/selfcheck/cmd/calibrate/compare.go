package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/bridgefuzz/bridgefuzz/corpus"
	"github.com/bridgefuzz/bridgefuzz/gen"
	"github.com/bridgefuzz/bridgefuzz/internal/run/play"
	"github.com/bridgefuzz/bridgefuzz/internal/run/realcli"
	"github.com/bridgefuzz/bridgefuzz/internal/search/reduce"
	"github.com/bridgefuzz/bridgefuzz/internal/search/store"
	"github.com/bridgefuzz/bridgefuzz/internal/selfcheck/calibrate"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

type namedCase struct {
	name string
	*scenario.Case
}

// generated gives two pairs of cases in three a feature each, in turn, so that the rare ones are met too.
func generated(o options) []namedCase {
	cases, features := make([]namedCase, o.cases), gen.Features()
	for i := range cases {
		search := gen.Search{SDKs: o.sdks}
		if pair := i / 2; pair%3 > 0 {
			search.Features = []string{features[(pair-pair/3-1)%len(features)]}
		}
		cases[i] = namedCase{fmt.Sprintf("seed-%d-case-%d", o.seed, i), search.FromSeed(o.seed, i)}
	}
	return cases
}

func read(paths []string) (cases []namedCase, err error) {
	for _, path := range paths {
		files, err := corpus.Files(path)
		if err != nil {
			return nil, err
		}
		if len(files) == 0 {
			return nil, fmt.Errorf("%s: no .json file is under this directory", path)
		}
		for _, file := range files {
			c, err := scenario.ReadFile(file)
			if err != nil {
				return nil, err
			}
			cases = append(cases, namedCase{strings.TrimSuffix(filepath.Base(file), ".json"), c})
		}
	}
	return cases, nil
}

// A tally sums up the cases compared so far.
type tally struct {
	mu                                     sync.Mutex
	cases, steps, mismatched, unrepeatable int
	coverage                               calibrate.Coverage
	// skipped names the cases that a real program took too long over.
	skipped error
}

func (t *tally) skip(why error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	fmt.Println(why)
	t.skipped = errors.Join(t.skipped, why)
}

func (t *tally) add(c namedCase, result calibrate.Comparison, total int) {
	const progressEvery = 25
	t.mu.Lock()
	defer t.mu.Unlock()
	t.cases++
	t.steps += len(c.Steps)
	t.coverage.Add(c.Case, result.Real)
	if len(result.Mismatches) > 0 {
		t.mismatched++
		fmt.Print(describe(c.name, result))
	}
	if result.Unrepeatable {
		t.unrepeatable++
		fmt.Printf("%s: the answers vary from run to run, and a later run of the model matches\n", c.name)
	}
	if t.cases%progressEvery == 0 {
		fmt.Fprintf(os.Stderr, "%d of %d cases, %d with a mismatch\n", t.cases, total, t.mismatched)
	}
}

func compareAll(ctx context.Context, programs *realcli.Programs, o options, cases []namedCase) error {
	start, t := time.Now(), tally{coverage: calibrate.NewCoverage()}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(o.workers)
	for _, c := range cases {
		group.Go(func() error {
			if ctx.Err() != nil {
				return context.Cause(ctx)
			}
			result, err := calibrate.Compare(ctx, programs, c.Case)
			switch {
			case errors.Is(err, play.ErrTooSlow):
				t.skip(fmt.Errorf("%s: %w", c.name, err))
				return save(o.out, c)
			case err != nil && ctx.Err() == nil:
				return errors.Join(fmt.Errorf("%s: %w", c.name, err), save(o.out, c))
			case err != nil:
				return err
			}
			t.add(c, result, len(cases))
			if len(result.Mismatches) == 0 {
				return nil
			}
			c.Case = shrink(ctx, programs, c.Case, result.Mismatches[0], o.shrink)
			return save(o.out, c)
		})
	}
	err := group.Wait()
	fmt.Printf("Cases that cover each feature:\n%s\n%d cases, %d steps, %d cases with a mismatch, %d that match only on a later run, in %s\n",
		t.coverage, t.cases, t.steps, t.mismatched, t.unrepeatable, time.Since(start).Round(time.Second))
	if err == nil && t.mismatched > 0 {
		return errMismatch
	}
	return errors.Join(err, t.skipped)
}

func describe(name string, result calibrate.Comparison) string {
	var text strings.Builder
	for _, m := range result.Mismatches {
		fmt.Fprintf(&text, "%s: %s\n", name, m)
		if failure := result.Real[m.Step].Terraform.Error + result.Real[m.Step].Pulumi.Error; failure != "" && m.Field == "action" {
			fmt.Fprintf(&text, "  error: %s\n", failure)
		}
	}
	return text.String()
}

// shrink has a time limit because each try costs seconds.
func shrink(ctx context.Context, programs *realcli.Programs, c *scenario.Case, m calibrate.Mismatch, limit time.Duration) *scenario.Case {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	c = c.Clone()
	c.Steps = c.Steps[:m.Step+1]
	return reduce.Case(ctx, c, func(smaller *scenario.Case) bool { return calibrate.Shows(ctx, programs, smaller, m) })
}

func save(dir string, c namedCase) error {
	file, err := store.Save(dir, c.name, c.Case)
	if err == nil {
		fmt.Printf("%s: saved as %s\n", c.name, file)
	}
	return err
}
