package props_test

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bridgefuzz/bridgefuzz/internal/run/provider"
	"github.com/bridgefuzz/bridgefuzz/internal/search/campaign"
	"github.com/bridgefuzz/bridgefuzz/internal/support/testflag"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// A tally counts what became of each input, and fails a test that judged too few. It is a file with a letter for each,
// since Go's fuzzer runs them in other processes, and says nothing of those that it skips.
type tally string

const tallyVariable = "BRIDGEFUZZ_TALLY"

const judgedMark, skippedMark, unsupportedMark = "j", "s", "u"

func newTally(t testing.TB) tally {
	if testflag.Given("test.fuzzworker") {
		return tally(os.Getenv(tallyVariable))
	}
	file := filepath.Join(t.TempDir(), "tally")
	if isFuzzing() {
		t.Setenv(tallyVariable, file)
	}
	t.Cleanup(func() {
		marks, _ := os.ReadFile(file) // with no input there is none
		if len(marks) == 0 && !isFuzzing() {
			return
		}
		c := campaign.Counts{
			Cases: len(marks), Rejected: bytes.Count(marks, []byte(skippedMark)), Unsupported: bytes.Count(marks, []byte(unsupportedMark)),
		}
		t.Logf("%d inputs were judged, %d skipped and %d unsupported.", c.Judged(), c.Rejected, c.Unsupported)
		if err := c.TooFewJudged(); err != nil {
			t.Error(err)
		}
	})
	return tally(file)
}

// count notes an input, and why it was not judged, if it was not.
func (t tally) count(unjudged error) {
	mark := judgedMark
	if errors.Is(unjudged, provider.ErrUnsupported) {
		mark = unsupportedMark
	} else if unjudged != nil {
		mark = skippedMark
	}
	if file, err := os.OpenFile(string(t), os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600); err == nil { // or too few are judged
		_, _ = file.WriteString(mark)
		_ = file.Close()
	}
}

const skipAllVariable = "BRIDGEFUZZ_TEST_SKIPS"

// FuzzNothing stands for a search in which every case is invalid.
func FuzzNothing(f *testing.F) {
	if os.Getenv(skipAllVariable) == "" {
		f.Skip("only TestTheFuzzerFailsIfItSkipsItsInputs runs this")
	}
	s := newSearch(f)
	f.Add(0)
	f.Fuzz(func(t *testing.T, _ int) { s.checkInTime(t, new(scenario.Case)) })
}

func TestTheFuzzerFailsIfItSkipsItsInputs(t *testing.T) {
	testflag.Long(t)
	cmd := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^$", "-test.fuzz=^FuzzNothing$", "-test.fuzztime=5x", "-test.parallel=1",
		"-test.fuzzcachedir="+t.TempDir())
	cmd.Env = append(os.Environ(), skipAllVariable+"=1")
	if printed, err := cmd.CombinedOutput(); err == nil || !strings.Contains(string(printed), "only 0 of 5 cases had a step compared") {
		t.Errorf("%v:\n%s", err, printed)
	}
}
