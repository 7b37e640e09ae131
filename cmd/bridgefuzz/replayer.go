package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/bridgefuzz/bridgefuzz/corpus"
	"github.com/bridgefuzz/bridgefuzz/internal/check"
	"github.com/bridgefuzz/bridgefuzz/internal/cli"
	"github.com/bridgefuzz/bridgefuzz/internal/report"
	"github.com/bridgefuzz/bridgefuzz/internal/run/play"
	"github.com/bridgefuzz/bridgefuzz/internal/search/worker"
	"github.com/bridgefuzz/bridgefuzz/internal/support/child"
	"github.com/bridgefuzz/bridgefuzz/props"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// A replayer plays cases in another process, so that a fatal error in the bridge costs only one.
type replayer struct {
	child.Process[replayRequest, replayReply]
	limit time.Duration
}

type (
	replayRequest struct {
		Options reportOptions
		Case    []byte
		Limit   time.Duration
	}
	replayReply struct {
		Report caseReport
		Error  string
	}
)

const replayerName = "replayer"

func newReplayer(flags *cli.CorpusFlags, limit cli.CaseLimit) (*replayer, error) {
	program, err := os.Executable()
	r := &replayer{limit: limit.Duration}
	// One large case is no reason to collect garbage without pause.
	r.Command, r.Env = append([]string{program, replayerName}, flags.Args()...), []string{"GOMEMLIMIT=1GiB"}
	return r, err
}

func (r *replayer) report(ctx context.Context, _ check.Checker, o reportOptions, c *scenario.Case) (caseReport, error) {
	cli.StopBinaries() // the other process starts its own
	answer, err := r.Ask(ctx, replayRequest{o, c.Encode(), r.limit}, child.Patience(r.limit))
	if lost, ok := errors.AsType[*child.LostError](err); ok && lost.Crashed {
		return o.write(report.Of(c, &props.Result{Violations: []trace.Violation{props.Death.At(worker.NoStep, lost.Message)}})), nil
	} else if ok {
		return o.write(report.Report{Err: fmt.Errorf("%s: %w: %w", o.File, play.ErrProcessLost, lost)}), nil
	}
	if answer.Report.Stalled {
		r.Stop()
	}
	if answer.Error != "" {
		err = errors.New(answer.Error)
	}
	return answer.Report, err
}

func replayerCommand() *cobra.Command {
	return childCommand(replayerName, "Play cases for replay", func(known *corpus.Corpus) error {
		checker := check.Checker{Known: known}
		return child.Serve(func(ctx context.Context, asked replayRequest) (answer replayReply) {
			var err error
			if answer.Report, err = asked.serve(ctx, checker); err != nil {
				answer.Error = err.Error()
			}
			return answer
		})
	})
}

func (r replayRequest) serve(ctx context.Context, checker check.Checker) (caseReport, error) {
	c, err := scenario.Decode(r.Case)
	if err != nil {
		return caseReport{}, err
	}
	ctx, cancel := play.Within(ctx, r.Limit)
	defer cancel()
	return inProcess(ctx, checker, r.Options, c)
}
