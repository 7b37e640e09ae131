package main

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/bridgefuzz/bridgefuzz/internal/report/catalogue"
	"github.com/bridgefuzz/bridgefuzz/internal/search/journal"
)

func reachCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "reach DIR",
		Short: "Note in the catalogue which real resources met each finding, from the searches of binaries under a directory",
		Args:  cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			runs, err := journal.ReadAll(args[0])
			if err != nil {
				return err
			}
			var all []catalogue.Reach
			for _, run := range journal.Furthest(runs) {
				if len(run.Reached) > 0 {
					all = append(all, catalogue.ReachOf(run.Schemas, run.Seed, run.Counts))
				}
			}
			if all == nil {
				return fmt.Errorf("%s holds no search of a real provider", args[0])
			}
			slices.SortFunc(all, func(a, b catalogue.Reach) int { return strings.Compare(a.Provider, b.Provider) })
			text, _ := json.MarshalIndent(all, "", " ") // plain fields cannot fail
			return os.WriteFile(catalogue.ReachFile, append(text, '\n'), 0o666)
		},
	}
}
