// Runner checks cases for the mutation benchmark, which builds it with an instrumented bridge.
package main

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"runtime/debug"

	"github.com/bridgefuzz/bridgefuzz/corpus"
	"github.com/bridgefuzz/bridgefuzz/internal/dev/bench"
	"github.com/bridgefuzz/bridgefuzz/internal/dev/guide"
	"github.com/bridgefuzz/bridgefuzz/internal/dev/mutants"
	"github.com/bridgefuzz/bridgefuzz/props"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "runner:", err)
		os.Exit(2)
	}
}

func run() error {
	if _, err := mutants.Evaluated(); err != nil {
		return err
	}
	known, err := corpus.Load()
	if err != nil {
		return err
	}
	debug.SetMaxStack(64 << 20) // endless recursion then dies at once, and not after a gigabyte
	return mutants.Serve(func(c *scenario.Case) mutants.Answer { return check(c, known) })
}

func check(c *scenario.Case, known *corpus.Corpus) (answer mutants.Answer) {
	start := bench.CPUTime()
	if result, err := props.Check(context.Background(), c, nil); err == nil {
		if len(result.Violations) > 0 { // the mended bridge's own violations say nothing of a mutant
			result = props.Judge(c, result.Steps, known)
		}
		for _, v := range result.Violations {
			answer.Violations = append(answer.Violations, mutants.ViolationOf(v))
		}
		answer.Digest, answer.Behaviours = digest(result.Steps), guide.Behaviours(c, result.Steps, result.Violations)
	}
	answer.Evaluated, _ = mutants.Evaluated() // it worked at the start
	answer.CPU = bench.CPUTime() - start
	return answer
}

func digest(steps []trace.Step) string {
	hash := sha256.New()
	for _, step := range steps {
		p := step.Pulumi
		_, _ = fmt.Fprintln(hash, p.Action, p.DetailedDiff(), p.NewInputs.String(), p.Inputs.String(), p.Outputs.String(), p.Cloud.Fingerprint())
	}
	return string(hash.Sum(nil))
}
