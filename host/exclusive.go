package host

// This file detects the use of one instance by two goroutines at once, which would corrupt the
// module's heap and stack.
//
// A busy instance must still accept calls from its own imports. Go has no goroutine-local storage,
// so a call of an instance with imports records the instance's id on the goroutine's stack, as one
// frame for each bit. Only a caller that finds the instance busy pays for reading those frames.

import (
	"reflect"
	"runtime"
	"sync/atomic"
)

// RunExclusive runs action while no other goroutine can call the instance. action makes its calls
// through the handle that it is passed, and must not keep that handle. If another goroutine is
// using the instance, RunExclusive returns ErrConcurrentUse and does not run action.
func (i *Instance) RunExclusive(action func(*Instance) error) error {
	switch {
	case i == i.exclusive:
	case i.isBusy.CompareAndSwap(false, true):
		defer i.isBusy.Store(false)
	case i.id == 0 || !isStackTagged(i.id):
		return ErrConcurrentUse
	}
	return action(i.exclusive)
}

var lastInstanceID atomic.Uint64

// runWithStackTag runs action below frames that encode tag, least significant bit first.
func runWithStackTag(tag uint64, action func()) {
	switch {
	case tag == 0:
		pushTagEnd(action)
	case tag&1 == 0:
		pushZeroBit(tag>>1, action)
	default:
		pushOneBit(tag>>1, action)
	}
}

//go:noinline
func pushZeroBit(tag uint64, action func()) { runWithStackTag(tag, action) }

//go:noinline
func pushOneBit(tag uint64, action func()) { runWithStackTag(tag, action) }

//go:noinline
func pushTagEnd(action func()) { action() }

// isStackTagged reports whether the calling goroutine is inside runWithStackTag(tag, …).
func isStackTagged(tag uint64) bool {
	counters := make([]uintptr, 64)
	count := runtime.Callers(0, counters)
	for count == len(counters) {
		counters = make([]uintptr, 2*count)
		count = runtime.Callers(0, counters)
	}
	getEntry := func(function any) uintptr { return reflect.ValueOf(function).Pointer() }
	zeroBit, oneBit, tagEnd := getEntry(pushZeroBit), getEntry(pushOneBit), getEntry(pushTagEnd)
	var decoded uint64
	frames := runtime.CallersFrames(counters[:count])
	for frame, _ := frames.Next(); frame.PC != 0; frame, _ = frames.Next() {
		if frame.Func == nil { // inlined, so Entry is its caller's
			continue
		}
		switch frame.Entry {
		case zeroBit:
			decoded <<= 1
		case oneBit:
			decoded = decoded<<1 | 1
		case tagEnd:
			if decoded == tag {
				return true
			}
			decoded = 0
		}
	}
	return decoded == tag
}
