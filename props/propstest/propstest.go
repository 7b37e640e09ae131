// Package propstest checks cases against the properties, in a Go test. It plays each case through the model of Terraform and
// through the bridge that the test's module requires.
//
// With the generators of the package gen, a search is an ordinary test of rapid's:
//
//	func TestBridge(t *testing.T) {
//		rapid.Check(t, func(t *rapid.T) {
//			propstest.Check(t, gen.Case().Draw(t, "case"))
//		})
//	}
//
// The first violation builds the mended bridge, which tells a known bug from a new one. That needs the go command.
package propstest

import (
	"context"
	"errors"
	"sync"

	"pgregory.net/rapid"

	"github.com/bridgefuzz/bridgefuzz/corpus"
	"github.com/bridgefuzz/bridgefuzz/internal/check"
	"github.com/bridgefuzz/bridgefuzz/internal/report"
	"github.com/bridgefuzz/bridgefuzz/internal/run/play"
	"github.com/bridgefuzz/bridgefuzz/props"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

var builtin = sync.OnceValues(func() (*corpus.Corpus, error) { return corpus.Load() })

// Run plays a case and judges it. A violation that a known bug explains has that bug's id as its Finding. The result shows
// none of the case's secrets. An error means that the case was not judged.
func Run(ctx context.Context, c *scenario.Case) (*props.Result, error) {
	r := run(ctx, c)
	return r.Result, r.Err
}

func run(ctx context.Context, c *scenario.Case) report.Report {
	known, err := builtin()
	if err != nil {
		return report.Report{Err: err}
	}
	result, err := check.Checker{Known: known}.Reproduce(ctx, c)
	if err != nil {
		return report.Report{Err: report.Error(c, err)}
	}
	return report.Of(c, result)
}

// T is what Check needs of a *testing.T or a *rapid.T.
type T interface {
	Helper()
	Context() context.Context
	Fatalf(format string, args ...any)
}

// Check fails the test if the case shows a new bug or a regression. A case that cannot be judged fails it too, unless
// rapid drew the case. rapid then draws another, and fails if too many are like that.
func Check(t T, c *scenario.Case) {
	t.Helper()
	r := run(t.Context(), c)
	switch drawing, drawn := t.(*rapid.T); {
	case r.Err != nil && drawn && !errors.Is(r.Err, play.ErrAborted):
		drawing.Skip(r.Err)
	case r.Err != nil:
		t.Fatalf("%v", r.Err)
	case r.Verdict() == props.Fail:
		t.Fatalf("%s\n%s", report.Sentence(props.Worst(r.Result.New())), r.Case.Encode())
	}
}
