package main

import (
	"fmt"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// A progress shows how far a search has come. It shows nothing unless it has a terminal.
type progress struct {
	bar         *progressbar.ProgressBar
	start, last time.Time
	from, cases int
	limit       time.Duration
}

const (
	barSteps    = 1000
	barInterval = 100 * time.Millisecond
)

func newProgress(out *os.File, from, cases int, limit time.Duration) *progress {
	p := &progress{start: time.Now(), from: from, cases: cases, limit: limit}
	if term.IsTerminal(int(out.Fd())) {
		p.bar = progressbar.NewOptions(barSteps, progressbar.OptionSetWriter(out), progressbar.OptionSetWidth(20),
			progressbar.OptionShowDescriptionAtLineEnd(), progressbar.OptionSetRenderBlankState(true))
	}
	return p
}

func (p *progress) show(cases, failures int) {
	if p.bar == nil || time.Since(p.last) < barInterval {
		return
	}
	p.last = time.Now()
	elapsed, done := time.Since(p.start).Seconds(), 0.0
	if p.cases > 0 {
		done = float64(cases) / float64(p.cases)
	}
	if p.limit > 0 {
		done = max(done, elapsed/p.limit.Seconds())
	}
	p.bar.Describe(fmt.Sprintf("%d cases, %.0f/s, %d new", cases, float64(cases-p.from)/elapsed, failures))
	_ = p.bar.Set(min(int(done*barSteps), barSteps-1)) // a full bar could no longer be redrawn or cleared
}

func (p *progress) clear() {
	if p.bar != nil {
		_ = p.bar.Clear()
	}
}
