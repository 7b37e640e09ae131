// Command workbench does the make targets that need another bridge than the one in go.mod.
// docs/fixing.md describes them.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"

	"github.com/spf13/cobra"

	"github.com/bridgefuzz/bridgefuzz/internal/bridges/workbench"
)

// A status ends the program with that exit status, once the reason has been given.
type status int

func (s status) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

// build is replaced in tests, since a real one takes minutes.
var build = (*workbench.Bridge).Program

func main() {
	root := &cobra.Command{Use: "workbench", SilenceErrors: true, SilenceUsage: true}
	root.SetOut(os.Stdout)
	root.AddCommand(goCommand(), mendCommand(), compareCommand(), bisectCommand(), bisectCommitCommand())
	root.AddCommand(coverCommand(), releasesCommand(), reachCommand())
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := root.ExecuteContext(ctx)
	stop()
	exit, explained := errors.AsType[status](err)
	if err != nil && !explained {
		root.PrintErrln("bridgefuzz:", err)
		exit = 2
	}
	os.Exit(int(exit))
}

func goCommand() *cobra.Command {
	return &cobra.Command{
		Use:                "go BRIDGE VERB [ARGUMENT...]",
		Short:              "Run the go command with another bridge",
		Args:               cobra.MinimumNArgs(2),
		DisableFlagParsing: true,
		RunE: func(cmd *cobra.Command, args []string) error {
			b, err := workbench.Open(cmd.Context(), args[0])
			if err != nil {
				return err
			}
			return handOver(b.Go(context.Background(), args[1], args[2:]...))
		},
	}
}

// handOver runs a program on our terminal, where it gets Ctrl-C itself, and takes on its exit status.
func handOver(program *exec.Cmd) error {
	program.Stdin, program.Stdout, program.Stderr = os.Stdin, os.Stdout, os.Stderr
	err := program.Run()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.Exited() {
		return status(exit.ExitCode())
	}
	return err
}
