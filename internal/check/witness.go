package check

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"

	"github.com/bridgefuzz/bridgefuzz/corpus"
	"github.com/bridgefuzz/bridgefuzz/internal/run/play"
	"github.com/bridgefuzz/bridgefuzz/internal/run/provider"
	"github.com/bridgefuzz/bridgefuzz/props"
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

// ownFindings returns the first of a user's findings that covers the violation. It passes over those that are fixed,
// which could only hide other bugs.
func ownFindings(known *corpus.Corpus, v trace.Violation) []string {
	for _, e := range known.Entries() {
		if e.Covers(v) && stillFails(e) {
			return []string{e.Case.Finding.ID}
		}
	}
	return nil
}

// Shows reports whether a violation of a witness is the one that it was recorded for.
func Shows(e corpus.Entry, v trace.Violation) bool {
	if f := e.Case.Finding; f.When == "" || e.Retired() != nil {
		return v.Property == f.Property && v.Symptom == f.Symptom
	}
	return e.Covers(v)
}

// witnesses holds a func() bool for each witness's case. A witness runs once, and only when it matters.
var witnesses sync.Map

func stillFails(e corpus.Entry) bool {
	shows, _ := witnesses.LoadOrStore(e.Case, sync.OnceValue(func() bool { return showsFinding(e) }))
	return shows.(func() bool)()
}

func showsFinding(e corpus.Entry) bool {
	for range props.Attempts(e.Case.Finding.Property) {
		steps, err := play.Tools{}.Case(context.Background(), e.Case)
		if err != nil { // a witness that needs another bridge, or could not be played, is no sign of a fix
			return errors.Is(err, provider.ErrUnsupported) || play.IsUnjudged(err)
		}
		if slices.ContainsFunc(props.Judge(e.Case, steps).Violations, func(v trace.Violation) bool { return Shows(e, v) }) {
			return true
		}
	}
	return false
}
