// Package bind is what the Go files made by "lanewise build --emit go" call. A program that uses
// such a file needs only Bool, Float16 and Texture from here.
//
// A Call first encodes its arguments in a frame in Go's memory, noting each address that is still
// to be filled in. It then copies them all into one block of the module's heap, calls, and copies
// back what may have been written. Frames are pooled, so a call does not allocate. Every type
// parameter is a POD type with the module's layout.
//
// This package is promised API.
package bind

import (
	"context"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"
	"sync"
	"unsafe"

	"github.com/lanewise/lanewise/host"
)

// compilers maps a module's text to the function that compiles it once.
var compilers sync.Map

// Load is host.Load for a module in base64. It compiles each module once, and keeps the machine
// code for the life of the process.
func Load(module string, options host.Options) (*host.Instance, error) {
	compile, _ := compilers.LoadOrStore(module, sync.OnceValues(func() (*host.Module, error) {
		decoded, err := base64.StdEncoding.DecodeString(module)
		if err != nil {
			return nil, fmt.Errorf("cannot load the module: %w", err)
		}
		return host.Compile(decoded, host.CompileOptions{})
	}))
	compiled, err := compile.(func() (*host.Module, error))()
	if err != nil {
		return nil, err
	}
	return compiled.Instantiate(options)
}

// A Call gathers the arguments of one call of an export. Neither it nor its Places may be used
// after it has run.
type Call struct{ frame *frame }

// NewCall starts a call.
func NewCall(instance *host.Instance) *Call {
	return &Call{acquireFrame(context.Background(), instance)}
}

// NewCallContext starts a call that ctx can cancel, as in host.Instance.CallContext.
func NewCallContext(ctx context.Context, instance *host.Instance) *Call {
	return &Call{acquireFrame(ctx, instance)}
}

// Argument adds a word to the arguments, and returns its location.
func (c *Call) Argument() Place {
	f, offset := c.frame, len(c.frame.bytes)
	f.bytes, f.wordOffsets = binary.LittleEndian.AppendUint64(f.bytes, 0), append(f.wordOffsets, offset)
	return Place{f, offset, len(f.bytes)}
}

// Run calls an export that returns no word.
func (c *Call) Run(name string) error {
	_, err := c.run(name, nil)
	return err
}

// Result calls an export that returns a T in one word.
func Result[T any](c *Call, name string) (result T, err error) {
	word, err := c.run(name, nil)
	return Cast[T](word), err
}

// IndirectResult calls an export that returns a T through an address, which it inserts as the first argument.
func IndirectResult[T any](c *Call, name string) (result T, err error) {
	block := c.Argument().Block(int(unsafe.Sizeof(result)))
	f, last := c.frame, len(c.frame.wordOffsets)-1
	f.wordOffsets, f.resultOffset = slices.Insert(f.wordOffsets[:last], 0, f.wordOffsets[last]), block.offset
	_, err = c.run(name, getBytes(&result, 1))
	return result, err
}

func (c *Call) run(name string, indirectResult []byte) (uint64, error) {
	f := c.frame
	if f == nil {
		return 0, fmt.Errorf("calling %s: the Call has already run", name)
	}
	word, err := f.call(name, indirectResult)
	c.release()
	return word, err
}

func (c *Call) release() {
	c.frame.release()
	c.frame = nil
}

// Dispatch runs thread groups of a kernel, whose parameters are the one argument so far.
func (c *Call) Dispatch(name string, x, y, z int) error {
	if min(x, y, z) < 0 || int64(max(x, y, z)) > math.MaxUint32 {
		return fmt.Errorf("calling %s: cannot run %d by %d by %d thread groups", name, x, y, z)
	}
	if min(x, y, z) == 0 {
		c.release()
		return nil
	}
	for _, count := range []int{x, y, z} {
		Put(c.Argument(), uint32(count))
	}
	return c.Run(name)
}

// A Place is the location in a frame at which a value is to be written.
type Place struct {
	frame       *frame
	offset, end int
}

// Offset returns the location that many bytes further on.
func (p Place) Offset(bytes int) Place { return Place{p.frame, p.offset + bytes, p.end} }

// Elements returns the locations of the elements of an array that starts at p.
func (p Place) Elements(count, stride int) iter.Seq2[int, Place] {
	return func(yield func(int, Place) bool) {
		for n := 0; n < count && yield(n, p.Offset(n*stride)); n++ {
		}
	}
}

// Block writes at p the address of size new zero bytes, and returns their location.
func (p Place) Block(size int) Place {
	block := p.frame.allocate(size)
	p.frame.relocations = append(p.frame.relocations, relocation{slot: p.offset, target: block.offset})
	return block
}

func (p Place) reject(err error) {
	if p.frame.err == nil {
		p.frame.err = err
	}
}

// An Access says whether the module may write to a buffer.
type Access bool

// The kinds of access.
const (
	ReadOnly  Access = false
	ReadWrite Access = true
)

// Put writes a value.
func Put[T any](at Place, value T) {
	switch destination, source := at.frame.bytes[at.offset:at.end], getBytes(&value, 1); {
	case len(source) == 4 && len(destination) >= 4: // the usual size, and copy is a call
		*(*[4]byte)(destination) = [4]byte(source)
	default:
		copy(destination, source)
	}
}

// PutSlice writes the address of values, which is null for a nil slice.
func PutSlice[T any](at Place, values []T, access Access) {
	if values != nil {
		at.borrow(getBytes(unsafe.SliceData(values), len(values)), access)
	}
}

// PutReference writes the address of one value, which the module may change.
func PutReference[T any](at Place, value *T) {
	if value == nil {
		at.reject(errors.New("a reference cannot be nil"))
		return
	}
	PutSlice(at, unsafe.Slice(value, 1), ReadWrite)
}

// Cast returns the T that has the same low bytes as value.
func Cast[T, From any](value From) (result T) {
	copy(getBytes(&result, 1), getBytes(&value, 1))
	return result
}

// Read returns the T at an address, for an import. A bad address panics, which the call reports as a trap.
func Read[T any](instance *host.Instance, address uint32) (value T) {
	copy(getBytes(&value, 1), instance.Memory()[address:][:unsafe.Sizeof(value)])
	return value
}

// Write is the opposite of Read.
func Write[T any](instance *host.Instance, address uint32, value T) {
	copy(instance.Memory()[address:][:unsafe.Sizeof(value)], getBytes(&value, 1))
}

func getBytes[T any](first *T, count int) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(first)), count*int(unsafe.Sizeof(*first)))
}
