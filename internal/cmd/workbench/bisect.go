package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os/exec"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/mod/semver"

	"github.com/bridgefuzz/bridgefuzz/internal/bisect"
	"github.com/bridgefuzz/bridgefuzz/internal/workbench"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

const symptomUsage = "look only for this `PROPERTY/SYMPTOM`, or property"

func bisectCommand() *cobra.Command {
	var s bisect.Search
	cmd := &cobra.Command{
		Use:   "bisect --good VERSION --bad VERSION CASE",
		Short: "Find the first release on which a case fails, or the first on which it no longer does",
		Args:  cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			for _, version := range []*string{&s.Good, &s.Bad} {
				if *version = workbench.Canonical(*version); !semver.IsValid(*version) {
					return fmt.Errorf("%q is no version such as v3.120.0; for commits, use tools/bisect-commit", *version)
				}
			}
			if s.Symptom, err = symptomFor(args[0], s.Symptom); err != nil {
				return err
			}
			if s.Listed, err = workbench.Releases(cmd.Context()); err != nil {
				return err
			}
			s.Replay = func(ctx context.Context, release string) ([]trace.Violation, error) {
				return replay(ctx, release, args[0])
			}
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
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if len(args) != 2 {
				return abort(cmd, errors.New("usage: git bisect run bisect-commit CASE [--symptom PROPERTY/SYMPTOM] [--find-fix]"))
			}
			if symptom, err = symptomFor(args[1], symptom); err != nil {
				return abort(cmd, err)
			}
			verdict := bisect.Unknown
			violations, err := replay(cmd.Context(), args[0], args[1])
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

// symptomFor reads the case before any build is spent on it. A witness names its own symptom.
func symptomFor(file string, given bisect.Symptom) (bisect.Symptom, error) {
	c, err := scenario.ReadFile(file)
	if err != nil || given != "" || c.Finding == nil {
		return given, err
	}
	return bisect.SymptomOf(trace.Violation{Property: c.Finding.Property, Symptom: c.Finding.Symptom}), nil
}

// replay returns all of a case's violations on a bridge, known or not.
func replay(ctx context.Context, spec, file string) ([]trace.Violation, error) {
	b, err := workbench.Open(ctx, spec)
	if err != nil {
		return nil, err
	}
	program, err := b.Program(ctx)
	if err != nil {
		return nil, err
	}
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, program, "replay", "--fresh", "--json", "--", file)
	cmd.Stderr = &stderr
	stdout, failure := cmd.Output()
	var report struct {
		Error      string
		Violations []struct{ Property, Symptom, Message string }
	}
	// A print that someone added to the bridge may come before the report.
	lines := bytes.Split(bytes.TrimSpace(stdout), []byte("\n"))
	if err := json.Unmarshal(lines[len(lines)-1], &report); err != nil {
		cause, _, _ := strings.Cut(stderr.String(), "\n")
		return []trace.Violation{{Property: "no-crash", Symptom: "death", Message: fmt.Sprintf("replay ended with %v: %s", failure, cause)}}, nil
	}
	if report.Error != "" {
		return nil, fmt.Errorf("on bridge %s: %s", b.Name, report.Error)
	}
	var violations []trace.Violation
	for _, v := range report.Violations {
		violations = append(violations, trace.Violation{Property: v.Property, Symptom: v.Symptom, Message: v.Message})
	}
	return violations, nil
}
