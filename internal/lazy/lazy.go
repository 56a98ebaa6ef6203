// Package lazy computes package-level values on first use. Unlike sync.OnceValue it needs no
// initializer, which would link the computation and its data into builds that never use them.
package lazy

import "sync"

// A Value is safe for concurrent use. Its zero value is ready.
type Value[T any] struct {
	once  sync.Once
	value T
}

// Get returns the result of the first call's compute.
func (v *Value[T]) Get(compute func() T) T {
	v.once.Do(func() { v.value = compute() })
	return v.value
}
