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

// prepareMended has the mended program ready before any worker needs it.
func prepareMended(known *corpus.Corpus) (err error) {
	if known != nil {
		_, err = mended.Program()
	}
	return err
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
	builtin, err := corpus.Load()
	on := explain.Switches(builtin, realEngine)
	switches.Use(on)
	return on, err
}
