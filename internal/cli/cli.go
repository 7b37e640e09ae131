// Package cli holds what the programs share: exit statuses, Ctrl-C, the version and the corpus flags.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/bridgefuzz/bridgefuzz/internal/report"
	"github.com/bridgefuzz/bridgefuzz/internal/run/bridge"
	_ "github.com/bridgefuzz/bridgefuzz/internal/support/quietterm" // for its init
)

// A Status is an exit status. As an error, it ends a command that has already said why.
type Status int

// The exit statuses. A higher one outranks a lower.
const (
	Passed  Status = 0
	Failed  Status = 1
	Invalid Status = 2
)

func (s Status) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

// Err returns the status as a command's result.
func (s Status) Err() error {
	if s == Passed {
		return nil
	}
	return s
}

// Main runs a program and exits. The first Ctrl-C ends the command's context, and a second one the
// process.
func Main(root *cobra.Command) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	context.AfterFunc(ctx, stop)

	root.Version = fmt.Sprintf("%s, bridge %s", ownVersion(), bridge.Version())
	root.SilenceErrors, root.SilenceUsage = true, true
	root.SetOut(report.Printable(os.Stdout))
	root.SetErr(report.Printable(os.Stderr))
	root.SetFlagErrorFunc(Usage)
	err := root.ExecuteContext(ctx)
	StopBinaries()
	status, silent := errors.AsType[Status](err)
	if err != nil && !silent {
		root.PrintErrf("%s: %v\n", root.Name(), err)
		status = Invalid
	}
	os.Exit(int(status))
}

// Usage adds to an error in the arguments where to find help.
func Usage(cmd *cobra.Command, err error) error {
	return fmt.Errorf("%w\nusage: %s\nhelp:  %s --help", err, cmd.UseLine(), cmd.CommandPath())
}

// Args makes a check of the arguments fail as Usage does.
func Args(check cobra.PositionalArgs) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if err := check(cmd, args); err != nil {
			return Usage(cmd, err)
		}
		return nil
	}
}

// version is what git calls the commit that make built. The linker sets it.
var version string

func ownVersion() string {
	if version != "" {
		return version
	}
	if build, ok := debug.ReadBuildInfo(); ok && build.Main.Version != "" {
		return build.Main.Version
	}
	return "(devel)"
}
