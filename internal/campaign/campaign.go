// Package campaign checks many cases at once, and shrinks and saves the failures that differ.
//
// Cases are checked and shrunk in any order, but every decision is taken in the order of their
// indices, so the number of workers changes nothing.
package campaign

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// A Campaign is a search waiting to be run.
type Campaign struct {
	// Case returns the case with an index. It is called from many goroutines.
	Case func(index int) *scenario.Case
	// The search ends after Cases cases or after Time, whichever is first. Zero is no limit.
	Cases int
	Time  time.Duration
	// Overtime lets the shrinks that are under way finish once the time is up.
	Overtime time.Duration

	Workers int
	// NewChecker is called once for each worker.
	NewChecker func() Checker
	// MostPerFamily limits how many failures with one property and symptom are shrunk. Zero is no limit.
	MostPerFamily int

	// Save keeps a new failure, and returns its file.
	Save func(Failure) (string, error)
	// Progress, if not nil, is told how many cases have been checked and how many failures saved.
	Progress func(cases, failures int)
}

// A Failure is a hit that is worth keeping.
type Failure struct {
	Hit
	// Index is that of the case in which it was first seen.
	Index int
	// Shrunk is false if shrinking was cut short, or impossible.
	Shrunk bool
	File   string
}

// A Summary is what a campaign found.
type Summary struct {
	Cases, Invalid, Unsupported int
	// Actions counts the plans that were compared, by Terraform's action.
	Actions map[scenario.Action]int
	// Known counts the cases that hit each finding.
	Known map[string]int
	New   []Failure
}

// Comparisons returns the number of plans that were compared.
func (s Summary) Comparisons() (n int) {
	for _, count := range s.Actions {
		n += count
	}
	return n
}

const (
	// How far, for each worker, the checks may run ahead of a slow case, and of the shrinks. What is
	// still waiting when the search ends is saved as it is, so both are small.
	checksAhead = 8
	hitsAhead   = 8
	// savesAhead is how many violations can be dealt with while an earlier one is still shrinking.
	savesAhead = 4096
)

// A run is a campaign under way: a pipeline from dispatch through triage to save. Each stage hands
// the next one a channel for each result, in order, and the results arrive when they are ready.
type run struct {
	Campaign
	idle chan Checker
	// abort ends the run with an error.
	abort    func(error)
	summary  Summary
	failures atomic.Int64
}

// Run carries out the campaign. When the context ends it saves what it has found, unshrunk if need
// be, and returns no error. The summary is valid even with an error.
func (c Campaign) Run(ctx context.Context) (Summary, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	var firstError atomic.Pointer[error]
	r := &run{
		Campaign: c,
		idle:     make(chan Checker, c.Workers),
		abort:    func(err error) { firstError.CompareAndSwap(nil, &err); cancel() },
		summary:  Summary{Actions: map[scenario.Action]int{}, Known: map[string]int{}},
	}
	for _, action := range ComparedActions {
		r.summary.Actions[action] = 0
	}
	for range c.Workers {
		r.idle <- c.NewChecker()
	}
	searching, stopSearch := context.WithCancel(ctx)
	defer stopSearch()
	if c.Time > 0 {
		defer time.AfterFunc(c.Time, stopSearch).Stop()
		defer time.AfterFunc(c.Time+c.Overtime, cancel).Stop()
	}

	checks, failures := make(chan chan checked, checksAhead*c.Workers), make(chan chan *Failure, savesAhead)
	go r.dispatch(ctx, searching.Done(), checks)
	go r.triage(ctx, checks, failures)
	r.save(failures)

	for range c.Workers {
		(<-r.idle).Stop()
	}
	if err := firstError.Load(); err != nil {
		return r.summary, *err
	}
	return r.summary, nil
}

type checked struct {
	index int
	c     *scenario.Case
	Result
}

func (r *run) dispatch(ctx context.Context, timeUp <-chan struct{}, checks chan<- chan checked) {
	defer close(checks)
	for index := 0; r.Cases == 0 || index < r.Cases; index++ {
		result := make(chan checked, 1)
		checks <- result
		w := <-r.idle
		select {
		case <-timeUp:
			r.idle <- w
			result <- checked{Result: Result{Cut: true}}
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
	result := checked{index: index, c: r.Case(index)}
	var err error
	if result.Result, err = w.Check(ctx, result.c); err != nil {
		r.abort(err)
		result.Cut = true
	}
	return result
}
