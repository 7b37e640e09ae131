package campaign

import (
	"context"
	"slices"

	"github.com/bridgefuzz/bridgefuzz/internal/store"
)

// triage counts each case, and passes each of its distinct hits to its family.
func (r *run) triage(ctx context.Context, checks <-chan chan checked, failures chan<- chan *Failure) {
	defer close(failures)
	families := map[string]*family{}
	waiting := make(chan struct{}, hitsAhead*r.Workers)
	for pending := range checks {
		result := <-pending
		if result.Cut {
			continue
		}
		for _, hit := range r.count(result.Result) {
			f := families[familyName(hit)]
			if f == nil {
				f = new(family)
				families[familyName(hit)] = f
			}
			turn, done, failure := f.free, make(chan struct{}), make(chan *Failure, 1)
			f.free = done
			waiting <- struct{}{}
			failures <- failure
			go func() {
				if turn != nil {
					<-turn
				}
				failure <- r.examine(ctx, f, result, hit)
				close(done)
				<-waiting
			}()
		}
		if r.Progress != nil {
			r.Progress(r.summary.Cases, int(r.failures.Load()))
		}
	}
}

// count adds a case to the summary, and returns its distinct hits.
func (r *run) count(result Result) []Hit {
	r.summary.Cases++
	if result.Invalid {
		r.summary.Invalid++
	}
	if result.Unsupported {
		r.summary.Unsupported++
	}
	for _, action := range result.Actions {
		r.summary.Actions[action]++
	}
	findings, signatures := set{}, set{}
	for _, id := range result.Known {
		if findings.add(id) {
			r.summary.Known[id]++
		}
	}
	return slices.DeleteFunc(result.Hits, func(h Hit) bool { return !signatures.add(signature(h)) })
}

// examine shrinks a hit, or returns nil if it is most likely one that we have already.
func (r *run) examine(ctx context.Context, f *family, result checked, hit Hit) *Failure {
	novel, sampled := f.sight(hit.Violation)
	if !novel && !sampled || r.MostPerFamily > 0 && f.shrinks >= r.MostPerFamily {
		return nil
	}
	w := <-r.idle
	failure, err := w.Shrink(ctx, result.c, hit)
	r.idle <- w
	if err != nil {
		r.abort(err)
		failure = &Failure{Hit: hit}
	}
	if failure == nil || !novel && !failure.Shrunk { // only shrinking could have told it from its precedent
		return nil
	}
	failure.Index = result.index
	f.shrinks++
	f.learn(hit.Violation, failure.Violation)
	return failure
}

// save keeps each failure that differs from all before it, in its signature and in its case.
func (r *run) save(failures <-chan chan *Failure) {
	signatures, cases := set{}, set{}
	for pending := range failures {
		f := <-pending
		if f == nil || !signatures.add(signature(f.Hit)) || !cases.add(f.Kind+store.Hash(f.Case)) {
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
