package host

// This file calls exports, and converts between Go's values and WebAssembly's.

import (
	"context"
	"fmt"
	"math"
	"reflect"

	"github.com/tetratelabs/wazero/api"
)

// Call runs an exported function. An integer parameter takes a Pointer, a bool or any Go integer
// that fits it, and a float parameter any Go number. The result is an int32, int64, float32 or
// float64, or nil if the function returns nothing.
func (i *Instance) Call(name string, args ...any) (result any, err error) {
	return i.CallContext(context.Background(), name, args...)
}

// CallContext is Call with a context. If ctx is already done, it returns ctx's error and has no
// effect. If ctx ends during the call, it returns an error that wraps ctx's, and the instance stops.
func (i *Instance) CallContext(ctx context.Context, name string, args ...any) (result any, err error) {
	err = i.RunExclusive(func(i *Instance) error {
		e, err := i.findExport(name)
		if err != nil {
			return err
		}
		words, err := encodeArguments(e.parameterTypes, args)
		if err != nil {
			return fmt.Errorf("calling %s: %w", name, err)
		}
		word, err := i.callExport(ctx, e, words)
		if err == nil && len(e.resultTypes) > 0 {
			result = decode(e.resultTypes[0], word)
		}
		return err
	})
	return result, err
}

// CallWords is Call for arguments and a result that are passed as their bits. It does not allocate.
func (i *Instance) CallWords(name string, words ...uint64) (result uint64, err error) {
	return i.CallWordsContext(context.Background(), name, words...)
}

// CallWordsContext is CallWords with a context, as in CallContext.
func (i *Instance) CallWordsContext(ctx context.Context, name string, words ...uint64) (result uint64, err error) {
	err = i.RunExclusive(func(i *Instance) error {
		e, err := i.findExport(name)
		if err == nil {
			result, err = i.callExport(ctx, e, words)
		}
		return err
	})
	return result, err
}

// An export is an exported function, with the state of one call of it.
type export struct {
	name                        string
	function                    api.Function
	parameterTypes, resultTypes []api.ValueType
	// stack has the arguments, and then the results.
	stack     []uint64
	isRunning bool
	// reentrant is for a call that an import makes while this one is running.
	reentrant *export
}

// findExport returns an export that is not running.
func (i *Instance) findExport(name string) (*export, error) {
	if err := i.checkRunning(); err != nil {
		return nil, err
	}
	var outer *export
	for e := i.exports[name]; e != nil; outer, e = e, e.reentrant {
		if !e.isRunning {
			return e, nil
		}
	}
	function := i.module.ExportedFunction(name)
	if function == nil {
		return nil, fmt.Errorf("the module exports no function %q", name)
	}
	e := &export{name: name, function: function, parameterTypes: function.Definition().ParamTypes(), resultTypes: function.Definition().ResultTypes()}
	e.stack = make([]uint64, max(len(e.parameterTypes), len(e.resultTypes)))
	if outer == nil {
		i.exports[name] = e
	} else {
		outer.reentrant = e
	}
	return e, nil
}

func (i *Instance) callExport(ctx context.Context, e *export, words []uint64) (uint64, error) {
	if len(words) != len(e.parameterTypes) {
		return 0, fmt.Errorf("calling %s: it takes %d arguments, not %d", e.name, len(e.parameterTypes), len(words))
	}
	if err := ctx.Err(); err != nil {
		return 0, err
	}
	copy(e.stack, words)
	var stopWatching func() bool
	if ctx.Done() != nil {
		stopWatching = context.AfterFunc(ctx, i.interrupt)
	}
	err := i.runExport(e)
	switch {
	case stopWatching != nil && !stopWatching():
		i.stopped = fmt.Errorf("%s was interrupted: %w", e.name, ctx.Err())
	case i.stopped != nil: // in a call that an import made
	case err != nil:
		i.stopped = i.explainFailure(err)
	case len(e.resultTypes) == 0:
		return 0, nil
	default:
		return e.stack[0], nil
	}
	i.stopThreads(i.module)
	return 0, i.stopped
}

// runExport needs no defer, since wazero recovers the panics of imports.
func (i *Instance) runExport(e *export) (err error) {
	e.isRunning = true
	i.callDepth++
	if i.id == 0 {
		err = e.function.CallWithStack(context.Background(), e.stack)
	} else {
		runWithStackTag(i.id, func() { err = e.function.CallWithStack(context.Background(), e.stack) })
	}
	i.callDepth--
	e.isRunning = false
	return err
}

// interrupt makes every thread trap at its next yield point.
func (i *Instance) interrupt() {
	i.interruptOnce.Do(func() {
		for _, global := range i.interrupts {
			global.Set(1)
		}
	})
}

func encodeArguments(types []api.ValueType, args []any) ([]uint64, error) {
	if len(args) != len(types) {
		return nil, fmt.Errorf("it takes %d arguments, not %d", len(types), len(args))
	}
	words := make([]uint64, len(args))
	for n, arg := range args {
		var ok bool
		if words[n], ok = encode(types[n], reflect.ValueOf(arg)); !ok {
			return nil, fmt.Errorf("argument %d, %T(%[2]v), does not fit an %s", n+1, arg, api.ValueTypeName(types[n]))
		}
	}
	return words, nil
}

func encode(t api.ValueType, v reflect.Value) (word uint64, ok bool) {
	isNumber, wide := v.CanInt() || v.CanUint() || v.CanFloat(), t == api.ValueTypeI64
	switch {
	case t == api.ValueTypeF32 && isNumber:
		return api.EncodeF32(float32(v.Convert(reflect.TypeFor[float64]()).Float())), true
	case t == api.ValueTypeF64 && isNumber:
		return api.EncodeF64(v.Convert(reflect.TypeFor[float64]()).Float()), true
	case t != api.ValueTypeI32 && !wide:
		return 0, false
	case v.CanInt():
		return uint64(v.Int()), wide || math.MinInt32 <= v.Int() && v.Int() <= math.MaxUint32
	case v.CanUint():
		return v.Uint(), wide || v.Uint() <= math.MaxUint32
	case v.Kind() == reflect.Bool && v.Bool():
		return 1, true
	}
	return 0, v.Kind() == reflect.Bool
}

func decode(t api.ValueType, word uint64) any {
	switch t {
	case api.ValueTypeI32:
		return api.DecodeI32(word)
	case api.ValueTypeF32:
		return api.DecodeF32(word)
	case api.ValueTypeF64:
		return api.DecodeF64(word)
	}
	return int64(word)
}
