package host

// This file shares instances among goroutines.

import (
	"context"
	"errors"
	"runtime"
	"sync"
)

// ErrPoolClosed is from Pool.Do after Pool.Close.
var ErrPoolClosed = errors.New("the pool is closed")

// A Poolable is an *Instance, or a type that embeds one, such as the module of a generated binding.
type Poolable interface{ getInstance() *Instance }

func (i *Instance) getInstance() *Instance { return i }

// A Pool gives each concurrent caller an instance of its own. It is safe for concurrent use.
type Pool[T Poolable] struct {
	load func() (T, error)
	// permits has one element for each instance in use.
	permits chan struct{}

	mutex    sync.Mutex
	idle     []T
	isClosed bool
}

// NewPool returns a pool of at most maxSize instances, or GOMAXPROCS if maxSize is not positive. It
// calls load, possibly concurrently, when it needs another. The caller must Close it.
func NewPool[T Poolable](maxSize int, load func() (T, error)) *Pool[T] {
	if maxSize <= 0 {
		maxSize = runtime.GOMAXPROCS(0)
	}
	return &Pool[T]{load: load, permits: make(chan struct{}, maxSize)}
}

// Do waits for an instance or the end of ctx, and returns action's error. action must not keep the
// instance or its views. An instance that has stopped, or whose action panicked, is closed and replaced.
func (p *Pool[T]) Do(ctx context.Context, action func(T) error) (err error) {
	if err := ctx.Err(); err != nil {
		return err
	}
	select {
	case p.permits <- struct{}{}:
		defer func() { <-p.permits }()
	case <-ctx.Done():
		return ctx.Err()
	}
	item, err := p.acquire()
	if err != nil {
		return err
	}
	hasReturned := false
	defer func() {
		if instance := item.getInstance(); !hasReturned || instance.stopped != nil || !p.addIdle(item) {
			if closeErr := instance.Close(); closeErr != nil {
				err = errors.Join(err, closeErr)
			}
		}
	}()
	err = action(item)
	hasReturned = true
	return err
}

func (p *Pool[T]) acquire() (item T, err error) {
	p.mutex.Lock()
	isClosed, idleCount := p.isClosed, len(p.idle)
	if idleCount > 0 {
		item, p.idle = p.idle[idleCount-1], p.idle[:idleCount-1]
	}
	p.mutex.Unlock()
	switch {
	case isClosed:
		return item, ErrPoolClosed
	case idleCount > 0:
		return item, nil
	}
	return p.load()
}

// addIdle returns false if the pool is closed.
func (p *Pool[T]) addIdle(item T) bool {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if !p.isClosed {
		p.idle = append(p.idle, item)
	}
	return !p.isClosed
}

// Close closes the idle instances. Each one in use is closed when its action returns.
func (p *Pool[T]) Close() (err error) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	for _, item := range p.idle {
		err = errors.Join(err, item.getInstance().Close())
	}
	p.idle, p.isClosed = nil, true
	return err
}
