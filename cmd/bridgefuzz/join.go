package main

import (
	"errors"
	"os"

	"github.com/spf13/cobra"

	"github.com/bridgefuzz/bridgefuzz/internal/cli"
	"github.com/bridgefuzz/bridgefuzz/internal/report"
	"github.com/bridgefuzz/bridgefuzz/internal/run/bridge"
	"github.com/bridgefuzz/bridgefuzz/internal/search/join"
	"github.com/bridgefuzz/bridgefuzz/internal/search/journal"
)

type joiner struct {
	corpus         cli.CorpusFlags
	limit          cli.CaseLimit
	out            string
	json, markdown bool
}

func joinCommand() *cobra.Command {
	var j joiner
	cmd := &cobra.Command{
		Use:   "join SHARD...",
		Short: "Gather what several searches saved, and drop the duplicates",
		Long: `Copy the failures and the records of several searches into one directory, and sum them up.
Each SHARD is the --out of a fuzz or of an earlier join, or a directory of those. 'fuzz --resume'
goes on from the result.`,
		Example: "  bridgefuzz join --out all shard-1 shard-2\n  bridgefuzz fuzz --resume --out all",
		Args:    cli.Args(cobra.MinimumNArgs(1)),
		RunE:    j.run,
	}
	j.corpus.AddTo(cmd)
	j.limit.AddTo(cmd)
	cmd.Flags().StringVar(&j.out, "out", "out", "gather them in `DIR`, beside what it has")
	cmd.Flags().BoolVar(&j.json, "json", false, "print the summary as a line of JSON")
	cmd.Flags().BoolVar(&j.markdown, "markdown", false, "print the summary as Markdown")
	cmd.MarkFlagsMutuallyExclusive("json", "markdown")
	return cmd
}

func (j *joiner) run(cmd *cobra.Command, shards []string) error {
	if j.out == "" {
		return cli.Usage(cmd, errors.New("--out must name a directory"))
	}
	if _, err := j.corpus.Open(cmd); err != nil {
		return err
	}
	program, err := os.Executable()
	if err != nil {
		return err
	}
	w := newWorker(program, &j.corpus, j.limit)
	defer w.Stop()
	result, err := join.Into(cmd.Context(), w, j.out, shards)
	if err != nil {
		return err
	}
	summary := report.Joined{Result: result, Bridge: bridge.Version(), Command: func(file string) string {
		return j.corpus.Command(file, "replay")
	}}
	write := summary.WriteText
	if j.json {
		write = summary.WriteJSON
	} else if j.markdown {
		write = summary.WriteMarkdown
	}
	tooFew := journal.Total(result.Runs).TooFewJudged()
	switch err := write(cmd.OutOrStdout()); {
	case err != nil:
		return err
	case len(result.Missing) > 0:
		return cli.Invalid
	case len(result.Runs) > 0 && tooFew != nil:
		return tooFew
	case len(result.New) > 0:
		return cli.Failed
	default:
		return nil
	}
}
