package main

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/bridgefuzz/bridgefuzz/corpus"
	"github.com/bridgefuzz/bridgefuzz/internal/bridges/compare"
	"github.com/bridgefuzz/bridgefuzz/internal/check"
	"github.com/bridgefuzz/bridgefuzz/internal/run/play"
	"github.com/bridgefuzz/bridgefuzz/internal/selfcheck/mutants"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

const runnerName = "mutant-runner"

// runnerCommand checks cases for the command mutants, which builds this program with an instrumented bridge.
func runnerCommand() *cobra.Command {
	return &cobra.Command{Use: runnerName, Hidden: true, RunE: serveMutant}
}

func serveMutant(*cobra.Command, []string) error {
	if _, err := mutants.Evaluated(); err != nil {
		return err
	}
	known, err := corpus.Load()
	if err != nil {
		return err
	}
	debug.SetMaxStack(64 << 20) // endless recursion then dies at once, and not after a gigabyte
	return mutants.Serve(func(c *scenario.Case) mutants.Answer { return answerTo(c, known) }, screen)
}

// answerTo checks a case as a search does.
func answerTo(c *scenario.Case, known *corpus.Corpus) (answer mutants.Answer) {
	start := cpuTime()
	ctx, cancel := play.Within(context.Background(), play.CaseLimit)
	defer cancel()
	result, err := check.Checker{Known: known, Search: true, Tools: play.Tools{Extras: play.Sampled}}.Check(ctx, c)
	if answer.TooSlow = errors.Is(err, play.ErrTooSlow); err == nil {
		for _, v := range result.Violations {
			answer.Violations = append(answer.Violations, mutants.ViolationOf(v))
		}
		answer.Digest = digest(result.Steps)
	}
	answer.Evaluated, _ = mutants.Evaluated() // it worked at the start
	answer.CPU = cpuTime() - start
	return answer
}

// screen plays only Pulumi's side, which is all that the bridge has a part in.
func screen(c *scenario.Case) (answer mutants.Answer) {
	request := compare.Request{Case: c.Encode(), ExtraPlans: true, Limit: play.CaseLimit}
	run, _ := new(compare.Local).Play(context.Background(), request) // a case that cannot be played reaches nothing
	answer.TooSlow = run.Trouble == compare.Unfinished ||
		slices.ContainsFunc(run.Steps, func(s trace.Step) bool { return s.Pulumi.Failure == trace.Hung })
	answer.Evaluated, _ = mutants.Evaluated()
	return answer
}

func cpuTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // it fails only for bad arguments
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

func digest(steps []trace.Step) string {
	hash := sha256.New()
	for _, step := range steps {
		p := step.Pulumi
		_, _ = fmt.Fprintln(hash, p.Action, p.DetailedDiff(), p.NewInputs.String(), p.Inputs.String(), p.Outputs.String(), p.Cloud.Fingerprint())
	}
	return string(hash.Sum(nil))
}
