package providertest

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/bridgefuzz/bridgefuzz/corpus"
	"github.com/bridgefuzz/bridgefuzz/internal/check"
	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/internal/model/release"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/internal/report"
	"github.com/bridgefuzz/bridgefuzz/internal/run/engine"
	"github.com/bridgefuzz/bridgefuzz/internal/run/play"
	"github.com/bridgefuzz/bridgefuzz/internal/run/provider"
	"github.com/bridgefuzz/bridgefuzz/props"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// A subject is a resource under test.
type subject struct {
	settings
	test string
	underTest
	tools play.Tools
	known *corpus.Corpus
	// saved holds the cases in the test's own folder.
	saved []corpus.Entry
}

var builtinCorpus = sync.OnceValues(func() (*corpus.Corpus, error) { return corpus.Load() })

func newSubject(test string, config settings, use func(*subject) error) (s *subject, err error) {
	s = &subject{settings: config, test: test}
	s.tools.Provider = func(r release.Release, cloud *provider.Cloud) provider.Provider {
		if r.Previous == nil && r.SchemaVersion < s.version {
			return provider.Provider{Release: r}.Over(cloud)
		}
		return s.start(cloud)
	}
	s.tools.Pulumi = func(*scenario.Case) play.Driver[trace.Pulumi] {
		return play.PulumiModel{Engine: &engine.Engine{Overrides: config.overrides}}
	}
	if err := use(s); err != nil {
		return nil, err
	}
	if err := play.Validate(s.caseOf(scenario.Step{Op: scenario.Refresh})); err != nil {
		return nil, fmt.Errorf("no case can express the resource: %w", err)
	}
	if s.known, err = builtinCorpus(); err != nil {
		return nil, err
	}
	s.saved, err = loadSaved(folder(test))
	return s, err
}

// An unsteadyHashError names a set. It is a bug in the resource, and would be taken for one in the bridge.
type unsteadyHashError string

func (e unsteadyHashError) Error() string {
	return "the resource's hash of " + string(e) + " gives one element several results; does it range over a map?"
}

func (s *subject) check(ctx context.Context, c *scenario.Case) (*props.Result, error) {
	for _, step := range c.Steps {
		if set := s.unsteadyHash(values.Fit(s.schema.Object(), edit.Data(step))); set != "" {
			return nil, unsteadyHashError(set)
		}
	}
	return s.judge(ctx, s.tools, c)
}

// judge matches the test's own findings itself, since their witnesses fail only with the real resource.
func (s *subject) judge(ctx context.Context, tools play.Tools, c *scenario.Case) (*props.Result, error) {
	steps, err := tools.Case(ctx, c)
	if err == nil {
		_, err = tools.Recheck(ctx, c, steps)
	}
	if err != nil {
		return nil, err
	}
	for i := range steps {
		dropValidatorWarnings(&steps[i])
		steps[i].Terraform.Requests = nil // the resource's own code has seen them, and does what it will with them
	}
	result := props.Judge(c, steps)
	for i, v := range result.Violations {
		if j := slices.IndexFunc(s.saved, func(e corpus.Entry) bool { return e.Covers(v) }); j >= 0 {
			id := s.saved[j].Case.Finding.ID
			result.Violations[i].Finding, result.Violations[i].Findings = id, []string{id}
		}
	}
	return result, s.explainByOutline(ctx, tools.Extras, c, result)
}

// explainByOutline marks the violations that are known bugs. The mended bridge cannot run the resource's code, so it is
// asked about the case on a simulated resource. What that does not show in the very same place stays new.
func (s *subject) explainByOutline(ctx context.Context, extras play.Extras, c *scenario.Case, result *props.Result) error {
	checker := check.Checker{Known: s.known, Tools: play.Tools{Extras: extras}}
	// The bug may take a field that no step names, such as one with a default.
	for _, simulate := range []func(*scenario.Case) *scenario.Case{outline, withoutOwnCode} {
		if len(result.New()) == 0 {
			break
		}
		simulated, err := checker.Check(ctx, simulate(c))
		if play.IsUnjudged(err) {
			return err
		} else if err != nil { // no simulated resource has such a schema
			continue
		}
		for i, v := range result.Violations {
			j := slices.IndexFunc(simulated.Violations, func(other trace.Violation) bool { return props.SamePlace(v, other) })
			if v.Finding == "" && j >= 0 {
				result.Violations[i].Finding, result.Violations[i].Findings = simulated.Violations[j].Finding, simulated.Violations[j].Findings
			}
		}
	}
	return nil
}

// dropValidatorWarnings leaves out what the bridge only passes on from the resource, such as that a
// field is deprecated. Terraform warns of those too.
func dropValidatorWarnings(step *trace.Step) {
	drop := func(p *trace.Pulumi) {
		p.Warnings = slices.DeleteFunc(p.Warnings, func(w string) bool { return strings.Contains(w, " verification warning: ") })
	}
	for _, pair := range []*trace.Pair{&step.Pair, step.Reordered, step.Settled} {
		if pair != nil {
			drop(&pair.Pulumi)
		}
	}
	if step.Again != nil {
		drop(step.Again)
	}
}

// story tells what both tools did at each step. It leaves out the schema, which the author has.
func story(c *scenario.Case, result *props.Result) string {
	_, steps, _ := strings.Cut(report.Report{Case: c, Result: result}.Story(), "\n\n")
	return steps
}
