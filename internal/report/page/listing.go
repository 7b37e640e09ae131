package page

import (
	"cmp"
	"context"
	"fmt"
	"html/template"
	"maps"
	"slices"

	"github.com/bridgefuzz/bridgefuzz/corpus"
	"github.com/bridgefuzz/bridgefuzz/internal/model/secret"
	"github.com/bridgefuzz/bridgefuzz/internal/report/catalogue"
	"github.com/bridgefuzz/bridgefuzz/internal/report/export"
	"github.com/bridgefuzz/bridgefuzz/internal/search/journal"
	"github.com/bridgefuzz/bridgefuzz/internal/search/store"
	"github.com/bridgefuzz/bridgefuzz/props"
)

// A listing sorts the inputs into entries.
type listing struct {
	Request
	in        *inputs
	catalogue []catalogue.Entry
	measured  catalogue.Measurement

	findings map[string]*entry
	others   []*entry
	problems []error
}

func (l *listing) fill(ctx context.Context) error {
	total := journal.Total(l.in.runs)
	if len(total.Reached)+len(total.Resources) > 0 {
		l.measured = catalogue.Measurement{Searches: []string{"this search"}, Table: total.Reach.Table()}
	}
	for id, hits := range total.Known {
		e := l.finding(id)
		e.Uncounted = append(e.Uncounted, total.Reach.Without(id, slices.Sorted(maps.Keys(total.Resources[id])))...)
		e.Hits, e.First = e.Hits+hits, earlier(e.First, total.FirstHit[id]+1)
	}
	firstSeen := l.in.firstSeen()
	for _, s := range l.in.cases {
		switch f := s.Case.Finding; {
		case f != nil && l.Known != nil:
			if e := l.finding(f.ID); len(l.Paths) > 0 {
				e.files = append(e.files, s)
			}
		case len(l.Paths) > 0: // the corpus's regressions are no findings
			if err := l.addCase(ctx, s, firstSeen); err != nil {
				return err
			}
		}
	}
	for _, id := range slices.Sorted(maps.Keys(l.findings)) {
		if err := l.explain(ctx, l.findings[id]); err != nil {
			return err
		}
	}
	if err := l.addPatches(ctx); ctx.Err() != nil {
		return errInterrupted
	} else if err != nil {
		l.problems = append(l.problems, fmt.Errorf("the page lacks patches: %w", err))
	}
	return nil
}

func (l *listing) addPatches(ctx context.Context) error {
	patched := slices.DeleteFunc(l.entries(), func(e *entry) bool { return e.Patch() == nil })
	if len(patched) == 0 {
		return nil
	}
	patcher, err := export.NewPatcher(ctx)
	for i := 0; err == nil && i < len(patched); i++ {
		patched[i].Mail, err = patcher.Mail(ctx, patched[i].ID)
	}
	return err
}

// finding returns the entry for an id, which may be one that a finding formerly had.
func (l *listing) finding(id string) *entry {
	about := catalogue.Entry{ID: id}
	for _, e := range l.catalogue {
		if e.ID == id || about.Witnesses == nil && slices.Contains(e.Formerly, id) {
			about = e
		}
	}
	if l.findings[about.ID] == nil {
		l.findings[about.ID] = &entry{Entry: about, Status: known, Anchor: "finding-" + about.ID, Name: about.ID}
	}
	return l.findings[about.ID]
}

// addCase lists a case that is no witness by what it does now.
func (l *listing) addCase(ctx context.Context, s corpus.Entry, firstSeen map[string]int) error {
	const hashDigits = 12
	told, err := l.tell(ctx, s)
	if told == nil {
		return err
	}
	hash, violations := store.Hash(s.Case), told.Result.Violations
	e := &entry{
		Status: passing, Anchor: "case-" + hash[:hashDigits], Name: s.Name, Report: s.Case.Source,
		Title: prose(cmp.Or(told.Case.Title, "A case with no title")), First: firstSeen[hash], Cases: []*story{told},
	}
	switch uncovered := told.Result.New(); {
	case len(uncovered) > 0:
		e.Status, e.worst = fresh, store.MainViolation(s.Case, uncovered)
		if told.Case.Title == "" || told.Saved { // its title is then the message of an earlier day
			e.Title = template.HTML(template.HTMLEscapeString(e.worst.Message))
		}
	case len(violations) > 0:
		covering := l.finding(store.MainViolation(s.Case, violations).Finding)
		covering.Covered, covering.First = append(covering.Covered, told), earlier(covering.First, e.First)
		return nil
	}
	l.others = append(l.others, e)
	return nil
}

// explain gives a finding its words and its cases: those among the inputs, or else the corpus's.
func (l *listing) explain(ctx context.Context, e *entry) error {
	witnesses := e.files
	if len(witnesses) == 0 {
		witnesses = distinct(slices.Clone(e.Witnesses))
	}
	if len(witnesses) == 0 {
		e.Title = prose("A finding that this corpus does not have")
		return nil
	}
	// The files come first, since one may be newer than its built-in copy.
	e.Entry = catalogue.NewEntry(e.ID, slices.Concat(e.files, e.Witnesses))
	lead := secret.Of(e.Witnesses[0].Case).Case(e.Witnesses[0].Case)
	e.Title, e.Report, e.Explanation = prose(cmp.Or(lead.Title, e.ID)), lead.Source, lead.Finding.Explanation
	if e.Reach, e.worst = e.ReachIn(l.measured.Table), e.Worst(); e.Intended != "" {
		e.Status = intended
	}
	// The entry is listed under its worst harm, so it opens on a witness of that.
	slices.SortStableFunc(witnesses, func(a, b corpus.Entry) int {
		return cmp.Compare(props.Harm(props.SavedFor(a.Case)).Rank(), props.Harm(props.SavedFor(b.Case)).Rank())
	})
	for _, s := range witnesses {
		told, err := l.tell(ctx, s)
		if err != nil {
			return err
		}
		if told != nil {
			e.Cases = append(e.Cases, told)
		}
	}
	return nil
}

// tell replays a case. An invalid one has no story, and joins the problems.
func (l *listing) tell(ctx context.Context, s corpus.Entry) (*story, error) {
	r, err := replayCase(ctx, l.Worker, s.Case, l.Known)
	if err != nil {
		return nil, err
	}
	if r.Err != nil {
		l.problems = append(l.problems, fmt.Errorf("%s: %w", s.Name, r.Err))
		return nil, nil
	}
	for _, sentence := range r.Skipped {
		l.problems = append(l.problems, fmt.Errorf("%s: %s", s.Name, sentence))
	}
	if r.File, r.Command = s.Name, l.Command(s.Name); s.BuiltIn {
		// It is run in the repository, where the path to this program may lead nowhere.
		r.Command = "bin/bridgefuzz replay corpus/" + s.Name
	}
	return storyOf(s, r), nil
}

// entries returns them in the order of the work list.
func (l *listing) entries() []*entry {
	return slices.SortedFunc(slices.Values(slices.AppendSeq(l.others, maps.Values(l.findings))), func(a, b *entry) int {
		return cmp.Or(catalogue.ByRank(a.Entry, b.Entry), props.ByHarm(a.worst, b.worst), b.Hits-a.Hits, cmp.Compare(a.Name, b.Name))
	})
}
