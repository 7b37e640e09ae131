package campaign

import (
	"context"
	"slices"

	"github.com/bridgefuzz/bridgefuzz/internal/search/store"
)

// group passes each of a case's distinct hits to its family.
func (r *run) group(ctx context.Context, checks <-chan chan checked, saves chan<- grouped) {
	defer close(saves)
	families := families{}
	for _, hit := range r.Earlier {
		f := families.of(hit)
		f.learn(hit.Violation, hit.Violation)
		f.earlier.add(store.Hash(hit.Case))
	}
	for _, own := range r.From.New {
		families.of(own.Hit).fresh = true
	}
	waiting, unbroken := make(chan struct{}, hitsAhead*r.Workers), true
	for pending := range checks {
		result := <-pending
		if unbroken = unbroken && !result.Interrupted; result.Interrupted {
			continue
		}
		var next grouped
		if unbroken {
			next.counts = new(result.Counts())
		}
		keys := set[key]{}
		for _, hit := range slices.DeleteFunc(result.Hits, func(h Hit) bool { return !keys.add(keyOf(h)) }) {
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
				wasFresh := f.fresh
				kept := r.examine(ctx, f, result.index, hit)
				failure <- examined{kept, f.fresh && !wasFresh, ctx.Err() != nil}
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
func (r *run) examine(ctx context.Context, f *family, index int, hit Hit) *Failure {
	novel, sampled := f.count(hit.Violation)
	if novel = novel || !f.fresh; !novel && !sampled || r.MostPerFamily > 0 && f.shrinks >= r.MostPerFamily {
		return nil
	}
	w := <-r.idle
	failure, err := w.Shrink(ctx, hit)
	r.idle <- w
	if err != nil {
		r.abort(err)
	}
	if !novel && !failure.Shrunk { // only shrinking could have told it from its precedent
		return nil
	}
	failure.Index = index
	f.shrinks, f.fresh = f.shrinks+1, f.fresh || !f.earlier[store.Hash(failure.Case)]
	f.learn(hit.Violation, failure.Violation)
	return &failure
}
