package campaign

import (
	"time"
)

// checkpointInterval is the most work that a killed run has to do again, a slow case or shrink aside.
const checkpointInterval = 2 * time.Second

// A grouped case has been checked, and its hits are being examined.
type grouped struct {
	// counts is nil if the case, or one before it, was cut short.
	counts   *Counts
	failures []chan examined
}

// An examined hit has a failure if it is worth keeping. If it was interrupted, that may have been decided in haste.
type examined struct {
	failure *Failure
	// first marks a family's first in this search, which is kept even if other searches have filled its key.
	first, interrupted bool
}

// save counts each case, and keeps each failure that differs from all before it.
func (r *run) save(cases <-chan grouped) {
	seen, last := new(Seen), time.Now()
	for _, hit := range r.Earlier {
		seen.Add(hit)
	}
	r.checkpoint()
	for next := range cases {
		saved := len(r.summary.New)
		for _, pending := range next.failures {
			e := <-pending
			if r.settled == nil && (e.interrupted || next.counts == nil) {
				r.settled = new(Sum(r.summary.Counts))
			}
			if e.failure != nil && seen.add(e.failure.Hit, e.first) {
				e.failure.Provisional = r.settled != nil
				r.keep(*e.failure)
			} else if next.counts != nil {
				next.counts.PassedOver++
			}
		}
		if next.counts != nil {
			r.summary.add(*next.counts)
		}
		if len(r.summary.New) > saved || time.Since(last) > checkpointInterval {
			r.checkpoint()
			last = time.Now()
		}
	}
	r.checkpoint()
}

func (r *run) keep(f Failure) {
	var err error
	if f.File, err = r.Save(f); err != nil {
		r.abort(err)
		return
	}
	r.summary.New = append(r.summary.New, f)
	r.failures.Add(1)
}

func (r *run) checkpoint() {
	// After an error the counts may have passed a failure that could not be saved.
	if r.Checkpoint == nil || r.firstError.Load() != nil {
		return
	}
	resumable := r.summary
	if r.settled != nil {
		resumable.Counts = *r.settled
	}
	if err := r.Checkpoint(resumable); err != nil {
		r.abort(err)
	}
}
