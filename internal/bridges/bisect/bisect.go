// Package bisect finds the release of the bridge at which a case began, or ceased, to fail.
package bisect

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/mod/semver"

	"github.com/bridgefuzz/bridgefuzz/props"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// A Search is a bisection of releases. Good may be the newer one, and then it finds a fix.
type Search struct {
	Good, Bad string
	// Listed are the releases that are known to exist.
	Listed []string
	// Symptom is what to look for. If it is empty, it is the worst one that Bad has and Good lacks.
	Symptom Symptom
	// Replay returns the case's violations on a release, or why that release cannot be tried.
	Replay func(ctx context.Context, release string) ([]trace.Violation, error)
	// Progress is told what each release that was tried came to.
	Progress func(release, outcome string)
}

// A Result is the two releases on either side of the change, as close as they could be brought.
type Result struct {
	Symptom   Symptom
	Good, Bad string
	// Untried are the releases between the two, which could not be downloaded, built or judged.
	Untried []string
}

// Run carries out the search.
func (s Search) Run(ctx context.Context) (Result, error) {
	symptom, err := s.checkEnds(ctx)
	if err != nil {
		return Result{}, err
	}
	r := Result{Symptom: symptom, Good: s.Good, Bad: s.Bad}
	for open := s.between(); len(open) > 0; {
		middle := len(open) / 2
		release, verdict := open[middle], Unknown
		violations, err := s.Replay(ctx, release)
		if ctx.Err() != nil {
			return r, fmt.Errorf("interrupted between %s, which is good, and %s, which is bad", r.Good, r.Bad)
		}
		if err == nil {
			verdict, err = symptom.Judge(violations)
		}
		switch verdict {
		case Good:
			r.Good, open = release, open[middle+1:]
		case Bad:
			r.Bad, open = release, open[:middle]
		default:
			open = slices.Delete(open, middle, middle+1)
		}
		s.Progress(release, describe(verdict, err))
	}
	s.Good, s.Bad = r.Good, r.Bad
	r.Untried = s.between()
	return r, nil
}

func describe(verdict Verdict, err error) string {
	if err != nil {
		return "skipped: " + err.Error()
	}
	return string(verdict)
}

// checkEnds makes sure that the two releases are what they are said to be, and settles the symptom.
func (s Search) checkEnds(ctx context.Context) (Symptom, error) {
	inBad, err := s.Replay(ctx, s.Bad)
	if err != nil {
		return "", err
	}
	if len(inBad) == 0 {
		return "", fmt.Errorf("the case passes on %s, which was given as bad", s.Bad)
	}
	inGood, err := s.Replay(ctx, s.Good)
	if err != nil {
		return "", err
	}
	symptom := s.Symptom
	if symptom == "" {
		only := slices.DeleteFunc(slices.Clone(inBad), func(v trace.Violation) bool { return slices.ContainsFunc(inGood, SymptomOf(v).matches) })
		if len(only) == 0 {
			only = inBad
		}
		symptom = SymptomOf(props.Worst(only))
	}
	if verdict, _ := symptom.Judge(inBad); verdict != Bad {
		return "", fmt.Errorf("the case does not break %s on %s, which was given as bad", symptom, s.Bad)
	}
	switch verdict, err := symptom.Judge(inGood); verdict {
	case Bad:
		return "", fmt.Errorf("the case breaks %s on %s too, which was given as good", symptom, s.Good)
	case Unknown:
		return "", errors.Join(fmt.Errorf("%s was given as good, but it cannot be judged", s.Good), err)
	case Good:
	}
	s.Progress(s.Bad, string(Bad))
	s.Progress(s.Good, string(Good))
	return symptom, nil
}

// between returns the releases between the two ends, starting from the good one. The bridge skips no
// minor version, so each counts as a release, whether or not the module proxy lists it.
func (s Search) between() []string {
	older, newer := s.Good, s.Bad
	if semver.Compare(older, newer) > 0 {
		older, newer = newer, older
	}
	releases := slices.Clone(s.Listed)
	for n := minor(older); n <= minor(newer); n++ {
		releases = append(releases, fmt.Sprintf("%s.%d.0", semver.Major(older), n))
	}
	releases = slices.DeleteFunc(releases, func(v string) bool {
		return semver.Compare(v, older) <= 0 || semver.Compare(v, newer) >= 0 || semver.Prerelease(v) != ""
	})
	semver.Sort(releases)
	if older != s.Good {
		slices.Reverse(releases)
	}
	return slices.Compact(releases)
}

func minor(version string) int {
	_, digits, _ := strings.Cut(semver.MajorMinor(version), ".")
	n, _ := strconv.Atoi(digits)
	return n
}

// String gives the result as a sentence.
func (r Result) String() string {
	event, last, first := "first bad", r.Good, r.Bad
	if semver.Compare(r.Good, r.Bad) > 0 {
		event, last, first = "first fixed", r.Bad, r.Good
	}
	if len(r.Untried) == 0 {
		return fmt.Sprintf("%s: the %s release is %s, which follows %s.", r.Symptom, event, first, last)
	}
	untried := slices.Clone(r.Untried)
	semver.Sort(untried)
	return fmt.Sprintf("%s: the %s release is after %s, and no later than %s. Those between could not be tried: %s.",
		r.Symptom, event, last, first, strings.Join(untried, ", "))
}
