// Package bench measures what checking cases costs, and how much of that is bridgefuzz's own doing.
package bench

import (
	"context"
	"errors"
	"syscall"
	"time"

	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// A Pace is how much was checked in how much time.
type Pace struct {
	Cases, Comparisons int
	Time               time.Duration
}

// CasesPerSecond is the rate at which cases were checked.
func (p Pace) CasesPerSecond() float64 { return float64(p.Cases) / p.Time.Seconds() }

// ComparisonsPerSecond is the rate at which plans were compared.
func (p Pace) ComparisonsPerSecond() float64 { return float64(p.Comparisons) / p.Time.Seconds() }

// A Check checks one case, and returns how many plans it compared.
type Check func(context.Context, *scenario.Case) (comparisons int, err error)

// Measure makes and checks the first n cases, one at a time. The time is CPU time, with that of the
// programs that ran, so waiting and a busy machine count for neither side.
func Measure(ctx context.Context, n int, makeCase func(index int) *scenario.Case, check Check) (Pace, error) {
	pace, start := Pace{Cases: n}, CPUTime()
	for index := range n {
		comparisons, err := check(ctx, makeCase(index))
		if err := errors.Join(err, ctx.Err()); err != nil {
			return pace, err
		}
		pace.Comparisons += comparisons
	}
	pace.Time = CPUTime() - start
	return pace, nil
}

// CPUTime returns that of this process, and of the children that it has waited for.
func CPUTime() (total time.Duration) {
	for _, who := range []int{syscall.RUSAGE_SELF, syscall.RUSAGE_CHILDREN} {
		var usage syscall.Rusage
		_ = syscall.Getrusage(who, &usage) // it fails only for bad arguments
		total += time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	}
	return total
}
