// Command selfcheck judges bridgefuzz itself; see docs/self-checks.md.
//
// It exits with 1 if it finds a fault, and with 2 if it could not tell.
package main

import (
	"context"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"github.com/bridgefuzz/bridgefuzz/internal/cli"
)

func main() {
	root := &cobra.Command{Use: "selfcheck"}
	root.AddCommand(calibrateCommand(), mutantsCommand(), runnerCommand())
	cli.Main(root)
}

// inParallel does the job for each item, so many at a time, until one fails.
func inParallel[T any](ctx context.Context, workers int, items []T, job func(context.Context, T) error) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(workers)
	for _, item := range items {
		group.Go(func() error {
			if ctx.Err() != nil {
				return context.Cause(ctx)
			}
			return job(ctx, item)
		})
	}
	return group.Wait()
}
