package main

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"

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
			runs = slices.DeleteFunc(journal.Furthest(runs), func(run journal.Run) bool { return run.Reach == nil })
			if len(runs) == 0 {
				return fmt.Errorf("%s holds no search of a real provider that notes the bridge of each hit", args[0])
			}
			m := catalogue.Measurement{Table: journal.Total(runs).Reach.Table()}
			for _, run := range runs {
				m.Searches = append(m.Searches, fmt.Sprintf("%d cases of %s with seed %d", run.Cases, run.Schemas, run.Seed))
			}
			text, _ := json.MarshalIndent(m, "", " ") // plain fields cannot fail
			return os.WriteFile(catalogue.ReachFile, append(text, '\n'), 0o666)
		},
	}
}
