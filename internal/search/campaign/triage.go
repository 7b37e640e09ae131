package campaign

import (
	"context"
	"slices"
)

// triage passes each of a case's distinct hits to its family.
func (r *run) triage(ctx context.Context, checks <-chan chan checked, saves chan<- triaged) {
	defer close(saves)
	families := families{}
	for _, hit := range r.Earlier {
		families.of(hit).learn(hit.Violation, hit.Violation)
	}
	waiting, unbroken := make(chan struct{}, hitsAhead*r.Workers), true
	for pending := range checks {
		result := <-pending
		if unbroken = unbroken && !result.Cut; result.Cut {
			continue
		}
		var next triaged
		if unbroken {
			next.counts = new(result.Counts())
		}
		signatures := set{}
		for _, hit := range slices.DeleteFunc(result.Hits, func(h Hit) bool { return !signatures.add(signature(h)) }) {
			f := families.of(hit)
			turn, done, failure := f.free, make(chan struct{}), make(chan examined, 1)
			f.free, next.failures = done, append(next.failures, failure)
			r.backlog.Lock()
			waiting <- struct{}{}
			r.backlog.Unlock()
			go func() {
				if turn != nil {
					<-turn
				}
				kept := r.examine(ctx, f, result, hit)
				failure <- examined{kept, ctx.Err() != nil}
				close(done)
				<-waiting
			}()
		}
		saves <- next
		if r.Progress != nil {
			r.Progress(result.index+1, int(r.failures.Load()))
		}
	}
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
