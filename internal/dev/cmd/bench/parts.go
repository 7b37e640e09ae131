package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"strings"
	"syscall"
	"text/tabwriter"
	"time"

	"github.com/bridgefuzz/bridgefuzz/internal/dev/bench"
	"github.com/bridgefuzz/bridgefuzz/internal/judge"
	"github.com/bridgefuzz/bridgefuzz/internal/run/play"
	"github.com/bridgefuzz/bridgefuzz/internal/run/realcli"
	"github.com/bridgefuzz/bridgefuzz/internal/search/campaign"
	"github.com/bridgefuzz/bridgefuzz/internal/search/worker"
	"github.com/bridgefuzz/bridgefuzz/internal/support/child"
	"github.com/bridgefuzz/bridgefuzz/props"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// inProcess returns a worker's check, once the witnesses that it would run only once have run.
func (b *benchmark) inProcess() bench.Check {
	props.Fixed(b.known)
	return func(ctx context.Context, c *scenario.Case) (int, error) {
		return len(worker.CheckHere(ctx, c, b.known).Actions), nil
	}
}

func (b *benchmark) speed(ctx context.Context) error {
	var pace bench.Pace
	check := b.inProcess()
	share, profile, err := bench.ProfileTime(func() (err error) {
		pace, err = bench.Measure(ctx, b.cases, b.makeCase(), check)
		return err
	})
	if err == nil && b.profile != "" {
		err = os.WriteFile(b.profile, profile, 0o666)
	}
	if err != nil {
		return err
	}
	return printTable("One core, in process", fmt.Sprintf("%s\nbridgefuzz's own code\t%.1f%% of the CPU time\npeak memory\t%d MB\n",
		rates(fmt.Sprint(b.cases, " cases"), pace), 100*share.OwnPart(), peakMemory()/1e6))
}

func peakMemory() int64 {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // it fails only for bad arguments
	if runtime.GOOS == "darwin" {
		return usage.Maxrss
	}
	return usage.Maxrss << 10
}

func (b *benchmark) programs(ctx context.Context) error {
	programs, err := realcli.Find()
	if err != nil {
		return err
	}
	model, err := bench.Measure(ctx, b.realCases, b.makeCase(), b.inProcess())
	if err != nil {
		return err
	}
	// The real programs run as their users run them.
	for _, setting := range child.Environment {
		name, _, _ := strings.Cut(setting, "=")
		if err := os.Unsetenv(name); err != nil {
			return err
		}
	}
	actual, err := bench.Measure(ctx, b.realCases, b.makeCase(), func(ctx context.Context, c *scenario.Case) (int, error) {
		steps, err := programs.Play(ctx, c)
		if errors.Is(err, play.ErrAborted) {
			return 0, err
		}
		props.Judge(c, steps, b.known)
		return len(judge.Compared(steps)), nil
	})
	if err != nil {
		return err
	}
	return printTable(fmt.Sprintf("The first %d cases, with the same checks", b.realCases), fmt.Sprintf("%s\n%s\nratio\t%.0f times the comparisons\n",
		rates("in process", model), rates("tofu and pulumi", actual), model.ComparisonsPerSecond()/actual.ComparisonsPerSecond()))
}

func (b *benchmark) workers(ctx context.Context) error {
	program, err := os.Executable()
	if err := errors.Join(err, os.Setenv(partVariable, workerPart)); err != nil {
		return err
	}
	var paces [2]bench.Pace
	for i := range paces {
		search := campaign.Campaign{
			Case: b.makeCase(), Cases: b.cases, Workers: i + 1,
			NewChecker: func() campaign.Checker { return &worker.Worker{Command: []string{program}} },
			Save:       func(campaign.Failure) (string, error) { return "", nil },
		}
		start := time.Now()
		summary, err := search.Run(ctx)
		if err := errors.Join(err, ctx.Err()); err != nil {
			return err
		}
		paces[i] = bench.Pace{Cases: summary.Cases, Comparisons: summary.Comparisons(), Time: time.Since(start)}
	}
	return printTable("A whole search, by the clock", fmt.Sprintf("%s\n%s\nratio\t%.2f\n",
		rates("one worker", paces[0]), rates("two workers", paces[1]), paces[1].CasesPerSecond()/paces[0].CasesPerSecond()))
}

func (b *benchmark) growth(ctx context.Context) error {
	const each = 3 * time.Second
	check, usual := b.inProcess(), bench.Usual
	var table strings.Builder
	table.WriteString("case\town time\ttested code's time\town allocation\ttested code's allocation\n")
	for _, sdk := range []scenario.SDK{scenario.SDKv2, scenario.Framework} {
		base, err := bench.CostOf(ctx, usual.Case(sdk), check, each)
		if err != nil {
			return err
		}
		fmt.Fprintf(&table, "%s, %d fields, %d elements, %d steps\t%.1f ms\t%.1f ms\t%.1f MB\t%.1f MB\n", sdk, usual.Fields, usual.Elements, usual.Steps,
			float64(base.Time.Own)/1e6, float64(base.Time.Tested)/1e6, float64(base.Memory.Own)/1e6, float64(base.Memory.Tested)/1e6)
		for i, what := range []string{"fields", "elements", "steps"} {
			size := usual
			*[]*int{&size.Fields, &size.Elements, &size.Steps}[i] *= 10
			cost, err := bench.CostOf(ctx, size.Case(sdk), check, each)
			if err != nil {
				return err
			}
			fmt.Fprintf(&table, "  ten times the %s\t%s\t%s\n", what, factors(cost.Time, base.Time), factors(cost.Memory, base.Memory))
		}
	}
	return printTable("Growth", table.String())
}

func factors(grown, base bench.Share) string {
	return fmt.Sprintf("×%.1f\t×%.1f", float64(grown.Own)/float64(base.Own), float64(grown.Tested)/float64(base.Tested))
}

func rates(label string, p bench.Pace) string {
	return fmt.Sprintf("%s\t%.3g cases and %.3g comparisons a second", label, p.CasesPerSecond(), p.ComparisonsPerSecond())
}

func printTable(heading, rows string) error {
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 3, ' ', 0)
	_, err := fmt.Fprintf(table, "\n%s\n%s", heading, rows)
	return errors.Join(err, table.Flush())
}
