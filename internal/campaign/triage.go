package campaign

import (
	"context"
	"errors"

	"github.com/bridgefuzz/bridgefuzz/internal/store"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// triage counts each case, and passes each of its distinct new violations to its family.
func (r *run) triage(ctx context.Context, checks <-chan chan checked, failures chan<- chan *Failure) {
	defer close(failures)
	families := map[string]*family{}
	waiting := make(chan struct{}, hitsAhead*r.Workers)
	for pending := range checks {
		result := <-pending
		if result.Cut {
			continue
		}
		for _, v := range r.count(result.reply) {
			f := families[familyName(v)]
			if f == nil {
				f = new(family)
				families[familyName(v)] = f
			}
			turn, done, failure := f.free, make(chan struct{}), make(chan *Failure, 1)
			f.free = done
			waiting <- struct{}{}
			failures <- failure
			go func() {
				if turn != nil {
					<-turn
				}
				failure <- r.examine(ctx, f, result, v)
				close(done)
				<-waiting
			}()
		}
		if r.Progress != nil {
			r.Progress(r.summary.Cases, int(r.failures.Load()))
		}
	}
}

// count adds a case to the summary, and returns its distinct new violations.
func (r *run) count(result reply) (fresh []trace.Violation) {
	r.summary.Cases++
	if result.Invalid {
		r.summary.Invalid++
	}
	for _, action := range result.Actions {
		r.summary.Actions[action]++
	}
	findings, signatures := set{}, set{}
	for _, v := range result.Violations {
		if v.Finding != "" && findings.add(v.Finding) {
			r.summary.Known[v.Finding]++
		} else if v.Finding == "" && signatures.add(signature(v)) {
			fresh = append(fresh, v)
		}
	}
	return fresh
}

// examine shrinks a violation, or returns nil if it is most likely one that we have already.
func (r *run) examine(ctx context.Context, f *family, result checked, v trace.Violation) *Failure {
	novel, sampled := f.sight(v)
	if !novel && !sampled {
		return nil
	}
	failure := &Failure{Index: result.index, Case: result.c, Violation: v}
	if !result.lost {
		r.shrink(ctx, failure)
	}
	if !novel && !failure.Shrunk {
		return nil // only shrinking could have told it from its precedent
	}
	f.learn(v, failure.Violation)
	return failure
}

// shrink makes the failure as small as a worker can. If the worker is lost, it stays as it is.
func (r *run) shrink(ctx context.Context, f *Failure) {
	w := <-r.idle
	defer func() { r.idle <- w }()
	answer, err := w.ask(ctx, request{Case: f.Case.Encode(), Shrink: &f.Violation}, shrinkLimit+defaultCheckLimit)
	if _, lost := errors.AsType[*lostError](err); err != nil && !lost {
		r.abort(err)
	}
	if smallest, err := scenario.Decode(answer.Case); err == nil {
		f.Case, f.Violation, f.Shrunk = smallest, answer.Violations[0], !answer.Cut
	}
}

// save keeps each failure that differs from all before it, in its signature and in its case.
func (r *run) save(failures <-chan chan *Failure) {
	signatures, cases := set{}, set{}
	for pending := range failures {
		f := <-pending
		if f == nil || !signatures.add(signature(f.Violation)) || !cases.add(store.Hash(f.Case)) {
			continue
		}
		var err error
		if f.File, err = r.Save(*f); err != nil {
			r.abort(err)
			continue
		}
		r.summary.New = append(r.summary.New, *f)
		r.failures.Add(1)
	}
}

type set map[string]bool

// add reports whether the key is new.
func (s set) add(key string) bool {
	had := s[key]
	s[key] = true
	return !had
}
