package main

import (
	"bytes"
	"errors"
	"slices"

	"github.com/bridgefuzz/bridgefuzz/internal/cli"
	"github.com/bridgefuzz/bridgefuzz/internal/report"
	"github.com/bridgefuzz/bridgefuzz/internal/run/play"
	"github.com/bridgefuzz/bridgefuzz/props"
)

// An order says how the report on one file is to be written.
type order struct {
	File, Bridge, Command string
	JSON, Full            bool
}

// A written report is ready to print.
type written struct {
	Text    []byte
	Verdict props.Verdict
	Status  cli.Status
	// Stalled is set if a call of the case's is still running, and would slow every later one.
	Stalled bool
}

func (o order) write(r report.Report) written {
	r.File, r.Bridge, r.Command = o.File, o.Bridge, o.Command
	write := r.WriteBrief
	if o.JSON {
		write = r.WriteJSON
	} else if o.Full || r.Verdict() == props.Fail {
		write = r.WriteFull
	}
	var text bytes.Buffer
	_ = write(&text) // a buffer cannot fail
	w := written{Text: text.Bytes(), Verdict: r.Verdict(), Stalled: errors.Is(r.Err, play.ErrTooSlow)}
	switch {
	case w.Verdict == props.Fail:
		w.Status = cli.Failed
	case w.Verdict == report.Invalid || len(r.Skipped) > 0:
		w.Status = cli.Invalid
	}
	w.Stalled = w.Stalled || r.Err == nil && slices.ContainsFunc(r.Result.Violations, props.Hang.Is)
	return w
}
