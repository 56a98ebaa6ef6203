package main

// This file tunes Go's heap for a process that usually ends within a second.

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

const (
	// minHeapGoal lets most builds finish without a collection, and large ones with a few.
	minHeapGoal = 160 << 20
	// goMinHeapGoal is the runtime's own minimum, which it scales by the GC percentage.
	goMinHeapGoal = 4 << 20
	// A process that outlives tunedCollectionCount collections is a server, and returns to the default.
	tunedCollectionCount = 16
	minGCPercent         = 50
	defaultGCPercent     = 100
)

func tuneHeap() {
	useHugePages()
	setHeapGoal(tunedCollectionCount)
}

// setHeapGoal schedules the next collection for minHeapGoal or 1.5 times the live heap, whichever is
// larger, and runs again after it.
func setHeapGoal(remainingCount int) {
	percent := defaultGCPercent
	if remainingCount > 0 {
		live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		metrics.Read(live)
		percent = max(minGCPercent, int(100*minHeapGoal/max(live[0].Value.Uint64(), goMinHeapGoal))-100)
		runtime.AddCleanup(new(*byte), setHeapGoal, remainingCount-1)
	}
	debug.SetGCPercent(percent)
}
