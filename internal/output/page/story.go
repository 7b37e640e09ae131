package page

import (
	"encoding/base64"
	"html/template"
	"path/filepath"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/internal/output/report"
	"github.com/bridgefuzz/bridgefuzz/internal/search/store"
	"github.com/bridgefuzz/bridgefuzz/internal/search/worker"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// A story is one case as the page tells it. No secret is in its text.
type story struct {
	File, Command, Note string
	BuiltIn             bool
	SDK                 scenario.SDK
	AccuratePreviews    bool
	Schema              string
	Steps               []step
	// Download is the case's JSON, unless that would give a secret away.
	Download template.URL
	// Saved marks a failure that a search saved. Passes means that it has no violation now, and Fixed
	// that it is a witness which no longer shows its finding.
	Saved, Passes, Fixed bool
	// Untraced means that the steps have no answers. Lost says how the case cost a process, if it did.
	Untraced bool
	Lost     []string

	title   string
	secrets secrets
}

type step struct {
	Request  string
	Exhibits []report.Exhibit
	// Violations are what is wrong with the step, and Notes what else a reader should know.
	Violations, Notes []string
}

func storyOf(s source, r replay, command string) *story {
	hidden := secretsOf(s.c)
	told := &story{
		File: s.file, Command: command, Note: hidden.mask(s.c.Note), BuiltIn: s.builtIn,
		SDK: s.c.SDK, AccuratePreviews: s.c.AccuratePreviews != nil && *s.c.AccuratePreviews,
		Saved: s.c.Finding == nil && store.SavedFor(s.c).Property != "", Passes: len(r.Result.Violations) == 0, Fixed: r.Fixed() != "", Untraced: r.untraced,
		title: hidden.mask(s.c.Title), secrets: hidden,
	}
	if !hidden.found {
		told.Download = template.URL("data:application/json;base64," + base64.StdEncoding.EncodeToString(s.c.Encode()))
	}
	r.Case, r.Result = maskSchemas(s.c), hidden.markResult(r.Result)
	told.Schema = strings.TrimSpace(r.Case.Schema.String())
	for i := range s.c.Steps {
		told.Steps = append(told.Steps, stepOf(r, i, hidden))
	}
	for _, v := range r.Result.Violations {
		if v.Step == worker.NoStep {
			told.Lost = append(told.Lost, hidden.mask(report.Sentence(v)))
			// Nothing was compared, which is no sign of a fix.
			told.Fixed = false
		}
	}
	return told
}

func stepOf(r replay, i int, hidden secrets) step {
	s := step{Request: r.Request(i)}
	if r.Case.Steps[i].Op != scenario.Upgrade { // maskSchemas has seen to that
		s.Request = hidden.mask(s.Request)
	}
	isViolation := map[string]bool{}
	for _, v := range r.Result.Violations {
		if sentence := report.Sentence(v); v.Step == i && !isViolation[sentence] {
			isViolation[sentence] = true
			s.Violations = append(s.Violations, hidden.mask(sentence))
		}
	}
	if r.untraced {
		return s
	}
	for _, remark := range r.Remarks(i) {
		if !isViolation[remark] {
			s.Notes = append(s.Notes, hidden.mask(remark))
		}
	}
	for _, e := range r.Exhibits(i) {
		e.Left, e.Right, e.Difference = hidden.maskAll(e.Left), hidden.maskAll(e.Right), hidden.mask(e.Difference)
		s.Exhibits = append(s.Exhibits, e)
	}
	return s
}

// DownloadName is the name to save the case under.
func (s *story) DownloadName() string { return filepath.Base(s.File) }
