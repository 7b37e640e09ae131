// Package campaign checks many cases at once, and shrinks and saves the failures that differ.
//
// Cases are checked and shrunk in any order, but every decision is taken in the order of their
// indices, so the number of workers changes nothing.
package campaign

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// A Campaign is a search waiting to be run.
type Campaign struct {
	// Case returns the case with an index. It is called from many goroutines.
	Case func(index int) *scenario.Case
	// Draw, if not nil, is used in place of Case, where only a checker's process can make the cases. If it returns no
	// case, the outcome says why.
	Draw func(ctx context.Context, w Checker, index int) (*scenario.Case, Outcome, error)
	// The search ends at Cases cases in all or after Time, whichever is first. Zero is no limit.
	Cases int
	Time  time.Duration
	// Overtime lets the shrinks that are under way finish once the time is up.
	Overtime time.Duration

	Workers int
	// NewChecker is called once for each worker.
	NewChecker func() Checker
	// MostPerFamily limits how many failures with one property and symptom are shrunk. Zero is no limit.
	MostPerFamily int

	// From is how far the search has already come, and Earlier holds failures that are not to be saved again.
	From    Summary
	Earlier []Hit

	// Save keeps a new failure, and returns its file.
	Save func(Failure) (string, error)
	// Checkpoint, if not nil, is given a summary that a search can go on from: at the start and the end,
	// after each failure, and every few seconds.
	Checkpoint func(Summary) error
	// Progress, if not nil, is told how many cases have been checked and how many failures saved.
	Progress func(cases, failures int)
}

// A Failure is a hit that is worth keeping.
type Failure struct {
	Hit
	// Index is the number of the case in which it was first seen.
	Index int
	// Shrunk is false if shrinking was cut short, or impossible.
	Shrunk bool
	// Provisional marks one that was saved after the search had been cut short. A resumed search finds it again.
	Provisional bool
	File        string
}

const (
	// checksAhead is how far, for each worker, the checks may run ahead of a slow case. The slowest in a
	// thousand takes as long as a few hundred others.
	checksAhead = 512
	// hitsAhead is how many hits, for each worker, may wait to be shrunk. Those still waiting when the
	// search ends are saved as they are, so it is small.
	hitsAhead = 8
	// savesAhead is how many cases can be dealt with while an earlier one's hit is still shrinking.
	savesAhead = 4096
)

// A run is a campaign under way: a pipeline from dispatch through group to save. Each stage hands
// the next one a channel for each result, in order, and the results arrive when they are ready.
type run struct {
	Campaign
	idle chan Checker
	// backlog is held while hits wait for room, and stops new checks.
	backlog    sync.Mutex
	cancel     func()
	firstError atomic.Pointer[error]
	summary    Summary
	failures   atomic.Int64
	// settled is set once the shrinking of a hit has been interrupted. It holds the counts from before that hit's case.
	settled *Counts
}

// abort ends the run with an error.
func (r *run) abort(err error) {
	r.firstError.CompareAndSwap(nil, &err)
	r.cancel()
}

// Run carries out the campaign. When the context ends it saves what it has found, unshrunk if need
// be, and returns no error. The summary is valid even with an error.
func (c Campaign) Run(ctx context.Context) (Summary, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	if c.Draw == nil {
		c.Draw = func(_ context.Context, _ Checker, index int) (*scenario.Case, Outcome, error) {
			return c.Case(index), Outcome{}, nil
		}
	}
	r := &run{Campaign: c, idle: make(chan Checker, c.Workers), cancel: cancel, summary: Summary{Sum(c.From.Counts), slices.Clone(c.From.New)}}
	r.failures.Store(int64(len(c.From.New)))
	for range c.Workers {
		r.idle <- c.NewChecker()
	}
	searching, stopSearch := context.WithCancel(ctx)
	defer stopSearch()
	if c.Time > 0 {
		defer time.AfterFunc(c.Time, stopSearch).Stop()
		defer time.AfterFunc(c.Time+c.Overtime, cancel).Stop()
	}

	checks, saves := make(chan chan checked, checksAhead*c.Workers), make(chan grouped, savesAhead)
	go r.dispatch(ctx, searching.Done(), checks)
	go r.group(ctx, checks, saves)
	r.save(saves)

	for range c.Workers {
		(<-r.idle).Stop()
	}
	if err := r.firstError.Load(); err != nil {
		return r.summary, *err
	}
	return r.summary, nil
}

type checked struct {
	index int
	Outcome
}

func (r *run) dispatch(ctx context.Context, timeUp <-chan struct{}, checks chan<- chan checked) {
	defer close(checks)
	for index := r.From.Cases; r.Cases == 0 || index < r.Cases; index++ {
		result := make(chan checked, 1)
		checks <- result
		r.backlog.Lock()
		w := <-r.idle
		r.backlog.Unlock()
		select {
		case <-timeUp:
			r.idle <- w
			result <- checked{Outcome: Outcome{NotJudged: NotJudged{Interrupted: true}}}
			return
		default:
		}
		go func() {
			defer func() { r.idle <- w }()
			result <- r.check(ctx, w, index)
		}()
	}
}

func (r *run) check(ctx context.Context, w Checker, index int) checked {
	c, outcome, err := r.Draw(ctx, w, index)
	if c != nil {
		outcome, err = w.Check(ctx, c)
	}
	if err != nil {
		r.abort(err)
		outcome.Interrupted = true
	}
	return checked{index, outcome}
}
