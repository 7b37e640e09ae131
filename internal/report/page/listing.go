package page

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/bridgefuzz/bridgefuzz/corpus"
	"github.com/bridgefuzz/bridgefuzz/internal/model/secret"
	"github.com/bridgefuzz/bridgefuzz/internal/report/catalogue"
	"github.com/bridgefuzz/bridgefuzz/internal/search/journal"
	"github.com/bridgefuzz/bridgefuzz/internal/search/store"
	"github.com/bridgefuzz/bridgefuzz/props"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// A listing sorts the inputs into entries.
type listing struct {
	Request
	in        *inputs
	catalogue []catalogue.Entry
	measured  catalogue.Measurement

	findings map[string]*entry
	// witnesses has those among the inputs, by their finding's id.
	witnesses map[string][]source
	others    []*entry
	problems  []error
}

func newListing(r Request, in *inputs) *listing {
	return &listing{
		Request: r, in: in, catalogue: slices.Concat(catalogue.Of(r.Known)), measured: catalogue.Measured(),
		findings: map[string]*entry{}, witnesses: map[string][]source{},
	}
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
		switch f := s.c.Finding; {
		case f != nil && l.Known != nil:
			id := l.finding(f.ID).Name
			l.witnesses[id] = append(l.witnesses[id], s)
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
	return l.addPatches(ctx)
}

// addPatches stops at the first that cannot be made, since the others would fail for the same cause.
func (l *listing) addPatches(ctx context.Context) (err error) {
	for _, e := range l.entries() {
		if e.Patch() == nil {
			continue
		}
		if e.Mail, err = l.Mail(ctx, e.ID); ctx.Err() != nil {
			return errInterrupted
		} else if err != nil {
			l.problems = append(l.problems, fmt.Errorf("the page lacks patches: %w", err))
			break
		}
	}
	return nil
}

// finding returns the entry for an id, which may be one that a finding formerly had.
func (l *listing) finding(id string) *entry {
	if about, ok := l.lookUp(id); ok {
		id = about.ID
	}
	if l.findings[id] == nil {
		l.findings[id] = &entry{Status: known, Anchor: "finding-" + id, Name: id}
	}
	return l.findings[id]
}

func (l *listing) lookUp(id string) (catalogue.Entry, bool) {
	i := slices.IndexFunc(l.catalogue, func(e catalogue.Entry) bool { return e.ID == id })
	if i < 0 {
		i = slices.IndexFunc(l.catalogue, func(e catalogue.Entry) bool { return slices.Contains(e.Formerly, id) })
	}
	if i < 0 {
		return catalogue.Entry{}, false
	}
	return l.catalogue[i], true
}

// addCase lists a case that is no witness by what it does now.
func (l *listing) addCase(ctx context.Context, s source, firstSeen map[string]int) error {
	const hashDigits = 12
	told, violations, err := l.tell(ctx, s)
	if told == nil {
		return err
	}
	hash := store.Hash(s.c)
	e := &entry{
		Status: passing, Anchor: "case-" + hash[:hashDigits], Name: s.file, Report: s.c.Source,
		Title: prose(cmp.Or(told.title, "A case with no title")), First: firstSeen[hash], Cases: []*story{told},
	}
	uncovered := slices.DeleteFunc(slices.Clone(violations), func(v trace.Violation) bool { return v.Finding != "" })
	switch {
	case len(uncovered) > 0:
		e.Status, e.worst = fresh, store.MainViolation(s.c, uncovered)
		if told.title == "" || told.Saved { // its title is then the message of an earlier day
			e.Title = []span{{Text: e.worst.Message}}
		}
	case len(violations) > 0:
		covering := l.finding(store.MainViolation(s.c, violations).Finding)
		covering.Covered, covering.First = append(covering.Covered, told), earlier(covering.First, e.First)
		return nil
	}
	l.others = append(l.others, e)
	return nil
}

// explain gives a finding its words and its cases: those among the inputs, or else the corpus's.
func (l *listing) explain(ctx context.Context, e *entry) error {
	about, catalogued := l.lookUp(e.Name)
	witnesses := l.witnesses[e.Name]
	if len(witnesses) == 0 {
		for _, w := range about.Witnesses {
			witnesses = append(witnesses, l.in.corpus[w.Case])
		}
		witnesses = distinct(witnesses)
	}
	if len(witnesses) == 0 {
		e.Title = prose("A finding that this corpus does not have")
		return nil
	}
	lead := slices.IndexFunc(witnesses, func(s source) bool { return s.c.Finding.Cause != "" })
	if lead > 0 {
		witnesses = slices.Concat(witnesses[lead:lead+1], witnesses[:lead], witnesses[lead+1:])
	}
	if lead >= 0 || !catalogued {
		about = catalogueEntry(e.Name, witnesses, about.Witnesses)
	}
	e.Title = prose(cmp.Or(secret.Of(about.Witnesses[0].Case).Mask(about.Title()), e.Name))
	about.Explanation = secret.Of(about.Witnesses[0].Case).Case(about.Witnesses[0].Case).Finding.Explanation
	about.Reach = about.ReachIn(l.measured.Table)
	if e.Entry, e.Report, e.worst = about, about.Report(), about.Worst(); e.Intended != "" {
		e.Status = intended
	}
	// The entry is listed under its worst harm, so it opens on a witness of that.
	slices.SortStableFunc(witnesses, func(a, b source) int {
		return cmp.Compare(props.Harm(props.SavedFor(a.c)).Rank(), props.Harm(props.SavedFor(b.c)).Rank())
	})
	for _, s := range witnesses {
		told, _, err := l.tell(ctx, s)
		if err != nil {
			return err
		}
		if told != nil {
			e.Cases = append(e.Cases, told)
		}
	}
	return nil
}

// catalogueEntry puts files ahead of the corpus's witnesses, since a file may be newer than its built-in copy.
func catalogueEntry(id string, files []source, catalogued []corpus.Entry) catalogue.Entry {
	about := catalogue.Entry{ID: id, Explanation: files[0].c.Finding.Explanation}
	for _, s := range files {
		about.Witnesses = append(about.Witnesses, corpus.Entry{Name: s.file, Case: s.c})
	}
	about.Witnesses = append(about.Witnesses, catalogued...)
	return about
}

// tell replays a case. An invalid one has no story, and joins the problems.
func (l *listing) tell(ctx context.Context, s source) (*story, []trace.Violation, error) {
	r, err := replayCase(ctx, l.Worker, s.c, l.Known)
	if err != nil {
		return nil, nil, err
	}
	if r.Err != nil {
		l.problems = append(l.problems, fmt.Errorf("%s: %w", s.file, r.Err))
		return nil, nil, nil
	}
	for _, sentence := range r.Skipped {
		l.problems = append(l.problems, fmt.Errorf("%s: %s", s.file, sentence))
	}
	command := l.Command(s.file)
	if s.builtIn { // it is run in the repository, where the path to this program may lead nowhere
		command = "bin/bridgefuzz replay " + s.file
	}
	return storyOf(s, r, command), r.Result.Violations, nil
}

// entries returns them in the order of the work list.
func (l *listing) entries() []*entry {
	return slices.SortedFunc(slices.Values(slices.AppendSeq(l.others, maps.Values(l.findings))), func(a, b *entry) int {
		return cmp.Or(catalogue.ByRank(a.Entry, b.Entry), props.ByHarm(a.worst, b.worst), b.Hits-a.Hits, cmp.Compare(a.Name, b.Name))
	})
}
