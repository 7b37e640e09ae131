// Package effort times work by a clock that a busy machine does not speed up. It runs while this process uses a CPU,
// and while the process has nothing to run, as in a deadlock. It stands still while the process waits for its turn.
package effort

import (
	"runtime/metrics"
	"sync"
	"sync/atomic"
	"syscall"
	"time"
)

// A Watch measures from the moment at which it was started.
type Watch struct {
	wall   time.Time
	effort time.Duration
}

// Start returns a running watch.
func Start() Watch {
	startSampling()
	return Watch{time.Now(), total()}
}

// Elapsed is never more than the time that has passed, however many CPUs the process's other goroutines use.
func (w Watch) Elapsed() time.Duration { return min(total()-w.effort, time.Since(w.wall)) }

// AfterFunc calls f on a goroutine once the watch has come to the limit, unless it is stopped before.
func (w Watch) AfterFunc(limit time.Duration, f func()) (stop func()) {
	const shortestWait = 10 * time.Millisecond
	stopped := make(chan struct{})
	go func() {
		for left := limit - w.Elapsed(); left > 0; left = limit - w.Elapsed() {
			select {
			case <-stopped:
				return
			case <-time.After(max(left, shortestWait)):
			}
		}
		f()
	}()
	return sync.OnceFunc(func() { close(stopped) })
}

// Waiting says that the process is idle only since another works for it, under a limit of its own.
func Waiting() (done func()) {
	waits.Add(1)
	return func() { waits.Add(-1) }
}

var waits, idle atomic.Int64

// total counts the CPU of the programs that have been run to their end, too.
func total() time.Duration {
	sum := idle.Load()
	for _, who := range []int{syscall.RUSAGE_SELF, syscall.RUSAGE_CHILDREN} {
		var usage syscall.Rusage
		_ = syscall.Getrusage(who, &usage) // it fails only for a bad argument
		sum += usage.Utime.Nano() + usage.Stime.Nano()
	}
	return time.Duration(sum)
}

var startSampling = sync.OnceFunc(func() {
	const period = 97 * time.Millisecond // in step with no other ticker, whose goroutine would look like work
	goroutines := []metrics.Sample{{Name: "/sched/goroutines/running:goroutines"}, {Name: "/sched/goroutines/runnable:goroutines"}}
	go func() {
		for range time.Tick(period) {
			if metrics.Read(goroutines); waits.Load() == 0 && goroutines[0].Value.Uint64()+goroutines[1].Value.Uint64() <= 1 {
				idle.Add(int64(period))
			}
		}
	}()
})
