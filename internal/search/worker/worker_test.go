package worker

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/bridgefuzz/bridgefuzz/gen"
	"github.com/bridgefuzz/bridgefuzz/internal/search/campaign"
	"github.com/bridgefuzz/bridgefuzz/internal/support/child"
	"github.com/bridgefuzz/bridgefuzz/internal/support/testflag"
	"github.com/bridgefuzz/bridgefuzz/props"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// TestMain lets the test binary be its own worker.
func TestMain(m *testing.M) {
	var err error
	switch os.Args[len(os.Args)-1] {
	case "real-worker":
		err = Serve(nil)
	case "scripted-worker":
		child.HeapLimit = 256 << 20
		err = child.Serve(act)
	case "broken-worker":
		err = errors.New("no corpus")
	default:
		os.Exit(m.Run())
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "bridgefuzz:", err)
		os.Exit(2)
	}
}

// A script tells a scripted worker what to do with the case that has it as its title.
type script struct {
	// OnCheck and OnShrink are "die", "be killed", "be killed once", "freeze", "swell", "wait" (until stopped) or nothing.
	OnCheck, OnShrink string
	Violations        []scripted
	// Mark is a file that a worker makes before it is killed.
	Mark string
	// Cause sets the shrunk case apart from others with the same key.
	Cause string
}

type scripted struct {
	Symptom, Finding string
	// Shrinking strips a violation of every tag but "set".
	Tags []string
}

var hung bool // in a worker: it has reported a hang

func act(ctx context.Context, asked request) reply {
	c, err := scenario.Decode(asked.Case)
	if err != nil {
		panic(err)
	}
	var s script
	if err := json.Unmarshal([]byte(c.Title), &s); err != nil {
		panic(err)
	}
	if hung {
		panic("used after a hang")
	}
	behaviour := s.OnCheck
	if asked.Job == shrinkJob {
		behaviour = s.OnShrink
	}
	switch behaviour {
	case "die":
		panic("scripted death")
	case "be killed", "be killed once":
		if os.Mkdir(s.Mark, 0o700) == nil || behaviour == "be killed" {
			_ = syscall.Kill(os.Getpid(), syscall.SIGKILL)
			time.Sleep(time.Hour)
		}
	case "freeze":
		time.Sleep(time.Hour)
	case "swell":
		for held := [][]byte{}; ; time.Sleep(10 * time.Millisecond) {
			held = append(held, make([]byte, 32<<20))
			runtime.KeepAlive(held)
		}
	case "wait":
		<-ctx.Done()
	}
	if v := asked.Violation; asked.Job == shrinkJob {
		hung = v.Symptom == props.Hang.Name
		v.Tags = slices.DeleteFunc(v.Tags, func(tag string) bool { return tag != "set" })
		c.Schema = scenario.Schema{"f" + strconv.Itoa(len(v.Tags)) + v.Symptom + s.Cause: {Type: scenario.TypeInt, Optional: true}}
		outcome := campaign.Outcome{NotJudged: campaign.NotJudged{Interrupted: ctx.Err() != nil}, Violations: []trace.Violation{v}}
		return reply{Outcome: outcome, Case: c.Encode()}
	}
	r := reply{Outcome: campaign.Outcome{Actions: []scenario.Action{scenario.Update}}}
	for _, v := range s.Violations {
		hung = hung || v.Symptom == props.Hang.Name
		r.Violations = append(r.Violations, trace.Violation{
			Property: props.NoCrash.Name, Symptom: v.Symptom, Finding: v.Finding, Findings: strings.Fields(v.Finding), Tags: v.Tags,
		})
	}
	return r
}

func workers(t *testing.T, kind string, patience time.Duration) func() campaign.Checker {
	t.Helper()
	program, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	return func() campaign.Checker { return &Worker{Command: []string{program, kind}, patience: patience} }
}

func newCampaign(t *testing.T, kind string) campaign.Campaign {
	t.Helper()
	return campaign.Campaign{Workers: 1, NewChecker: workers(t, kind, 0), Save: func(f campaign.Failure) (string, error) {
		return fmt.Sprint(f.Index), nil
	}}
}

func scriptedCampaign(t *testing.T, scripts ...script) campaign.Campaign {
	t.Helper()
	c := newCampaign(t, "scripted-worker")
	c.Cases = len(scripts)
	c.Case = func(index int) *scenario.Case {
		title, _ := json.Marshal(scripts[min(index, len(scripts)-1)])
		return &scenario.Case{
			Title:  string(title),
			Schema: scenario.Schema{"f" + strconv.Itoa(index): {Type: scenario.TypeInt, Optional: true}},
			Steps:  []scenario.Step{{Op: scenario.Refresh}},
		}
	}
	return c
}

func fails(symptom string, tags ...string) script {
	return script{Violations: []scripted{{Symptom: symptom, Tags: tags}}}
}

// expect runs a campaign, and checks its failures, each written as "index symptom [tags] shrunk".
func expect(ctx context.Context, t *testing.T, c campaign.Campaign, want ...string) campaign.Summary {
	t.Helper()
	summary, err := c.Run(ctx)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, f := range summary.New {
		got = append(got, fmt.Sprint(f.File, " ", f.Violation.Symptom, " ", f.Violation.Tags, " ", f.Shrunk))
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("failures (-want +got):\n%s", diff)
	}
	return summary
}

func TestWorkersChangeNothing(t *testing.T) {
	testflag.Long(t)
	outcome := func(count int) (campaign.Summary, []string) {
		c := newCampaign(t, "real-worker")
		c.Cases, c.Workers = 12, count
		c.Case = func(index int) *scenario.Case { return gen.Search{}.FromSeed(1, index) }
		summary, err := c.Run(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		var failures []string
		for _, f := range summary.New {
			failures = append(failures, fmt.Sprintln(f.Index, f.Violation, string(f.Case.Encode())))
		}
		summary.New = nil
		return summary, failures
	}
	alone, foundAlone := outcome(1)
	together, foundTogether := outcome(3)
	if diff := cmp.Diff(alone, together) + cmp.Diff(foundAlone, foundTogether); diff != "" {
		t.Errorf("-1 worker +3 workers:\n%s", diff)
	}
	if alone.Cases != 12 || alone.Comparisons() == 0 || len(foundAlone) < 2 {
		t.Errorf("too little ran: %+v", alone)
	}
}

func TestEveryNewViolationInACaseCounts(t *testing.T) {
	s := script{
		Violations: []scripted{{Symptom: "a", Finding: "old"}, {Symptom: "a"}, {Symptom: "b", Finding: "old"}, {Symptom: "b"}, {Symptom: "b"}},
	}
	summary := expect(t.Context(), t, scriptedCampaign(t, s, s), "0 a [] true", "0 b [] true")
	if summary.Known["old"] != 2 || summary.Comparisons() != 2 {
		t.Errorf("want 2 hits and 2 comparisons: %+v", summary)
	}
}

func TestOneBugDoesNotHideAnother(t *testing.T) {
	plain, incidental, other := fails("a"), fails("a", "computed"), fails("a", "set")
	for workers := 1; workers <= 4; workers += 3 {
		// The other bug passes for the first as its 3rd hit, and is caught as the 4th.
		c := scriptedCampaign(t, incidental, plain, incidental, other, other, other)
		c.Workers = workers
		expect(t.Context(), t, c, "0 a [] true", "4 a [set] true")
		// The other way round, the plain one lacks a tag of its precedent.
		c = scriptedCampaign(t, other, plain)
		c.Workers = workers
		expect(t.Context(), t, c, "0 a [set] true", "1 a [] true")
	}
}

func TestAKeyKeepsAFewDistinctCasesAndCountsTheRest(t *testing.T) {
	var scripts []script
	for i := range 17 {
		scripts = append(scripts, fails("a"))
		scripts[i].Cause = strconv.Itoa(i)
	}
	summary := expect(t.Context(), t, scriptedCampaign(t, scripts...), "0 a [] true", "2 a [] true", "4 a [] true")
	if summary.PassedOver != 14 {
		t.Errorf("passed over %d, want 14", summary.PassedOver)
	}
}

func TestASearchThatGoesOnDoesNotPassOverAnotherCause(t *testing.T) {
	cause := func(name string) script {
		s := fails("a")
		s.Cause = name
		return s
	}
	var earlier []campaign.Hit
	for i := range campaign.CasesPerKey {
		earlier = append(earlier, expect(t.Context(), t, scriptedCampaign(t, cause(strconv.Itoa(i))), "0 a [] true").New[0].Hit)
	}
	c := scriptedCampaign(t, cause("0"), cause("1"), cause("other"), cause("0"))
	c.Earlier = earlier
	if summary := expect(t.Context(), t, c, "2 a [] true"); summary.PassedOver != 3 {
		t.Errorf("passed over %d, want 3", summary.PassedOver)
	}
}

func TestADeadWorkerCostsOneCase(t *testing.T) {
	dies := script{OnCheck: "die"}
	summary := expect(t.Context(), t, scriptedCampaign(t, script{}, dies, script{}, dies, fails("a")), "1 death [] false", "4 a [] true")
	if summary.Cases != 5 || summary.Comparisons() != 3 || !strings.Contains(summary.New[0].Violation.Message, "panic: scripted death") {
		t.Errorf("%+v", summary)
	}
}

func TestAKilledWorkerIsNoFaultOfTheBridges(t *testing.T) {
	once, always := script{OnCheck: "be killed once", Mark: filepath.Join(t.TempDir(), "mark")}, script{OnCheck: "be killed"}
	summary := expect(t.Context(), t, scriptedCampaign(t, once, always))
	if summary.Comparisons() != 1 || !slices.Equal(summary.Aborted, []int{1}) {
		t.Errorf("%+v", summary)
	}
}

func TestAWorkerThatRunsOutOfMemoryCostsOneCase(t *testing.T) {
	summary := expect(t.Context(), t, scriptedCampaign(t, script{OnCheck: "swell"}, script{}), "0 death [] false")
	if summary.Cases != 2 || summary.Comparisons() != 1 || !strings.Contains(summary.New[0].Violation.Message, "out of memory") {
		t.Errorf("%+v", summary)
	}
}

func TestAFrozenWorkerCostsOneCase(t *testing.T) {
	testflag.Long(t)
	c := scriptedCampaign(t, script{OnCheck: "freeze"}, script{})
	c.NewChecker = workers(t, "scripted-worker", 3*time.Second)
	if summary := expect(t.Context(), t, c); summary.Cases != 2 || summary.Comparisons() != 1 || !slices.Equal(summary.Aborted, []int{0}) {
		t.Errorf("%+v", summary)
	}
}

func TestAWorkerIsReplacedAfterAHang(t *testing.T) {
	expect(t.Context(), t, scriptedCampaign(t, fails(props.Hang.Name), script{}, script{}), "0 hang [] true")
}

func TestAFailureOutlivesTheWorkerThatShrinksIt(t *testing.T) {
	s := fails("a", "computed")
	s.OnShrink = "die"
	expect(t.Context(), t, scriptedCampaign(t, s, script{}), "0 a [computed] false")
}

func TestAnInterruptKeepsWhatWasFound(t *testing.T) {
	testflag.Long(t)
	for _, onShrink := range []string{"wait", "freeze"} {
		s := fails("a")
		s.OnShrink = onShrink
		c := scriptedCampaign(t, s, script{})
		c.Cases, c.Workers = 0, 2
		ctx, cancel := context.WithCancel(t.Context())
		c.Progress = func(cases, _ int) {
			if cases == 100 {
				cancel()
			}
		}
		expect(ctx, t, c, "0 a [] false")
		cancel()
	}
}

func TestTimeEndsASearchThatIsStuck(t *testing.T) {
	c := scriptedCampaign(t, script{OnCheck: "freeze"})
	c.Cases, c.Time = 0, time.Millisecond
	if summary := expect(t.Context(), t, c); summary.Cases != 0 {
		t.Errorf("a case that never finished was counted: %+v", summary)
	}
}

func TestErrorsThatAreNoCasesFault(t *testing.T) {
	c := scriptedCampaign(t, fails("a"))
	c.Cases = 0
	full := errors.New("disk full")
	c.Save = func(campaign.Failure) (string, error) { return "", full }
	if _, err := c.Run(t.Context()); !errors.Is(err, full) {
		t.Errorf("got %v, want %v", err, full)
	}
	c.NewChecker = workers(t, "broken-worker", 0)
	if summary, err := c.Run(t.Context()); err == nil || !strings.Contains(err.Error(), "no corpus") || summary.Cases > 0 {
		t.Errorf("got %+v, %v; want the worker's own error", summary, err)
	}
}
