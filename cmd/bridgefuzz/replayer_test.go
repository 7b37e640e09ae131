package main

import (
	"context"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/bridgefuzz/bridgefuzz/internal/check"
	"github.com/bridgefuzz/bridgefuzz/internal/cli"
	"github.com/bridgefuzz/bridgefuzz/internal/support/child"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

func TestAFatalErrorCostsOneFile(t *testing.T) {
	t.Parallel()
	r := new(replayer)
	r.Command = []string{"mortal-replayer"}
	defer r.Stop()
	for _, file := range []string{fatalFile, "next.json"} {
		c := &scenario.Case{Schema: scenario.Schema{}, Steps: []scenario.Step{{Op: scenario.Apply, Config: scenario.Object(nil)}}}
		w, err := r.report(t.Context(), check.Checker{}, reportOptions{File: file}, c)
		died := w.Status == cli.Failed && strings.Contains(string(w.Text), "no-crash (death): the process that ran the case died: panic: planted")
		if err != nil || died != (file == fatalFile) || !died && w.Status != cli.Passed {
			t.Errorf("%s: status %d, %v:\n%s", file, w.Status, err, w.Text)
		}
	}
}

const fatalFile = "fatal.json"

// mortalReplayer is the real one, but dies of one file as it would of an error that nothing can recover from.
func mortalReplayer() {
	err := child.Serve(func(ctx context.Context, asked replayRequest) replayReply {
		if asked.Options.File == fatalFile {
			go panic("planted")
			time.Sleep(time.Hour)
		}
		w, _ := asked.serve(ctx, check.Checker{})
		return replayReply{Report: w}
	})
	if err != nil {
		os.Exit(2)
	}
}
