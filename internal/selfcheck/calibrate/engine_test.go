package calibrate

import (
	"context"
	"flag"
	"runtime"
	"runtime/debug"
	"slices"
	"testing"

	"github.com/bridgefuzz/bridgefuzz/corpus"
	"github.com/bridgefuzz/bridgefuzz/gen"
	"github.com/bridgefuzz/bridgefuzz/internal/run/play"
	"github.com/bridgefuzz/bridgefuzz/internal/run/provider"
	"github.com/bridgefuzz/bridgefuzz/internal/run/switches"
	"github.com/bridgefuzz/bridgefuzz/internal/search/reduce"
	"github.com/bridgefuzz/bridgefuzz/internal/support/testflag"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

var (
	engineCases = flag.Int("engine.cases", 1000, "how many generated cases to play on the real engine")
	engineSeed  = flag.Uint64("engine.seed", 1, "the seed of those cases")
)

// useRealEngine keeps the engine from the user's own plugins and account.
func useRealEngine(t *testing.T) {
	t.Setenv("PULUMI_HOME", t.TempDir())
	t.Setenv("PULUMI_DISABLE_AUTOMATIC_PLUGIN_ACQUISITION", "true")
	// The engine hands each call from goroutine to goroutine, and a second thread would mostly spin.
	threads, garbage := runtime.GOMAXPROCS(1), debug.SetGCPercent(400)
	t.Cleanup(func() { runtime.GOMAXPROCS(threads); debug.SetGCPercent(garbage) })
}

// compareEngines is Compare for Pulumi's side, in process.
func compareEngines(ctx context.Context, c *scenario.Case) (Comparison, error) {
	memo := new(provider.Memo)
	actual, err := playOnRealEngine(ctx, c, memo)
	if err != nil {
		return Comparison{}, err
	}
	result, err := checkModels(ctx, play.Tools{Memo: memo}, c, noTerraform(c), answersOf(actual))
	result.Real = actual
	return result, err
}

func TestTheModelMatchesTheRealEngine(t *testing.T) {
	const mostFailures = 5
	useRealEngine(t)
	if testing.Short() {
		testflag.Default(t, "engine.cases", "40")
	}
	coverage, steps, skipped, failures := Coverage{}, 0, 0, 0
	for i := range *engineCases {
		e := Generated(nil, gen.Features(), *engineSeed, i)
		result, err := compareEngines(t.Context(), e.Case)
		if err != nil && play.Validate(e.Case) != nil { // tfgen rejects a few, and it costs too much to ask it first
			t.Logf("skipped %s: %v", e.Name, err)
			skipped++
			continue
		} else if err != nil {
			t.Fatalf("%s: %v\n%s", e.Name, err, e.Case.Encode())
		}
		coverage.Add(e.Case, result.Real)
		if steps += len(e.Case.Steps); len(result.Mismatches) == 0 {
			continue
		}
		reportShrunk(t, e, result.Mismatches[0])
		if failures++; failures == mostFailures {
			t.Fatalf("gave up after %d cases", i+1)
		}
	}
	t.Logf("%d cases, %d steps\n%s", *engineCases-skipped, steps, coverage)
	for _, name := range gen.Features() {
		if coverage["feature "+name] < *engineCases/200 {
			t.Errorf("only %d cases have the feature %s", coverage["feature "+name], name)
		}
	}
}

func reportShrunk(t *testing.T, e corpus.Entry, m Mismatch) {
	t.Helper()
	c := e.Case.Clone()
	c.Steps = c.Steps[:m.Step+1]
	c = reduce.Case(t.Context(), c, func(smaller *scenario.Case) bool {
		if play.Validate(smaller) != nil {
			return false
		}
		result, _ := compareEngines(t.Context(), smaller) // with an error there is no mismatch
		i := slices.IndexFunc(result.Mismatches, func(found Mismatch) bool { return found.Field == m.Field })
		if i >= 0 {
			m = result.Mismatches[i]
		}
		return i >= 0
	})
	t.Errorf("%s: %s\n%s", e.Name, m, c.Encode())
}

// Each fault is a switch that mends one of the engine's own bugs, after which the model is no longer like the engine.
func TestAFaultInTheModelIsCaught(t *testing.T) {
	testflag.Long(t)
	useRealEngine(t)
	for _, planted := range []struct {
		fault, field string
		features     []string
	}{
		{"write-only-stored", "inputs", []string{"write_only"}},
		{"imported-secret-stays-plain", "inputs", []string{"import", "secret"}},
		{"nested-secret-stays-plain", "outputs", []string{"secret", "map"}},
	} {
		t.Run(planted.fault, func(t *testing.T) {
			const mostCases = 200
			switches.Use([]string{switches.InModel(planted.fault)})
			defer switches.Use(nil)
			for i := range mostCases {
				result, err := compareEngines(t.Context(), gen.Search{Features: planted.features}.FromSeed(1, i))
				if err != nil {
					t.Fatal(err)
				}
				if slices.ContainsFunc(result.Mismatches, func(m Mismatch) bool { return m.Field == planted.field }) {
					return
				}
			}
			t.Errorf("none of %d cases shows a mismatch in the %s", mostCases, planted.field)
		})
	}
}
