package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"github.com/bridgefuzz/bridgefuzz/corpus"
	"github.com/bridgefuzz/bridgefuzz/gen"
	"github.com/bridgefuzz/bridgefuzz/internal/cli"
	"github.com/bridgefuzz/bridgefuzz/internal/run/binary"
	"github.com/bridgefuzz/bridgefuzz/internal/run/bridge"
	"github.com/bridgefuzz/bridgefuzz/internal/run/play"
	"github.com/bridgefuzz/bridgefuzz/internal/run/realcli"
	"github.com/bridgefuzz/bridgefuzz/internal/search/reduce"
	"github.com/bridgefuzz/bridgefuzz/internal/search/store"
	"github.com/bridgefuzz/bridgefuzz/internal/selfcheck/calibrate"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// A calibration holds the command's flags, and sums up the cases compared so far.
type calibration struct {
	count, workers int
	seed           uint64
	sdk, out       string
	shrinkTime     time.Duration
	record         bool
	providers      []string
	inTurn         []string
	programs       *realcli.Programs

	mu                                     sync.Mutex
	cases, steps, mismatched, unrepeatable int
	coverage                               calibrate.Coverage
	// unjudged names the cases that a real program took too long over, or could not run.
	unjudged error
}

func calibrateCommand() *cobra.Command {
	k := &calibration{coverage: calibrate.Coverage{}}
	cmd := &cobra.Command{
		Use:   "calibrate [FILE|DIR...]",
		Short: "Compare the models with the real tofu and pulumi, on the given cases or else on generated ones",
		RunE:  k.run,
	}
	cmd.Flags().IntVar(&k.count, "cases", 20, "generate `N` cases")
	cmd.Flags().Uint64Var(&k.seed, "seed", 1, "the seed to generate them from")
	cmd.Flags().StringVar(&k.sdk, "sdk", "", "generate cases of only this `SDK`: sdkv2 or framework")
	cmd.Flags().StringSliceVar(&k.inTurn, "in-turn", nil, "choose only these `FEATURES` in turn, with commas between them")
	cmd.Flags().StringArrayVar(&k.providers, "provider", nil, "a real provider's `BINARY` that the files need (repeatable)")
	cmd.Flags().IntVar(&k.workers, "workers", runtime.NumCPU(), "how many cases to play at once")
	cmd.Flags().StringVar(&k.out, "out", "out/calibration", "save mismatches in `DIR`")
	cmd.Flags().DurationVar(&k.shrinkTime, "shrink", 3*time.Minute, "how long to spend shrinking each mismatch")
	cmd.Flags().BoolVar(&k.record, "record", false, "generate nothing, and bring the recorded answers up to date")
	return cmd
}

func (k *calibration) run(cmd *cobra.Command, paths []string) (err error) {
	if k.count < 1 || k.workers < 1 {
		return errors.New("--cases and --workers must be at least 1")
	} else if k.record && len(paths) > 0 {
		return errors.New("--record takes no files")
	}
	if err := cli.Give(cmd, k.providers, binary.Options{}); err != nil {
		return err
	}
	if k.programs, err = realcli.Find(); err != nil {
		return err
	}
	versions, err := k.programs.Versions(cmd.Context())
	if err != nil {
		return err
	}
	fmt.Printf("%s, bridge %s\n", versions, bridge.Version())
	if k.record {
		err = k.recordAll(cmd.Context())
	} else {
		err = k.compareAll(cmd.Context(), paths)
	}
	if err == nil && k.mismatched > 0 {
		cmd.PrintErrln("A model differs from its real program.")
		return cli.Failed
	}
	return errors.Join(err, k.unjudged)
}

// chosen returns the cases under the paths. With no path it generates some.
func (k *calibration) chosen(paths []string) (cases []corpus.Entry, err error) {
	for _, file := range cli.ListCases(paths) {
		c, err := file.Read()
		if err != nil {
			return nil, err
		}
		cases = append(cases, corpus.Entry{Name: strings.TrimSuffix(filepath.Base(file.Name), ".json"), Case: c})
	}
	sdks, err := cli.SDKs(k.sdk)
	if err != nil || len(paths) > 0 {
		return cases, err
	}
	for _, name := range k.inTurn {
		if err := (gen.Search{SDKs: sdks, Features: []string{name}}).Validate(); err != nil {
			return nil, fmt.Errorf("--in-turn: %w", err)
		}
	}
	features := k.inTurn
	if len(features) == 0 {
		features = gen.Features()
	}
	for i := range k.count {
		cases = append(cases, calibrate.Generated(sdks, features, k.seed, i))
	}
	return cases, nil
}

func (k *calibration) compareAll(ctx context.Context, paths []string) error {
	cases, err := k.chosen(paths)
	if err != nil {
		return err
	}
	start := time.Now()
	err = inParallel(ctx, k.workers, cases, func(ctx context.Context, e corpus.Entry) error {
		result, err := k.compare(ctx, e.Name, e.Case)
		switch {
		case errors.Is(err, realcli.ErrNoProgram), err != nil && !play.IsUnjudged(err):
			k.skip(err, len(paths) > 0)
			return nil
		case ctx.Err() != nil || err == nil && len(result.Mismatches) == 0:
			return err
		case err == nil:
			e.Case = k.shrink(ctx, e.Case, result.Mismatches[0])
		case errors.Is(err, play.ErrTooSlow):
			err = nil
		}
		file, saveErr := store.Save(k.out, e.Name, e.Case)
		if saveErr == nil {
			fmt.Printf("%s: saved as %s\n", e.Name, file)
		}
		return errors.Join(err, saveErr)
	})
	fmt.Printf("Cases that cover each feature:\n%s\n", k.coverage)
	fmt.Printf("%d cases, %d steps, %d cases with a mismatch, %d that match only on a later run, in %s\n",
		k.cases, k.steps, k.mismatched, k.unrepeatable, time.Since(start).Round(time.Second))
	return err
}

// compare plays a case both ways, counts it, and prints its mismatches.
func (k *calibration) compare(ctx context.Context, name string, c *scenario.Case) (calibrate.Comparison, error) {
	const progressEvery = 25
	result, err := calibrate.Compare(ctx, k.programs, c)
	k.mu.Lock()
	defer k.mu.Unlock()
	if err != nil {
		if err = fmt.Errorf("%s: %w", name, err); errors.Is(err, play.ErrTooSlow) {
			k.unjudged = errors.Join(k.unjudged, err)
		}
		return result, err
	}
	k.cases, k.steps, k.mismatched = k.cases+1, k.steps+len(c.Steps), k.mismatched+min(len(result.Mismatches), 1)
	k.coverage.Add(c, result.Real)
	for _, m := range result.Mismatches {
		fmt.Printf("%s: %s\n", name, m)
		if failure := result.Real[m.Step].Terraform.Error + result.Real[m.Step].Pulumi.Error; failure != "" && m.Field == "action" {
			fmt.Printf("  error: %s\n", failure)
		}
	}
	if result.Unrepeatable {
		k.unrepeatable++
		fmt.Printf("%s: the answers vary from run to run, and a later run of the model matches\n", name)
	}
	if k.cases%progressEvery == 0 {
		fmt.Fprintf(os.Stderr, "%d cases so far, %d with a mismatch\n", k.cases, k.mismatched)
	}
	return result, nil
}

// skip names a case that is invalid, or that the real programs cannot run. One that was asked for by name fails the command.
func (k *calibration) skip(why error, asked bool) {
	k.mu.Lock()
	defer k.mu.Unlock()
	if fmt.Println("skipped", why); asked {
		k.unjudged = errors.Join(k.unjudged, why)
	}
}

// shrink has a time limit because each try costs seconds.
func (k *calibration) shrink(ctx context.Context, c *scenario.Case, m calibrate.Mismatch) *scenario.Case {
	ctx, cancel := context.WithTimeout(ctx, k.shrinkTime)
	defer cancel()
	c = c.Clone()
	c.Steps = c.Steps[:m.Step+1]
	return reduce.Case(ctx, c, func(smaller *scenario.Case) bool { return calibrate.Shows(ctx, k.programs, smaller, m) })
}

// recordAll asks the real programs again for every case whose recording the models fail: the case, the
// provider or the bridge may have changed since.
func (k *calibration) recordAll(ctx context.Context) error {
	recordings, orphans, err := calibrate.Recordings("internal/selfcheck/calibrate/testdata")
	if err != nil {
		return err
	}
	for _, name := range orphans {
		fmt.Fprintln(os.Stderr, "deleting", name)
		if err := os.Remove(name); err != nil {
			return err
		}
	}
	return inParallel(ctx, k.workers, recordings, func(ctx context.Context, r calibrate.Recording) error {
		if found, err := r.Check(ctx); err == nil && len(found) == 0 {
			return nil
		}
		result, err := k.compare(ctx, r.Name, r.Case)
		if errors.Is(err, realcli.ErrNoProgram) {
			k.skip(err, false)
			return nil
		} else if err != nil {
			return err
		}
		fmt.Fprintln(os.Stderr, "recording", r.Name)
		return r.Write(result.Real)
	})
}
