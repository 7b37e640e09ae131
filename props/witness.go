package props

import (
	"context"
	"maps"
	"slices"
	"sync"

	"github.com/bridgefuzz/bridgefuzz/corpus"
	"github.com/bridgefuzz/bridgefuzz/internal/cases/store"
	"github.com/bridgefuzz/bridgefuzz/internal/play"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// Fixed returns, in order, the ids of the findings that none of their witnesses shows on this bridge.
func Fixed(known *corpus.Corpus) []string {
	present := map[string]bool{}
	for _, e := range known.Entries() {
		if f := e.Case.Finding; f != nil {
			present[f.ID] = present[f.ID] || stillFails(e)
		}
	}
	return slices.DeleteFunc(slices.Sorted(maps.Keys(present)), func(id string) bool { return present[id] })
}

// match passes over the findings that are fixed, which could only hide other bugs.
func match(known *corpus.Corpus, v trace.Violation) string {
	for _, e := range known.Entries() {
		if e.Covers(v) && stillFails(e) {
			return e.Case.Finding.ID
		}
	}
	return ""
}

// witnesses holds a func() bool for each witness's case. A witness runs once, and only when it matters.
var witnesses sync.Map

func stillFails(e corpus.Entry) bool {
	shows, _ := witnesses.LoadOrStore(e.Case, sync.OnceValue(func() bool { return showsFinding(e) }))
	return shows.(func() bool)()
}

func showsFinding(e corpus.Entry) bool {
	for range store.Attempts(e.Case) {
		steps, err := play.Models().Case(context.Background(), e.Case)
		// A witness that cannot run on this bridge is no sign of a fix.
		if err != nil || slices.ContainsFunc(judge(e.Case, steps).Violations, e.Covers) {
			return true
		}
	}
	return false
}
