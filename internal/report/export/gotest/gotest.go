// Package gotest writes a case as a Go test for the bridge's own repository.
//
// A failing case's test asserts what is right about one violation, so it fails until the bug is
// fixed. Its provider is simpler than the case's, so it is rehearsed in process first, and no test
// is written unless it shows the same violation.
package gotest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/internal/report"
	"github.com/bridgefuzz/bridgefuzz/internal/run/bridge"
	"github.com/bridgefuzz/bridgefuzz/internal/search/store"
	"github.com/bridgefuzz/bridgefuzz/props"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// The folders of the bridge's repository that each SDK's tests belong in.
const (
	SDKv2Dir     = "pkg/tests/diff_test"
	FrameworkDir = "pkg/pf/tests/diff_test"
)

// ErrInexpressible marks a case, or a violation, that no test in the bridge's harness can show.
var ErrInexpressible = errors.New("the bridge's test harness cannot express this case")

func inexpressible(format string, args ...any) error {
	return fmt.Errorf("%w: %s", ErrInexpressible, fmt.Sprintf(format, args...))
}

// A Test is a Go file with one test function, and no other declaration that could clash.
type Test struct {
	Dir, File, Func string
	Source          []byte
	// Goal is the violation that the test fails for. It is nil for a case that passes.
	Goal *trace.Violation
}

// Command runs the test from the root of the bridge's repository.
func (t *Test) Command() string { return fmt.Sprintf("go test ./%s -run '^%s$'", t.Dir, t.Func) }

// Write returns the test for a case, given the result of checking it. Any text will do for a name.
func Write(ctx context.Context, name string, c *scenario.Case, result *props.Result) (*Test, error) {
	test := named(name)
	// What the provider is given is no part of a test, unless the case is about that.
	if violations := slices.DeleteFunc(slices.Clone(result.Violations), func(v trace.Violation) bool {
		return props.SameRequest.Is(v) && !props.SameRequest.Is(props.SavedFor(c))
	}); len(violations) > 0 {
		test.Goal = new(store.Lead(c, violations))
	}
	if c.Binary != "" {
		return nil, inexpressible("the harness cannot run a real provider's binary")
	} else if test.Goal != nil && props.SameRequest.Is(*test.Goal) {
		return nil, inexpressible("same-request (%s) needs a provider that notes all that it is given", test.Goal.Symptom)
	}
	p, err := newPlot(ctx, c, result.Steps, test.Goal)
	if err != nil {
		return nil, err
	}
	if err := cmp.Or(p.checkNames(), p.checkAssets(), p.harnessOf(p.SDKAt(p.last())).checkOverrides()); err != nil {
		return nil, err
	}
	if err := p.rehearse(ctx); err != nil {
		return nil, err
	}
	var s source
	describe(&s, c, test.Goal, len(c.Steps)-len(p.Steps))
	s.line("func %s(t *testing.T) {\nt.Parallel()\n", test.Func)
	if p.fitsDiff(ctx) {
		err = p.writeDiff(&s)
	} else {
		err = p.writeSteps(&s)
	}
	if err != nil {
		return nil, err
	}
	s.line("}")
	home := p.host().home()
	test.Dir = home.dir
	test.Source, err = s.file(home)
	return test, err
}

var nameWords = regexp.MustCompile(`[a-z0-9]+`)

func named(name string) *Test {
	words := nameWords.FindAllString(strings.ToLower(name), 20)
	if len(words) == 0 {
		words = []string{"case"}
	}
	// A file name that ended with the case's own word could read as a build constraint, like "windows".
	test := &Test{File: strings.Join(words, "_") + "_cross_test.go", Func: "TestCross"}
	for _, word := range words {
		test.Func += capital(word)
	}
	return test
}

func describe(s *source, c *scenario.Case, goal *trace.Violation, omitted int) {
	outcome := "Pulumi does as Terraform does."
	if omitted > 0 {
		outcome += " The test leaves out " + report.Count(omitted, "step") + " that cannot be compared."
	}
	if goal != nil {
		found := *goal
		found.Finding, found.Findings = "", nil
		outcome = "this fails with " + report.Sentence(found)
	}
	s.comment(c.Title, c.Source, fmt.Sprintf("Exported by bridgefuzz. On bridge %s, %s", bridge.Version(), outcome))
}
