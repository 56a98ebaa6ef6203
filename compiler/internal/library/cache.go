package library

import "sync"

// A Cache keeps values that depend only on their keys, for the life of the process. It is safe for
// concurrent use, so the values must be immutable.
type Cache[K comparable, V any] struct {
	mutex  sync.Mutex
	values map[K]V
}

// Get returns the value for key, and calls compute if there is none yet. compute must not use c.
func (c *Cache[K, V]) Get(key K, compute func() V) V {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	value, ok := c.values[key]
	if !ok {
		if c.values == nil {
			c.values = map[K]V{}
		}
		value = compute()
		c.values[key] = value
	}
	return value
}
