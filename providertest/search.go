package providertest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/bridgefuzz/bridgefuzz/internal/report"
	"github.com/bridgefuzz/bridgefuzz/internal/run/play"
	"github.com/bridgefuzz/bridgefuzz/internal/search/campaign"
	"github.com/bridgefuzz/bridgefuzz/internal/search/reduce"
	"github.com/bridgefuzz/bridgefuzz/internal/search/shrink"
	"github.com/bridgefuzz/bridgefuzz/props"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

const (
	// leastValid is the share of valid cases below which a pass would mean little.
	leastValid  = 0.5
	shrinkLimit = time.Minute
)

func (s *subject) search(t testing.TB) {
	if len(s.unfilled) > 0 {
		t.Logf("No valid value is known for %s. Give some with providertest.Values.", strings.Join(s.unfilled, ", "))
	}
	c := &checker{subject: s, rejections: map[string]int{}}
	summary, err := campaign.Campaign{
		Case: func(index int) *scenario.Case { return s.caseAt(t.Context(), index) }, Cases: s.cases,
		// One worker, since a provider's code need not be safe to run twice at once.
		Workers: 1, NewChecker: func() campaign.Checker { return c }, MostPerFamily: 1, Save: s.save,
	}.Run(t.Context())
	if err != nil {
		t.Error(err)
	}
	if c.unsteady != "" {
		t.Logf("Some cases are invalid because %v", c.unsteady)
	}
	valid := summary.Cases - summary.Invalid
	t.Logf("Seed %d: %s, %d valid, %s, %d new. Passed over: %s", s.seed, report.Count(summary.Cases, "case"), valid,
		report.Count(summary.Comparisons(), "comparison"), len(summary.New), cmp.Or(strings.Join(commonest(summary.Known), ", "), "none"))
	for _, f := range summary.New {
		text := report.Sentence(f.Violation)
		if result, err := s.check(t.Context(), f.Case); err == nil {
			text += "\n\n" + story(f.Case, result)
		}
		t.Errorf("%s\nSaved as %s. To run it again: %s", text, f.File, s.replayCommand(f.File))
	}
	if float64(valid) < leastValid*float64(summary.Cases) {
		t.Errorf("Only %d of %d cases are valid, which is too few to mean anything. %s", valid, summary.Cases, c.advice())
	}
}

// A checker is a campaign.Checker in this process, where the resource's code is.
type checker struct {
	*subject
	// rejections counts the invalid cases by each line of the first error that Terraform has for them.
	rejections map[string]int
	unsteady   unsteadyHashError
}

func (c *checker) Check(ctx context.Context, checked *scenario.Case) (outcome campaign.Outcome, err error) {
	result, err := c.check(ctx, checked)
	if errors.Is(err, play.ErrAborted) && ctx.Err() == nil {
		return outcome, err
	} else if err != nil {
		errors.As(err, &c.unsteady)
		c.rejections[err.Error()]++
		return campaign.Outcome{NotJudged: campaign.NotJudged{Invalid: true, Interrupted: ctx.Err() != nil}}, nil
	}
	if i := slices.IndexFunc(result.Steps, func(s trace.Step) bool { return s.Terraform.Failed() }); i >= 0 {
		for reason := range strings.SplitSeq(result.Steps[i].Terraform.Error, "\n") {
			c.rejections[reason]++
		}
	}
	return campaign.OutcomeOf(checked, result).WithNewHits(checked), nil
}

func (c *checker) Shrink(ctx context.Context, hit campaign.Hit) (campaign.Failure, error) {
	ctx, cancel := context.WithTimeout(ctx, shrinkLimit)
	defer cancel()
	check := func(tools play.Tools, candidate *scenario.Case) (*props.Result, error) {
		return c.judge(ctx, tools, candidate)
	}
	hit.Case, hit.Violation = shrink.Shrinker{Tools: c.tools, Check: check, Reduce: reduce.Steps}.Violation(ctx, hit.Case, hit.Violation)
	return campaign.Failure{Hit: hit, Shrunk: ctx.Err() == nil}, nil
}

func (*checker) Stop() {}

// advice says why Terraform rejects cases, and what the author can do about it.
func (c *checker) advice() string {
	const mostReasons = 3
	reasons := commonest(c.rejections)
	text := "Terraform's commonest errors:\n  " + strings.Join(reasons[:min(len(reasons), mostReasons)], "\n  ")
	if strings.Contains(text, "panic: ") && c.meta == nil {
		return text + "\nIf CustomizeDiff needs the provider's meta, give it one with providertest.Meta."
	}
	return text + "\nGive values that the resource accepts with providertest.Values."
}

// commonest lists each key with its count, the highest first.
func commonest(counts map[string]int) (lines []string) {
	keys := slices.Sorted(maps.Keys(counts))
	slices.SortStableFunc(keys, func(a, b string) int { return counts[b] - counts[a] })
	for _, key := range keys {
		lines = append(lines, fmt.Sprintf("%s (%d)", key, counts[key]))
	}
	return lines
}
