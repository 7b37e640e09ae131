package child

import (
	"fmt"
	"os"
	"runtime/metrics"
	"time"
)

// Environment holds the runtime's settings for a process that checks cases. It does one thing at a time,
// on a small heap that the default would collect without pause. Near the soft limit it collects more often.
var Environment = []string{"GOMAXPROCS=1", "GOGC=1000", "GOMEMLIMIT=350MiB", "GODEBUG=memprofilerate=0"}

// HeapLimit is some fifty times what a case needs. Past it a process ends itself, before the kernel picks
// a victim of its own.
var HeapLimit uint64 = 2 << 30

func exitBeyond(limit uint64) {
	heap := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	for range time.Tick(100 * time.Millisecond) {
		if metrics.Read(heap); heap[0].Value.Uint64() > limit {
			fmt.Fprintf(os.Stderr, "fatal error: out of memory: the case took more than %d MiB\n", limit>>20)
			os.Exit(2)
		}
	}
}
