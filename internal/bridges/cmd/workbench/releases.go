package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"

	"github.com/spf13/cobra"

	"github.com/bridgefuzz/bridgefuzz/corpus"
	"github.com/bridgefuzz/bridgefuzz/internal/bridges/workbench"
	"github.com/bridgefuzz/bridgefuzz/internal/report/catalogue"
)

func releasesCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "releases [VERSION...]",
		Short: "Replay the witnesses on each release, and note which have each finding",
		Args:  cobra.ArbitraryArgs,
		RunE: func(cmd *cobra.Command, versions []string) error {
			known, err := corpus.Load()
			if err != nil {
				return err
			}
			if len(versions) == 0 {
				versions = catalogue.Tested()
			}
			if len(versions) == 0 {
				return errors.New("no release has been tried yet; name them in RELEASES")
			}
			findings, _ := catalogue.Of(known)
			table := catalogue.Presence{}
			for _, version := range versions {
				cmd.PrintErrf("Replaying the witnesses on bridge %s.\n", version)
				b, err := workbench.Open(cmd.Context(), version)
				if err != nil {
					return err
				}
				if table[b.Name], err = shownBy(cmd.Context(), b, findings); err != nil {
					return err
				}
			}
			return os.WriteFile(catalogue.PresenceFile, table.Encode(), 0o666)
		},
	}
}

// shownBy reports for each finding whether a witness shows it. It leaves out those whose witnesses cannot run.
func shownBy(ctx context.Context, b *workbench.Bridge, findings []catalogue.Entry) (map[string]bool, error) {
	program, err := build(b, ctx)
	if err != nil {
		return nil, err
	}
	var ids []string
	replay := exec.CommandContext(ctx, program, "replay", "--json")
	for _, f := range findings {
		for _, witness := range f.Witnesses {
			ids, replay.Args = append(ids, f.ID), append(replay.Args, "corpus/"+witness.Name)
		}
	}
	replay.Stderr = os.Stderr
	output, failure := replay.Output() // an older bridge has bugs of its own, so the status says little
	reports, shown := json.NewDecoder(bytes.NewReader(output)), map[string]bool{}
	for _, id := range ids {
		type violation struct{ Findings []string }
		var report struct {
			Error      string
			Violations []violation
		}
		if err := reports.Decode(&report); err != nil {
			return nil, fmt.Errorf("bridge %s gave no report on %s (%w): %w", b.Name, id, failure, err)
		}
		if report.Error == "" {
			shown[id] = shown[id] || slices.ContainsFunc(report.Violations, func(v violation) bool { return slices.Contains(v.Findings, id) })
		}
	}
	return shown, nil
}
