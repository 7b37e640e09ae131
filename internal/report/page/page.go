// Package page makes one self-contained HTML page of what searches found, or of the corpus.
package page

import (
	"context"
	"slices"
	"strconv"

	"github.com/bridgefuzz/bridgefuzz/corpus"
	"github.com/bridgefuzz/bridgefuzz/internal/providers/dump"
	"github.com/bridgefuzz/bridgefuzz/internal/report"
	"github.com/bridgefuzz/bridgefuzz/internal/report/catalogue"
	"github.com/bridgefuzz/bridgefuzz/internal/run/bridge"
	"github.com/bridgefuzz/bridgefuzz/internal/search/campaign"
	"github.com/bridgefuzz/bridgefuzz/internal/search/journal"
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
	// Measured is where the entries' reach comes from.
	Measured catalogue.Measurement
	// New and Known count the entries in Findings, and Fixed those of the known that this bridge does not have.
	New, Known, Fixed              int
	Findings, Differences, Passing []*entry
	Maps                           []triedMap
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

// Build reads and replays everything that the page shows. An error is no input's fault.
func Build(ctx context.Context, r Request) (*Page, error) {
	in, err := readInputs(r)
	if err != nil {
		return nil, err
	}
	l := &listing{Request: r, in: in, findings: map[string]*entry{}}
	l.catalogue, l.measured = slices.Concat(catalogue.Of(r.Known)), catalogue.Measured()
	if err := l.fill(ctx); err != nil {
		return nil, err
	}
	p := &Page{Paths: r.Paths, Bridge: bridge.Version(), Problems: slices.Concat(in.problems, l.problems)}
	p.Measured = l.measured
	p.arrange(l.entries())
	if len(in.runs) == 0 {
		p.Maps = mapsOf(triedBy(in.cases))
		return p, nil
	}
	p.Search = searchOf(in.runs)
	p.Search.Plot = plotOf(p.Search.Cases, p.Findings)
	p.Maps = mapsOf(p.Search.Tried)
	return p, nil
}

func (p *Page) arrange(entries []*entry) {
	byStatus := map[status][]*entry{}
	for _, e := range entries {
		byStatus[e.Status] = append(byStatus[e.Status], e)
		if e.Status == known && e.Fixed() {
			p.Fixed++
		}
	}
	p.New, p.Known = len(byStatus[fresh]), len(byStatus[known])
	p.Findings, p.Differences, p.Passing = slices.Concat(byStatus[fresh], byStatus[known]), byStatus[intended], byStatus[passing]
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
