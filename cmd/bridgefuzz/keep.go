package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/spf13/cobra"

	"github.com/bridgefuzz/bridgefuzz/internal/cli"
	"github.com/bridgefuzz/bridgefuzz/internal/run/bridge"
	"github.com/bridgefuzz/bridgefuzz/internal/search/keep"
	"github.com/bridgefuzz/bridgefuzz/internal/search/store"
)

var findingID = regexp.MustCompile(`^[a-z0-9]+(-[a-z0-9]+)*$`)

func keepCommand() *cobra.Command {
	var (
		flags   cli.SubjectFlags
		finding string
	)
	cmd := &cobra.Command{
		Use:   "keep FILE DIR",
		Short: "Turn a case into a regression case, or a known finding, in a corpus folder",
		Long: `Run a case and save it in DIR as a regression case, with the right answers pinned in "expect".
It fails for as long as the bug lasts, and again if the bug comes back.

With --finding, save it as the witness of a known finding, so that searches go on past the bug.`,
		Example: `  bridgefuzz keep out/CASE.json corpus/regressions
  bridgefuzz keep --finding empty-block-hidden out/CASE.json my-corpus`,
		Args: cli.Args(cobra.ExactArgs(2)),
		RunE: func(cmd *cobra.Command, args []string) error {
			if cmd.Flags().Changed("finding") && !findingID.MatchString(finding) {
				return cli.Usage(cmd, errors.New("a finding's id is lower-case words joined by hyphens"))
			}
			return keepFile(cmd, &flags, args[0], args[1], finding)
		},
	}
	flags.AddTo(cmd)
	cmd.Flags().StringVar(&finding, "finding", "", "record the worst new violation as the known finding `ID`")
	return cmd
}

func keepFile(cmd *cobra.Command, flags *cli.SubjectFlags, file, dir, finding string) error {
	subject, err := flags.Judge(cmd, file)
	if err != nil {
		return err
	}
	c, result := subject.Case, subject.Result
	name, kept := strings.TrimSuffix(filepath.Base(file), filepath.Ext(file)), keep.WithAnswers(c, result)
	if finding != "" {
		name = finding
		if kept, err = keep.Witness(c, result, finding); err != nil {
			return fmt.Errorf("%s: %w", file, err)
		}
	}
	kept.Note = strings.TrimSpace(fmt.Sprintf("%s Kept on bridge %s.", kept.Note, bridge.Version()))
	// A corpus passes over hidden files.
	saved, err := store.Save(dir, strings.TrimLeft(name, "."), kept)
	if err != nil {
		return err
	}
	cmd.Println(saved)
	switch {
	case finding != "":
		cmd.PrintErrf("It covers %s (%s) when: %s\nNarrow that condition until it covers no other bug.\n",
			kept.Finding.Property, kept.Finding.Symptom, kept.Finding.When)
	case len(result.Violations) > 0:
		cmd.PrintErrln("The bug is still there. Once it is fixed, keep this file again to pin the detailed diff too.")
	}
	return nil
}
