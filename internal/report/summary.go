package report

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/internal/model/secret"
	"github.com/bridgefuzz/bridgefuzz/internal/providers/dump"
	"github.com/bridgefuzz/bridgefuzz/internal/search/campaign"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// A Search is what a run of the fuzzer came to.
type Search struct {
	Seed        uint64
	Bridge      string
	Seconds     float64
	Interrupted bool
	// Resumed is how many of the cases were checked before this run took the search up. Seconds leaves them out.
	Resumed int
	campaign.Summary
	// Fixed names the known findings that the bridge does not have.
	Fixed []string
	// Skipped holds the real resources that no case can express.
	Skipped []dump.Skipped
	// Providers names the binaries that were searched, and Targets counts their resources.
	Providers []string
	Targets   int
	// Command returns the shell command that replays a saved case.
	Command func(file string) string
}

type jsonSearch struct {
	Seed        uint64                  `json:"seed"`
	Bridge      string                  `json:"bridge"`
	Cases       int                     `json:"cases"`
	Comparisons int                     `json:"comparisons"`
	Invalid     int                     `json:"invalid"`
	Seconds     float64                 `json:"seconds"`
	Interrupted bool                    `json:"interrupted"`
	Actions     map[scenario.Action]int `json:"actions"`
	Known       map[string]int          `json:"known"`
	New         []jsonFailure           `json:"new"`
	Unsupported int                     `json:"unsupported,omitempty"`
	Resumed     int                     `json:"resumed,omitempty"`
	Fixed       []string                `json:"fixed,omitempty"`
	Skipped     []dump.Skipped          `json:"skipped,omitempty"`
	TooSlow     []int                   `json:"too_slow,omitempty"`
	Providers   []string                `json:"providers,omitempty"`
	Lost        map[string]int          `json:"lost,omitempty"`
	Reached     int                     `json:"reached,omitempty"`
	Resources   map[string][]string     `json:"resources,omitempty"`
	Guessed     map[string][]string     `json:"guessed,omitempty"`
	Rejected    int                     `json:"rejected,omitempty"`
	Aborted     []int                   `json:"aborted,omitempty"`
	PassedOver  int                     `json:"passed_over"`
	campaign.StepCounts
}

type jsonFailure struct {
	Property   string   `json:"property"`
	Symptom    string   `json:"symptom"`
	Case       string   `json:"case"`
	Message    string   `json:"message"`
	Tags       []string `json:"facts"`
	Index      int      `json:"index"`
	Shrunk     bool     `json:"shrunk"`
	Resource   string   `json:"resource,omitempty"`
	Regression bool     `json:"regression,omitempty"`
}

// shown returns a failure's violation without the secrets of its case.
func shown(f campaign.Failure) trace.Violation {
	return secret.Of(f.Case).Shown().Violation(f.Violation)
}

func failuresJSON(failures []campaign.Failure) []jsonFailure {
	out := []jsonFailure{}
	for _, f := range failures {
		v := shown(f)
		out = append(out, jsonFailure{
			v.Property, v.Symptom, f.File, v.Message, append([]string{}, v.Tags...), f.Index, f.Shrunk, f.Case.Resource, v.Regression,
		})
	}
	return out
}

// WriteJSON writes the summary as one line of JSON.
func (s Search) WriteJSON(w io.Writer) error {
	out := jsonSearch{
		s.Seed, s.Bridge, s.Cases, s.Comparisons(), s.Invalid, s.Seconds, s.Interrupted, s.Actions, s.Known,
		failuresJSON(s.New), s.Unsupported, s.Resumed, s.Fixed, s.Skipped, s.TooSlow,
		s.Providers, s.Lost, len(s.Reached), map[string][]string{}, map[string][]string{}, s.Rejected, s.Aborted, s.PassedOver, s.StepCounts,
	}
	for id := range s.Resources {
		if out.Resources[id], out.Guessed[id] = s.Hitting(id); len(out.Guessed[id]) == 0 {
			delete(out.Guessed, id)
		}
	}
	return writeLine(w, out)
}

// WriteText writes the summary for a person.
func (s Search) WriteText(w io.Writer) error {
	var p printout
	p.failures("NEW", s.New, s.Command)
	if s.Interrupted {
		p.add(0, "Interrupted. Go on with --resume.")
	}
	p.add(0, "Seed %d, bridge %s: %s in %.1f s, %d invalid.", s.Seed, s.Bridge, Count(s.Cases, "case"), s.Seconds, s.Invalid)
	if s.Resumed > 0 {
		p.add(0, "That time is for the last %d of them, since the search was resumed.", s.Cases-s.Resumed)
	}
	if len(s.Skipped) > 0 {
		p.add(0, "%s", Skipped(s.Skipped))
	}
	if s.Targets > 0 {
		p.add(0, "Plans were compared for %d of %s.", len(s.Reached), Count(s.Targets, "resource"))
	}
	p.counts(s.Counts)
	if len(s.Fixed) > 0 {
		p.add(0, "Known findings that are fixed on this bridge, or came later, and so matched nothing:")
		p.add(4, "%s", strings.Join(s.Fixed, "\n"))
	}
	if s.PassedOver > 0 {
		p.add(0, "Passed over %s, as likely repeats of saved ones.", Count(s.PassedOver, "more failure"))
	}
	p.add(0, "%s.", Count(len(s.New), "new failure"))
	return p.writeTo(w)
}

func (p *printout) failures(label string, failures []campaign.Failure, command func(file string) string) {
	for _, f := range failures {
		p.add(0, "%-7s %s", label, Sentence(shown(f)))
		if f.Case.Resource != "" {
			p.add(4, "It comes from the resource %s.", f.Case.Resource)
		}
		if !f.Shrunk {
			p.add(4, "This case is not fully shrunk.")
		}
		p.add(4, "%s", command(f.File))
	}
	if len(failures) > 0 {
		p.gap()
	}
}

func (p *printout) counts(c campaign.Counts) {
	for _, sentence := range Unjudged(c) {
		p.add(0, "%s", sentence)
	}
	p.add(0, "%s", comparisons(c))
	p.byName(uncompared(c), c.Unjudged)
	p.byName("Steps in which an exception excused something:", c.Excused)
	if len(c.Known) > 0 {
		p.add(0, "Cases that hit a known finding:")
		for _, id := range slices.Sorted(maps.Keys(c.Known)) {
			p.add(0, "%7d %s%s", c.Known[id], id, hitting(c, id))
		}
	}
}

func (p *printout) byName(heading string, counts map[string]int) {
	if len(counts) > 0 {
		p.add(0, "%s", heading)
	}
	for _, name := range slices.Sorted(maps.Keys(counts)) {
		p.add(0, "%7d %s", counts[name], name)
	}
}

func uncompared(c campaign.Counts) string {
	n := 0
	for _, count := range c.Unjudged {
		n += count
	}
	return fmt.Sprintf("%d of %s went uncompared.", n, Count(c.Steps, "step"))
}

// Unjudged returns a sentence for each kind of case that had no step compared.
func Unjudged(c campaign.Counts) (sentences []string) {
	say := func(n int, format string, args ...any) {
		if n > 0 {
			sentences = append(sentences, Count(n, "case")+" "+fmt.Sprintf(format, args...))
		}
	}
	list := func(indices []int) string {
		return strings.ReplaceAll(strings.Trim(fmt.Sprint(indices), "[]"), " ", ", ")
	}
	say(c.Unsupported, "could not run, since the SDK of this bridge is too old for them.")
	say(c.Rejected, "had nothing to compare, since Terraform rejects every step.")
	say(len(c.TooSlow), "ran out of time, and went unjudged: %s. Raise the limit with --case-timeout.", list(c.TooSlow))
	say(len(c.Aborted), "went unjudged, since a process of ours was killed or lost: %s.", list(c.Aborted))
	say(c.LostCases(), "went unjudged, since the provider died, hung or needed its API: %s.", some(slices.Sorted(maps.Keys(c.Lost))))
	return sentences
}

func comparisons(c campaign.Counts) string {
	return fmt.Sprintf("%s: %d no-op, %d update, %d replace.", Count(c.Comparisons(), "comparison"),
		c.Actions[scenario.NoOp], c.Actions[scenario.Update], c.Actions[scenario.Replace])
}

// Skipped counts and names the resources that no case can express.
func Skipped(resources []dump.Skipped) string {
	var p printout
	p.add(0, "Skipped %s that no case can express:", Count(len(resources), "resource"))
	for _, r := range resources {
		p.add(2, "%s: %s", r.Resource, oneLine(r.Cause))
	}
	return p.String()
}

// hitting names the real resources that hit a finding.
func hitting(c campaign.Counts, id string) (text string) {
	all, guessed := c.Hitting(id)
	if sure := slices.DeleteFunc(all, func(name string) bool { return slices.Contains(guessed, name) }); len(sure) > 0 {
		text += ", in " + some(sure)
	}
	if len(guessed) > 0 {
		text += "; with invented code or odd values in " + some(guessed)
	}
	return text
}

// some lists the first few names. The JSON has them all.
func some(names []string) string {
	const most = 3
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return strings.Join(names, ", ")
}
