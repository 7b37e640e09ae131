package worker

import (
	"fmt"
	"os"
	"runtime/metrics"
	"time"
)

// heapLimit is some fifty times what a case needs. Past it a process ends itself, before the kernel picks
// a victim of its own.
const heapLimit = 2 << 30

func exitBeyond(limit uint64) {
	heap := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	for range time.Tick(100 * time.Millisecond) {
		if metrics.Read(heap); heap[0].Value.Uint64() > limit {
			fmt.Fprintf(os.Stderr, "fatal error: out of memory: the case took more than %d MiB\n", limit>>20)
			os.Exit(2)
		}
	}
}
