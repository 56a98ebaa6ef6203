package host_test

// Each kernel here runs until it is canceled, so a missing yield point hangs the test.

import (
	"context"
	"errors"
	"runtime"
	"strings"
	"testing"

	"github.com/lanewise/lanewise/compiler"
	"github.com/lanewise/lanewise/host"
	"github.com/lanewise/lanewise/protocol"
)

func loadRequest(t *testing.T, request protocol.Request, text string, options host.Options) *host.Instance {
	t.Helper()
	request.Files, request.Emit = map[string]string{request.Main: text}, []protocol.Kind{protocol.Wasm}
	result := compiler.Compile(request)
	if !result.OK {
		t.Fatal(result.Diagnostics, result.Fault)
	}
	instance := must(host.Load(result.Outputs.Wasm, options))
	t.Cleanup(func() { _ = instance.Close() })
	return instance
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// A signalWriter reports that the program has started.
type signalWriter chan struct{}

func (w signalWriter) Write(text []byte) (int, error) {
	select {
	case w <- struct{}{}:
	default:
	}
	return len(text), nil
}

func TestCollectionAndCancellationDuringCall(t *testing.T) {
	const ispcMain = `export void run(uniform int n) { print("started\n"); spin(n); }`
	for name, c := range map[string]struct {
		text    string
		threads bool
	}{
		"loop":      {text: `uniform int count; void spin(uniform int n) { while (n) count++; }`},
		"nested":    {text: `uniform int a[4]; void spin(uniform int n) { while (n) for (uniform int i = 0; i < n; i++) a[i]++; }`},
		"recursion": {text: `uniform int count; void spin(uniform int n) { count++; if (n < 60) { spin(n + 1); spin(n + 1); } }`},
		"indirect": {text: `void spin(uniform int n); void (* uniform next)(uniform int);
			export void clear() { next = NULL; }
			void spin(uniform int n) { if (n == 1) next = spin; if (n < 60) { next(n + 1); next(n + 1); } }`},
		"memset": {text: `void spin(uniform int n) { uniform int8 * uniform p = uniform new uniform int8[n << 26]; while (n) memset(p, 1, n << 26); }`},
		"tasks": {threads: true, text: `uniform int a[64];
			task void work(uniform int n) { while (n) a[16 * taskIndex]++; }
			void spin(uniform int n) { launch[3] work(n); }`},
	} {
		t.Run(name, func(t *testing.T) {
			started := make(signalWriter, 1)
			request := protocol.Request{Main: "main.ispc", Threads: c.threads}
			instance := loadRequest(t, request, c.text+ispcMain, host.Options{Stdout: started, Threads: 3})
			ctx, cancel := context.WithCancel(t.Context())
			go func() {
				<-started
				runtime.GC()
				runtime.GC()
				cancel()
			}()
			if _, err := instance.CallContext(ctx, "run", 1); !errors.Is(err, context.Canceled) {
				t.Errorf("the call returned %v", err)
			}
			if _, err := instance.Call("run", 0); !errors.Is(err, host.ErrStopped) {
				t.Errorf("the next call returned %v", err)
			}
		})
	}
}

func TestContextOutsideCallHasNoEffect(t *testing.T) {
	instance, _ := load(t, `export uniform int sum(uniform int n) {
		uniform int total = 0;
		for (uniform int i = 0; i < n; i++) total += i & 1;
		return total;
	}`, host.Options{})
	ctx, cancel := context.WithCancel(t.Context())
	first, err := instance.CallContext(ctx, "sum", 1<<20)
	cancel()
	if _, err := instance.CallContext(ctx, "sum", 1); err != context.Canceled {
		t.Errorf("a call with a canceled context returned %v", err)
	}
	if second := must(instance.Call("sum", 1<<20)); err != nil || first != int32(1<<19) || second != first {
		t.Errorf("got %v and %v, with error %v", first, second, err)
	}
}

func TestTrapInUnrolledLoopHasItsLine(t *testing.T) {
	const program = `export uniform int run(uniform int n) {
		uniform int total = 0;
		for (uniform int i = 0; i < 100; i++) {
			total += 1000 / (i - n);
			total *= 3;
		}
		return total / (n - 100);
	}`
	for _, request := range []protocol.Request{{Main: "main.ispc", TrapLines: true}, {Main: "main.ispc", Debug: true}} {
		for n, expected := range map[int]string{0: "main.ispc:4:", 5: "main.ispc:4:", 100: "main.ispc:7:"} {
			if _, err := loadRequest(t, request, program, host.Options{}).Call("run", n); err == nil || !strings.HasPrefix(err.Error(), expected) {
				t.Errorf("run(%d) returned %v, expected a trap at %s", n, err, expected)
			}
		}
	}
}
