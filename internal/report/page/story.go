package page

import (
	"slices"

	"github.com/bridgefuzz/bridgefuzz/corpus"
	"github.com/bridgefuzz/bridgefuzz/internal/model/secret"
	"github.com/bridgefuzz/bridgefuzz/internal/report"
	"github.com/bridgefuzz/bridgefuzz/props"
)

// A story is one case as the page tells it. No secret is in its text.
type story struct {
	replay
	BuiltIn bool
	Steps   []step
	// Download is the case's JSON. HasStandIns says that its secrets have been replaced there.
	Download    []byte
	HasStandIns bool
	// Saved marks a failure that a search saved.
	Saved bool
}

type step struct {
	Request  string
	Exhibits []report.Exhibit
	// Violations are what is wrong with the step, and Notes what else a reader should know.
	Violations, Notes []string
	// Crashed means that a violation quotes an error of the bridge's.
	Crashed bool
}

func storyOf(s corpus.Entry, r replay) *story {
	shared := secret.Of(s.Case).Case(s.Case)
	told := &story{
		replay: r, BuiltIn: s.BuiltIn, Download: shared.Encode(), HasStandIns: shared != s.Case,
		Saved: s.Case.Finding == nil && props.SavedFor(s.Case).Property != "",
	}
	for i := range s.Case.Steps {
		told.Steps = append(told.Steps, stepOf(r, i))
	}
	return told
}

func stepOf(r replay, i int) step {
	s := step{Request: r.Request(i)}
	for _, v := range r.Result.Violations {
		if sentence := report.Sentence(v); v.Step == i && !slices.Contains(s.Violations, sentence) {
			s.Violations, s.Crashed = append(s.Violations, sentence), s.Crashed || props.NoCrash.Is(v)
		}
	}
	if !r.Untraced {
		s.Exhibits = r.Exhibits(i)
		s.Notes = slices.DeleteFunc(r.Remarks(i), func(remark string) bool { return slices.Contains(s.Violations, remark) })
	}
	return s
}
