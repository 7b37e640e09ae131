package main

import (
	"os"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/bridgefuzz/bridgefuzz/corpus"
	"github.com/bridgefuzz/bridgefuzz/internal/cli"
	"github.com/bridgefuzz/bridgefuzz/internal/explain"
	"github.com/bridgefuzz/bridgefuzz/internal/explain/mended"
	"github.com/bridgefuzz/bridgefuzz/internal/run/switches"
)

func explainerCommand() *cobra.Command {
	return &cobra.Command{
		Use:    explain.Subcommand,
		Short:  "Try fixes for the other commands",
		Hidden: true,
		Args:   cli.Args(cobra.NoArgs),
		RunE:   func(*cobra.Command, []string) error { return explain.Serve() },
	}
}

// becomeMended hands the command over to the mended program. There it turns the fixes on, and returns their switches.
func becomeMended(realEngine bool) ([]string, error) {
	if switches.Originals() == nil {
		program, err := mended.Program()
		if err != nil {
			return nil, err
		}
		return nil, syscall.Exec(program, os.Args, os.Environ())
	}
	return switchFixesOn(realEngine)
}

func switchFixesOn(realEngine bool) ([]string, error) {
	builtin, err := corpus.Load()
	on := explain.Switches(builtin, realEngine)
	switches.Use(on)
	return on, err
}
