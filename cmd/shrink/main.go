// Command shrink prints the smallest case that fails in the same way as a given one.
package main

import (
	"context"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/bridgefuzz/bridgefuzz/internal/check"
	"github.com/bridgefuzz/bridgefuzz/internal/cli"
	"github.com/bridgefuzz/bridgefuzz/internal/report"
	"github.com/bridgefuzz/bridgefuzz/internal/run/bridge"
	"github.com/bridgefuzz/bridgefuzz/internal/search/reduce"
	"github.com/bridgefuzz/bridgefuzz/internal/search/shrink"
	"github.com/bridgefuzz/bridgefuzz/internal/search/store"
	"github.com/bridgefuzz/bridgefuzz/props"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

func main() {
	var flags cli.SubjectFlags
	root := &cobra.Command{
		Use:   "shrink FILE",
		Short: "Print the smallest case that fails in the same way",
		Long: `Print the smallest case that fails in the same way as FILE, whether or not the failure is known.
Of several violations it keeps the one that the case was saved for, or else the most harmful new
one, or else the most harmful. A case that passes is shrunk if "Terraform does the same" is
said of it. Each secret gets a stand-in. Ctrl-C prints the smallest case so far.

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

func run(cmd *cobra.Command, flags *cli.SubjectFlags, file string) error {
	s, err := flags.Judge(cmd, file)
	if err != nil {
		return err
	}
	// A known difference in what the provider is given is not what such a case is about.
	unseen := !slices.ContainsFunc(s.Result.Violations, func(v trace.Violation) bool { return !props.SameRequest.Is(v) || v.Finding == "" })
	surprises := slices.ContainsFunc(s.Result.Notes, func(n trace.Note) bool { return n.Kind != "" })
	if unseen && surprises && !props.SameRequest.Is(props.SavedFor(s.Case)) {
		return shrinkSurprise(cmd, s)
	} else if s.Result.Verdict() == props.Pass {
		cmd.PrintErrf("%s passes on bridge %s, so there is nothing to shrink.\n", file, bridge.Version())
		return nil
	}
	smallest, v := shrink.Violation(cmd.Context(), s.Case, store.MainViolation(s.Case, s.Result.Violations), s.Known)
	origin := ""
	if cmd.Context().Err() != nil {
		origin = "Not fully shrunk."
		cmd.PrintErrln("Interrupted: this is the smallest case so far.")
	}
	if note := store.ResourceNote(s.Case); strings.Contains(s.Case.Note, note) {
		origin += note
	}
	_, smallest = store.Failure(smallest, v, bridge.Version(), strings.TrimSpace(origin))
	smallest.Source = s.Case.Source
	cmd.PrintErrln(report.Sentence(v))
	if _, err := cmd.OutOrStdout().Write(smallest.Encode()); err != nil || s.Result.Verdict() != props.Fail {
		return err
	}
	return cli.Failed
}

func shrinkSurprise(cmd *cobra.Command, s cli.Subject) error {
	smallest := shrink.Shrinker{Reduce: reduce.Case}.Agreement(cmd.Context(), s.Case).Clone()
	result, err := check.Checker{}.Check(context.WithoutCancel(cmd.Context()), smallest)
	if err != nil {
		return err
	}
	if len(result.Notes) > 0 {
		smallest.Title, smallest.Note, smallest.Finding = result.Notes[0].Message, "", nil
		cmd.PrintErrln(smallest.Title)
	}
	_, err = cmd.OutOrStdout().Write(smallest.Encode())
	return err
}
