package main

import (
	"os"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/bridgefuzz/bridgefuzz/corpus"
	"github.com/bridgefuzz/bridgefuzz/internal/check"
	"github.com/bridgefuzz/bridgefuzz/internal/check/mended"
	"github.com/bridgefuzz/bridgefuzz/internal/cli"
	"github.com/bridgefuzz/bridgefuzz/internal/run/bridge"
	"github.com/bridgefuzz/bridgefuzz/internal/run/switches"
)

func attributeCommand() *cobra.Command {
	return &cobra.Command{
		Use:    check.Subcommand,
		Short:  "Try fixes for the other commands",
		Hidden: true,
		Args:   cli.Args(cobra.NoArgs),
		RunE:   func(*cobra.Command, []string) error { return check.Serve() },
	}
}

// becomeMended hands the command over to the mended program, and there turns the fixes on.
func becomeMended(realEngine bool) error {
	if switches.Originals() == nil {
		program, err := mended.Program()
		if err != nil {
			return err
		}
		return syscall.Exec(program, os.Args, os.Environ())
	}
	builtin, err := corpus.Load()
	switches.Use(check.Switches(builtin, realEngine))
	return err
}

// mendedArgs returns those that make another process, or a later command, judge the same bridge as this one.
func mendedArgs() []string {
	if switches.InUse() == nil {
		return nil
	}
	return []string{"--mended"}
}

// bridgeName names the bridge that this process judges.
func bridgeName() string {
	if switches.InUse() == nil {
		return bridge.Version()
	}
	return bridge.Version() + "+mended"
}
