// Package cli holds what the programs share: exit statuses, Ctrl-C, the version and the corpus flags.
package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"slices"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/bridgefuzz/bridgefuzz/internal/report"
	"github.com/bridgefuzz/bridgefuzz/internal/run/bridge"
	"github.com/bridgefuzz/bridgefuzz/internal/run/play"
	_ "github.com/bridgefuzz/bridgefuzz/internal/support/quietterm" // for its init
	"github.com/bridgefuzz/bridgefuzz/scenario"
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

// A CaseLimit is the value of --case-timeout. One that is set before AddTo is the default.
type CaseLimit struct{ time.Duration }

// AddTo gives a command the flag.
func (l *CaseLimit) AddTo(cmd *cobra.Command) {
	l.Duration = cmp.Or(l.Duration, play.CaseLimit)
	cmd.Flags().Var(l, "case-timeout", "give up on a case that has used the CPU, or made no progress, for the time `D`; 0 is never")
}

// Set implements pflag.Value.
func (l *CaseLimit) Set(text string) (err error) {
	if l.Duration, err = time.ParseDuration(text); err == nil && l.Duration < 0 {
		return errors.New("it cannot be negative")
	}
	return err
}

// Type implements pflag.Value.
func (*CaseLimit) Type() string { return "duration" }

// SDKs reads the value of --sdk. The empty one stands for both.
func SDKs(name string) ([]scenario.SDK, error) {
	sdks := []scenario.SDK{scenario.SDKv2, scenario.Framework}
	sdks = slices.DeleteFunc(sdks, func(sdk scenario.SDK) bool { return name != "" && sdk.String() != name })
	if len(sdks) == 0 {
		return nil, fmt.Errorf("--sdk is sdkv2 or framework, not %q", name)
	}
	return sdks, nil
}
