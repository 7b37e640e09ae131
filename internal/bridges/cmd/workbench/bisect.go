package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/mod/semver"

	"github.com/bridgefuzz/bridgefuzz/internal/bridges/bisect"
	"github.com/bridgefuzz/bridgefuzz/internal/bridges/workbench"
)

const symptomUsage = "look only for this `PROPERTY/SYMPTOM`, or property"

func bisectCommand() *cobra.Command {
	var s bisect.Search
	cmd := &cobra.Command{
		Use:   "bisect --good VERSION --bad VERSION CASE",
		Short: "Find the first release on which a case fails, or the first on which it no longer does",
		Args:  cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			for _, version := range []*string{&s.Good, &s.Bad} {
				if *version = workbench.Canonical(*version); !semver.IsValid(*version) {
					return fmt.Errorf("%q is no version such as v3.120.0; for commits, use tools/bisect-commit", *version)
				}
			}
			c, err := readCase(args[0], &s.Symptom)
			if err != nil {
				return err
			}
			if s.Listed, err = workbench.Releases(cmd.Context()); err != nil {
				return err
			}
			s.Replay = c.replay
			s.Progress = func(release, outcome string) {
				cmd.PrintErrf("%s: %s\n", release, strings.Join(strings.Fields(outcome), " "))
			}
			cmd.PrintErrln("Each release that is new to this machine takes a build of a minute or two.")
			result, err := s.Run(cmd.Context())
			if err == nil {
				cmd.Println(result)
			}
			return err
		},
	}
	cmd.Flags().StringVar(&s.Good, "good", "", "a `VERSION` that passes the case")
	cmd.Flags().StringVar(&s.Bad, "bad", "", "a `VERSION` that fails it")
	cmd.Flags().StringVar((*string)(&s.Symptom), "symptom", "", symptomUsage)
	return cmd
}

// The exit statuses that `git bisect run` reads.
const (
	gitNew   status = 1
	gitSkip  status = 125
	gitAbort status = 128
)

func bisectCommitCommand() *cobra.Command {
	var (
		symptom bisect.Symptom
		findFix bool
	)
	abort := func(cmd *cobra.Command, err error) error {
		cmd.PrintErrln("bridgefuzz:", err)
		return gitAbort
	}
	cmd := &cobra.Command{
		Use:   "bisect-commit CHECKOUT CASE",
		Short: "Judge the checked-out commit of the bridge, for git bisect run",
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) != 2 {
				return abort(cmd, errors.New("usage: git bisect run bisect-commit CASE [--symptom PROPERTY/SYMPTOM] [--find-fix]"))
			}
			c, err := readCase(args[1], &symptom)
			if err != nil {
				return abort(cmd, err)
			}
			verdict := bisect.Unknown
			violations, err := c.replay(cmd.Context(), args[0])
			if err == nil {
				verdict, err = symptom.Judge(violations)
			}
			switch {
			case cmd.Context().Err() != nil:
				return gitAbort
			case err != nil:
				cmd.PrintErrln("skipped:", err)
				return gitSkip
			}
			cmd.PrintErrln(verdict)
			if (verdict == bisect.Bad) != findFix {
				return gitNew
			}
			return nil
		},
	}
	cmd.SetFlagErrorFunc(abort)
	cmd.Flags().StringVar((*string)(&symptom), "symptom", "", symptomUsage)
	cmd.Flags().BoolVar(&findFix, "find-fix", false, "call a commit new if the case passes, to find a fix")
	return cmd
}
