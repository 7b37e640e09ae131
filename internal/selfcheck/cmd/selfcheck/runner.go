package main

import (
	"context"
	"crypto/sha256"
	"fmt"
	"runtime/debug"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/bridgefuzz/bridgefuzz/corpus"
	"github.com/bridgefuzz/bridgefuzz/internal/check"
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
	return mutants.Serve(func(c *scenario.Case) mutants.Answer { return answerTo(c, known) })
}

func answerTo(c *scenario.Case, known *corpus.Corpus) (answer mutants.Answer) {
	start := cpuTime()
	if result, err := (check.Checker{Known: known}).Check(context.Background(), c); err == nil {
		for _, v := range result.Violations {
			answer.Violations = append(answer.Violations, mutants.ViolationOf(v))
		}
		answer.Digest = digest(result.Steps)
	}
	answer.Evaluated, _ = mutants.Evaluated() // it worked at the start
	answer.CPU = cpuTime() - start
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
