package page

import (
	"path/filepath"
	"slices"

	"github.com/bridgefuzz/bridgefuzz/internal/model/secret"
	"github.com/bridgefuzz/bridgefuzz/internal/report"
	"github.com/bridgefuzz/bridgefuzz/props"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// A story is one case as the page tells it. No secret is in its text.
type story struct {
	File, Command, Note       string
	BuiltIn                   bool
	SDK                       scenario.SDK
	Dynamic, AccuratePreviews bool
	Provider, Schema          scenario.Schema
	Steps                     []step
	// Download is the case's JSON. HasStandIns says that its secrets have been replaced there.
	Download    []byte
	HasStandIns bool
	// Saved marks a failure that a search saved. Passes means that it has no violation now, and Fixed
	// that it is a witness which no longer shows its finding.
	Saved, Passes, Fixed bool
	// Untraced means that the steps have no answers. Lost says how the case cost a process, if it did.
	Untraced bool
	Lost     []string

	title string
}

type step struct {
	Request  string
	Exhibits []report.Exhibit
	// Violations are what is wrong with the step, and Notes what else a reader should know.
	Violations, Notes []string
	// Crashed means that a violation quotes an error of the bridge's.
	Crashed bool
}

func storyOf(s source, r replay, command string) *story {
	shared := secret.Of(s.c).Case(s.c)
	told := &story{
		File: s.file, Command: command, Note: r.Case.Note, BuiltIn: s.builtIn,
		SDK: s.c.SDK, Dynamic: s.c.DynamicBridge, AccuratePreviews: s.c.AccuratePreviews != nil && *s.c.AccuratePreviews,
		Provider: r.Case.Provider, Schema: r.Case.Schema, Download: shared.Encode(), HasStandIns: shared != s.c,
		Saved: s.c.Finding == nil && props.SavedFor(s.c).Property != "", Passes: len(r.Result.Violations) == 0, Fixed: r.Fixed() != "",
		Untraced: r.untraced, Lost: r.Lost(), title: r.Case.Title,
	}
	for i := range s.c.Steps {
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
	if !r.untraced {
		s.Exhibits = r.Exhibits(i)
		s.Notes = slices.DeleteFunc(r.Remarks(i), func(remark string) bool { return slices.Contains(s.Violations, remark) })
	}
	return s
}

// DownloadName is the name to save the case under.
func (s *story) DownloadName() string { return filepath.Base(s.File) }
