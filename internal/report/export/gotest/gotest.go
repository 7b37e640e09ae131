// Package gotest writes a case as a Go test for the bridge's own repository.
//
// A test is about one gRPC request. It declares the provider, sends the request, and asserts what the mended bridge
// answers. Where the case is two plain configurations, it has the bridge's crosstests.Diff make the request.
package gotest

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/corpus"
	"github.com/bridgefuzz/bridgefuzz/fixes"
	"github.com/bridgefuzz/bridgefuzz/internal/check"
	"github.com/bridgefuzz/bridgefuzz/internal/model/release"
	"github.com/bridgefuzz/bridgefuzz/internal/report"
	"github.com/bridgefuzz/bridgefuzz/internal/run/bridge"
	"github.com/bridgefuzz/bridgefuzz/internal/run/transcript"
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

// ErrInexpressible marks a case, or a violation, that no test of one request can show.
var ErrInexpressible = errors.New("no test of one request can show this")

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

// A Writer writes tests.
type Writer struct {
	// Licence is the comment that starts the bridge's files.
	Licence []byte
	// Fixes holds the whole series.
	Fixes fixes.Set
}

// Write returns the test for a case, given the result of checking it. Any text will do for a name.
func (w Writer) Write(ctx context.Context, name string, c *scenario.Case, result *props.Result) (*Test, error) {
	if c.Binary != "" {
		return nil, inexpressible("the bridge's tests cannot run a real provider's binary")
	}
	// What the provider is given is no part of a test, unless the case is about that.
	violations := slices.DeleteFunc(slices.Clone(result.Violations), func(v trace.Violation) bool {
		return props.SameRequest.Is(v) && !props.SameRequest.Is(props.SavedFor(c))
	})
	x := &exchange{Case: c}
	if len(violations) > 0 {
		x = about(c, store.MainViolation(c, violations))
	}
	if err := x.find(ctx, w.Fixes); err != nil {
		return nil, err
	}
	file, function := named(name)
	return w.write(&Test{File: file + "_cross_test.go", Func: "TestCross" + function}, x, "On bridge "+bridge.Version())
}

// ForFix returns a test of a witness that passes with its finding's fix, and fails with only what that builds on.
func (w Writer) ForFix(ctx context.Context, name string, witness corpus.Entry) (*Test, error) {
	c, id := witness.Case, witness.Case.Finding.ID
	pinned, err := check.Record(ctx, c, nil, transcript.Options{ExtraPlans: true})
	if err != nil {
		return nil, err
	}
	violations := slices.DeleteFunc(props.Judge(c, pinned.Steps).Violations, func(v trace.Violation) bool { return !check.Shows(witness, v) })
	if len(violations) == 0 {
		return nil, inexpressible("one run of the witness does not show its bug")
	}
	violations[0].Finding, violations[0].Findings = id, []string{id}
	x := about(c, violations[0])
	if err := x.findFixed(ctx, w.Fixes, id); err != nil {
		return nil, err
	}
	file, function := named(name)
	return w.write(&Test{File: "regress_" + file + "_test.go", Func: "TestRegress" + function}, x, "Before the fix")
}

func (w Writer) write(test *Test, x *exchange, where string) (_ *Test, err error) {
	outcome := "Pulumi does as Terraform does."
	if test.Goal = x.goal; x.goal != nil {
		found := *x.goal
		found.Finding, found.Findings = "", nil
		outcome = "it shows " + report.Sentence(found)
	}
	s := &source{Release: release.At(x.Case, x.call.Step)}
	for _, variable := range x.flags {
		s.setenv(variable, "true")
	}
	if x.fitsCrossTest() {
		x.writeCrossTest(s)
	} else if err := x.writeReplay(s); err != nil {
		return nil, err
	}
	pkg := "tests"
	if test.Dir = SDKv2Dir; s.usesFrameworkBridge() {
		test.Dir, pkg = FrameworkDir, "tfbridgetests"
	}
	doc := comment(x.Title, x.Source, fmt.Sprintf("Exported from a case by bridgefuzz. %s, %s", where, outcome))
	test.Source, err = s.file(fmt.Sprintf("%spackage %s\n\n", w.Licence, pkg), doc, test.Func)
	return test, err
}

var nameWords = regexp.MustCompile(`[a-z0-9]+`)

// named returns a name as a file and as a function have it. A file's must get an ending, or could read as a build constraint.
func named(name string) (file, function string) {
	const longestName = 80
	words := nameWords.FindAllString(strings.ToLower(name[:min(len(name), longestName)]), -1)
	if len(words) == 0 {
		words = []string{"case"}
	}
	return strings.Join(words, "_"), strings.Join(each(words, capital), "")
}
