// Command shrink prints the smallest case that fails in the same way as a given one.
package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/bridgefuzz/bridgefuzz/internal/cli"
	"github.com/bridgefuzz/bridgefuzz/internal/judge/harm"
	"github.com/bridgefuzz/bridgefuzz/internal/output/report"
	"github.com/bridgefuzz/bridgefuzz/internal/run/bridge"
	"github.com/bridgefuzz/bridgefuzz/internal/search/shrink"
	"github.com/bridgefuzz/bridgefuzz/internal/search/store"
	"github.com/bridgefuzz/bridgefuzz/props"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

func main() {
	var flags cli.CorpusFlags
	root := &cobra.Command{
		Use:   "shrink FILE",
		Short: "Print the smallest case that fails in the same way",
		Long: `Print the smallest case that fails in the same way as FILE, whether or not the failure is known.
Of several violations it keeps the most harmful new one, or else the most harmful known one.
Ctrl-C prints the smallest case so far.

The exit status is 0 when the case passes or is known, 1 when it fails, and 2 for an invalid
case or bad usage.`,
		Example: `  shrink big.json > small.json
  source <(shrink completion bash)`,
		Args: cli.Args(cobra.ExactArgs(1)),
		RunE: func(cmd *cobra.Command, args []string) error { return run(cmd, &flags, args[0]) },
	}
	flags.AddTo(root)
	cli.Main(root)
}

func run(cmd *cobra.Command, flags *cli.CorpusFlags, file string) error {
	known, err := flags.Load()
	if err != nil {
		return err
	}
	c, err := scenario.ReadFile(file)
	if err != nil {
		return err
	}
	result, err := props.Check(cmd.Context(), c, known)
	if err != nil {
		return fmt.Errorf("%s: %w", file, err)
	}
	violations, status := result.Violations, cli.Passed
	switch result.Verdict() {
	case props.Pass:
		cmd.PrintErrf("%s passes on bridge %s, so there is nothing to shrink.\n", file, bridge.Version())
		return nil
	case props.Fail:
		violations, status = result.New(), cli.Failed
	}
	smallest, v := shrink.Violation(cmd.Context(), c, harm.Worst(violations), known)
	origin := ""
	if cmd.Context().Err() != nil {
		origin = "Not fully shrunk."
		cmd.PrintErrln("Interrupted: this is the smallest case so far.")
	}
	_, smallest = store.Failure(smallest, v, bridge.Version(), origin)
	smallest.Source = c.Source
	cmd.PrintErrln(report.Sentence(v))
	if _, err := cmd.OutOrStdout().Write(smallest.Encode()); err != nil {
		return err
	}
	return status.Err()
}
