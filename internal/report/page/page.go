// Package page makes one self-contained HTML page of what searches found, or of the corpus.
package page

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	"github.com/bridgefuzz/bridgefuzz/corpus"
	"github.com/bridgefuzz/bridgefuzz/internal/providers/dump"
	"github.com/bridgefuzz/bridgefuzz/internal/report"
	"github.com/bridgefuzz/bridgefuzz/internal/run/bridge"
	"github.com/bridgefuzz/bridgefuzz/internal/search/campaign"
	"github.com/bridgefuzz/bridgefuzz/internal/search/journal"
	"github.com/bridgefuzz/bridgefuzz/props/harm"
)

// A Request says what a page is about.
type Request struct {
	// Paths are files and directories. With none, the page is about Known.
	Paths []string
	// Known is nil if every failure is to be new.
	Known *corpus.Corpus
	// Worker tries each case in another process, before this one risks it.
	Worker Worker
	// Command returns the shell command that replays a file.
	Command func(file string) string
}

// A Page is ready to be rendered.
type Page struct {
	Paths  []string
	Bridge string
	// Problems are the inputs that could not be used. Each names its file.
	Problems []error
	// Search is nil if no input has a record of one.
	Search *search
	Groups []group
	// New and Known count the entries in Groups, and Fixed those of the known that this bridge does not have.
	New, Known, Fixed    int
	Differences, Passing []*entry
	Maps                 []triedMap
}

// A search sums up the runs.
type search struct {
	campaign.Counts
	Runs, Unfinished int
	Seeds, Bridges   []string
	Plot             plot
	// Unjudged has the summary's sentences on what was not judged, and Skipped the resources that no case can express.
	Unjudged []string
	Skipped  []dump.Skipped
}

// A group is the entries of one class of harm.
type group struct {
	Name, Meaning string
	Entries       []*entry
}

// unclassed stands for the harm of a finding of which only the id is known.
var unclassed = harm.Class{Name: "harm not known", Meaning: "The search hit these findings, but this corpus does not have them."}

// Build reads and replays everything that the page shows. An error is no input's fault.
func Build(ctx context.Context, r Request) (*Page, error) {
	in, err := readInputs(r)
	if err != nil {
		return nil, err
	}
	l := newListing(r, in)
	if err := l.fill(ctx); err != nil {
		return nil, err
	}
	p := &Page{Paths: r.Paths, Bridge: bridge.Version(), Problems: slices.Concat(in.problems, l.problems)}
	p.arrange(l.entries())
	if len(in.runs) == 0 {
		p.Maps = mapsOf(triedBy(in.cases))
		return p, nil
	}
	p.Search = searchOf(in.runs)
	p.Search.Plot = plotOf(p.Search.Cases, p.Groups)
	p.Maps = mapsOf(p.Search.Tried)
	return p, nil
}

func (p *Page) arrange(entries []*entry) {
	byHarm := map[string][]*entry{}
	for _, e := range entries {
		switch e.Status {
		case intended:
			p.Differences = append(p.Differences, e)
			continue
		case passing:
			p.Passing = append(p.Passing, e)
			continue
		case fresh:
			p.New++
		case known:
			p.Known++
		}
		if e.Fixed() {
			p.Fixed++
		}
		byHarm[e.Harm()] = append(byHarm[e.Harm()], e)
	}
	for _, class := range append(slices.Clip(harm.Classes), unclassed) {
		if members := byHarm[class.Name]; len(members) > 0 {
			slices.SortStableFunc(members, func(a, b *entry) int { return cmp.Or(cmp.Compare(b.Status, a.Status), b.met-a.met) }) // new before known
			p.Groups = append(p.Groups, group{class.Name, class.Meaning, members})
		}
	}
}

func searchOf(runs []journal.Run) *search {
	s := &search{Counts: journal.Total(runs), Runs: len(runs)}
	s.Unjudged = report.Unjudged(s.Counts)
	for _, run := range runs {
		s.Seeds = appendNew(s.Seeds, strconv.FormatUint(run.Seed, 10))
		s.Bridges = appendNew(s.Bridges, run.Bridge)
		for _, skipped := range run.Skipped {
			s.Skipped = appendNew(s.Skipped, skipped)
		}
		if !run.Finished {
			s.Unfinished++
		}
	}
	return s
}

func appendNew[T comparable](list []T, item T) []T {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}
