package main

import (
	"errors"
	"os"

	"github.com/spf13/cobra"

	"github.com/bridgefuzz/bridgefuzz/internal/cli"
	"github.com/bridgefuzz/bridgefuzz/internal/report/page"
)

type pageMaker struct {
	corpus cli.CorpusFlags
	limit  cli.CaseLimit
	out    string
}

func reportCommand() *cobra.Command {
	var r pageMaker
	cmd := &cobra.Command{
		Use:   "report [DIR|FILE...]",
		Short: "Write one HTML page of the findings of a search, or of the corpus",
		Long: `Write one self-contained HTML page: the findings as a ranked work list, a plot of them over the
run, and a map of what was tried. Each has Terraform's plan beside Pulumi's preview, and its patch.

A DIR is the --out of a fuzz or a join, or any folder of cases. With no argument the page is about
the corpus. The exit status is 0 whatever was found, and 2 if an input could not be used.`,
		Example: `  bridgefuzz report
  bridgefuzz report out
  bridgefuzz report --out site/hunt.html shard-1 shard-2`,
		RunE: r.run,
	}
	r.corpus.AddTo(cmd)
	r.limit.AddTo(cmd)
	cmd.Flags().StringVar(&r.out, "out", page.DefaultName, "write the page to `FILE`, into a directory, or with - to standard output")
	return cmd
}

func (r *pageMaker) run(cmd *cobra.Command, paths []string) error {
	if r.out == "" {
		return cli.Usage(cmd, errors.New("--out must name a file"))
	}
	known, err := r.corpus.Open(cmd)
	if err != nil {
		return err
	}
	if known == nil && len(paths) == 0 {
		return cli.Usage(cmd, errors.New("--fresh leaves no corpus to report on, so name a directory or a file"))
	}
	if r.out != standardOutput {
		if r.out, err = page.Destination(r.out); err != nil {
			return err
		}
	}
	program, err := os.Executable()
	if err != nil {
		return err
	}
	w := newWorker(program, &r.corpus, r.limit)
	defer w.Stop()
	built, err := page.Build(cmd.Context(), page.Request{
		Paths: paths, Known: known, Worker: w,
		Command: func(file string) string { return r.corpus.Command(file, "replay") },
	})
	if err != nil {
		return err
	}
	for _, problem := range built.Problems {
		cmd.PrintErrf("%s: %v\n", cmd.Root().Name(), problem)
	}
	if err := r.write(cmd, built); err != nil || len(built.Problems) == 0 {
		return err
	}
	return cli.Invalid
}

func (r *pageMaker) write(cmd *cobra.Command, built *page.Page) error {
	html, err := built.HTML()
	if err != nil {
		return err
	}
	if r.out == standardOutput {
		_, err := cmd.OutOrStdout().Write(html)
		return err
	}
	if err := page.Save(r.out, html); err != nil {
		return err
	}
	cmd.Println(r.out)
	return nil
}
