// Calibrate compares the models with the real tofu and pulumi; see docs/self-checks.md.
//
// It exits with 1 if they differ, and with 2 if it could not tell.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/bridgefuzz/bridgefuzz/internal/cli"
	"github.com/bridgefuzz/bridgefuzz/internal/run/binary"
	"github.com/bridgefuzz/bridgefuzz/internal/run/bridge"
	"github.com/bridgefuzz/bridgefuzz/internal/run/realcli"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

var errMismatch = errors.New("a model differs from its real program")

type options struct {
	cases, workers int
	seed           uint64
	out, testdata  string
	shrink         time.Duration
	record         bool
	sdks           []scenario.SDK
	providers      []string
}

func main() {
	var o options
	flag.IntVar(&o.cases, "cases", 20, "how many cases to generate")
	flag.Uint64Var(&o.seed, "seed", 1, "the seed to generate them from")
	flag.Func("sdk", "generate cases of only this `SDK`: sdkv2 or framework", func(name string) (err error) {
		o.sdks, err = cli.SDKs(name)
		return err
	})
	flag.Func("provider", "a real provider's `binary` that the files need (repeatable)", func(path string) error {
		o.providers = append(o.providers, path)
		return nil
	})
	flag.IntVar(&o.workers, "workers", runtime.NumCPU(), "how many cases to play at once")
	flag.StringVar(&o.out, "out", "out/calibration", "the `directory` to save mismatches in")
	flag.DurationVar(&o.shrink, "shrink", 3*time.Minute, "how long to spend shrinking each mismatch")
	flag.BoolVar(&o.record, "record", false, "generate nothing, and bring the recorded answers up to date")
	flag.StringVar(&o.testdata, "testdata", "internal/selfcheck/calibrate/testdata", "the `directory` that --record writes to")
	flag.Usage = func() {
		fmt.Fprintln(os.Stderr, "Usage: calibrate [flags] [FILE|DIR...]\n\nCompares the given cases, or else generated ones.")
		flag.PrintDefaults()
	}
	flag.Parse()

	if err := run(o, flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, "calibrate:", err)
		if errors.Is(err, errMismatch) {
			os.Exit(1)
		}
		os.Exit(2)
	}
}

func run(o options, paths []string) error {
	if o.cases < 1 || o.workers < 1 {
		return errors.New("--cases and --workers must be at least 1")
	}
	if o.record && len(paths) > 0 {
		return errors.New("--record takes no files")
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	if err := cli.Give(new(cobra.Command), o.providers, binary.Options{}); err != nil {
		return err
	}
	defer cli.StopBinaries()
	programs, err := realcli.Find()
	if err != nil {
		return err
	}
	versions, err := programs.Versions(ctx)
	if err != nil {
		return err
	}
	fmt.Printf("%s, bridge %s\n", versions, bridge.Version())
	if o.record {
		return record(ctx, programs, o)
	}
	cases := generated(o)
	if len(paths) > 0 {
		if cases, err = read(paths); err != nil {
			return err
		}
	}
	return compareAll(ctx, programs, o, cases)
}
