package difftest

// This file has the ways to run a batch of programs. Each returns the memory that each one left.

import (
	"bytes"
	_ "embed"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/lanewise/lanewise/compiler"
	"github.com/lanewise/lanewise/compiler/inspect"
	"github.com/lanewise/lanewise/debugger"
	"github.com/lanewise/lanewise/difftest/generate"
	"github.com/lanewise/lanewise/host"
	"github.com/lanewise/lanewise/ir/interp"
	"github.com/lanewise/lanewise/protocol"
)

// A batch is programs of one language that are compiled as one file.
type batch []*generate.Program

func (b batch) text() string {
	var text strings.Builder
	for _, p := range b {
		text.WriteString(p.Text)
	}
	return text.String()
}

func (b batch) request(lanes int, level protocol.Level) protocol.Request {
	name := "random.ispc"
	if b[0].Slang {
		name = "random.slang"
	}
	return protocol.Request{Files: map[string]string{name: b.text()}, Main: name, Lanes: lanes, Optimize: level}
}

func errorOf(result protocol.Result) error {
	for _, d := range result.Diagnostics {
		if d.Severity == protocol.Error {
			return fmt.Errorf("it does not compile: %s", d.Message)
		}
	}
	if !result.OK {
		return fmt.Errorf("the compiler failed %s", result.Fault)
	}
	return nil
}

// interpret runs the IR that the given passes leave.
func interpret(b batch, lanes int, passes []string) ([][]byte, error) {
	request := b.request(lanes, protocol.O2)
	request.Passes = append([]string{}, passes...)
	module, result := inspect.IR(request, nil)
	if !result.OK {
		return nil, errorOf(result)
	}
	return callKernels(debugger.NewMachine(module, nil, interp.Options{StepLimit: 1e8}), b)
}

// callKernels gives each program its memory in machine, and calls its export.
func callKernels(machine host.Machine, b batch) (memories [][]byte, err error) {
	for _, p := range b {
		base, err := machine.Alloc(len(p.Memory))
		if err != nil {
			return nil, err
		}
		copy(machine.Memory()[base:], p.Memory)
		for _, at := range p.Addresses {
			binary.LittleEndian.PutUint64(machine.Memory()[int(base)+at:], binary.LittleEndian.Uint64(p.Memory[at:])+uint64(base))
		}
		var args []any
		for n, arg := range p.Args {
			if n < p.AddressArgs {
				arg += int(base)
			}
			args = append(args, arg)
		}
		if _, err := machine.Call(p.Export, args...); err != nil {
			return nil, err
		}
		memories = append(memories, bytes.Clone(machine.Memory()[base:][:len(p.Memory)]))
	}
	return memories, nil
}

// An engine runs the programs of b, which are compiled to module.
type engine func(module []byte, b batch) ([][]byte, error)

func runInWazero(module []byte, b batch) ([][]byte, error) {
	instance, err := host.Load(module, host.Options{})
	if err != nil {
		return nil, err
	}
	memories, err := callKernels(instance, b)
	return memories, errors.Join(err, instance.Close())
}

// newCompiler returns a function that compiles a batch. It keeps its last result for the next engine.
func newCompiler(lanes int, level protocol.Level) func(batch) protocol.Result {
	var last batch
	var result protocol.Result
	return func(b batch) protocol.Result {
		if !slices.Equal(b, last) {
			request := b.request(lanes, level)
			request.Emit = []protocol.Kind{protocol.Wasm}
			last, result = b, compiler.Compile(request)
		}
		return result
	}
}

//go:embed v8.mjs
var v8Script string

// A v8 is a Node process.
type v8 struct {
	requests *json.Encoder
	replies  *json.Decoder
}

func startV8(t *testing.T) v8 {
	node := exec.CommandContext(t.Context(), "node", "--input-type=module", "--eval", v8Script)
	node.Stderr = os.Stderr
	in, inErr := node.StdinPipe()
	out, outErr := node.StdoutPipe()
	if err := errors.Join(inErr, outErr, node.Start()); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = node.Wait() }) // the end of the test has killed it
	return v8{json.NewEncoder(in), json.NewDecoder(out)}
}

func (v v8) run(module []byte, b batch) ([][]byte, error) {
	var reply struct {
		Memories [][]byte
		Error    string
	}
	if err := errors.Join(v.requests.Encode(map[string]any{"Module": module, "Calls": b}), v.replies.Decode(&reply)); err != nil {
		panic(err) // Node is gone, which is no fault of this batch
	}
	if reply.Error != "" {
		return nil, errors.New(reply.Error)
	}
	return reply.Memories, nil
}

// runNative builds a batch with Intel's ispc and a C compiler, in dir, and runs it.
func runNative(b batch, ispc, dir string) ([][]byte, error) {
	var declarations, calls string
	var input []byte
	for _, p := range b {
		declarations += fmt.Sprintf("void %s(char *, char *, char *, int);\n", p.Export)
		calls += fmt.Sprintf("fread(m, sizeof m, 1, stdin); %s(m + %d, m + %d, m + %d, %d); fwrite(m, sizeof m, 1, stdout);\n",
			p.Export, p.Args[0], p.Args[1], p.Args[2], p.Args[3])
		input = append(input, p.Memory...)
	}
	size := len(b[0].Memory)
	main := fmt.Sprintf("#include <stdio.h>\n%s_Alignas(64) char m[%d];\nint main(void) {\n%s}\n", declarations, size, calls)
	if err := errors.Join(os.WriteFile(filepath.Join(dir, "main.c"), []byte(main), 0o666),
		os.WriteFile(filepath.Join(dir, "random.ispc"), []byte(b.text()), 0o666)); err != nil {
		return nil, err
	}
	var output []byte
	for _, words := range [][]string{
		slices.Concat([]string{ispc, "random.ispc", "-o", "random.o", "--pic", "--woff"}, strings.Fields(*ispcFlags)),
		{"clang", "main.c", "random.o", "-lm", "-o", "random"},
		{"timeout", "30", "./random"},
	} {
		var messages bytes.Buffer
		command := exec.Command(words[0], words[1:]...)
		command.Dir, command.Stdin, command.Stderr = dir, bytes.NewReader(input), &messages
		var err error
		if output, err = command.Output(); err != nil {
			return nil, fmt.Errorf("%s: %w\n%.1000s", words[0], err, &messages)
		}
	}
	return slices.Collect(slices.Chunk(output, size)), nil
}
