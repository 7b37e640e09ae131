package main

import (
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/bridgefuzz/bridgefuzz/internal/check/mended"
)

func mendCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "mend DIR",
		Short: "Build the mended program, and put it in a directory",
		Args:  cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			built, err := mended.Build(cmd.Context())
			if err != nil {
				return err
			}
			program, err := os.ReadFile(built)
			if err != nil {
				return err
			}
			// A program that is running cannot be written over, but it can be replaced.
			draft := filepath.Join(args[0], "."+mended.Name)
			if err := os.WriteFile(draft, program, 0o777); err != nil {
				return err
			}
			return os.Rename(draft, filepath.Join(args[0], mended.Name))
		},
	}
}
