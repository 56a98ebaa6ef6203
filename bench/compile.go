package main

// This file compiles kernels to WebAssembly, with Lanewise and with clang.

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/lanewise/lanewise/compiler"
	"github.com/lanewise/lanewise/protocol"
)

// A wasmKernel is a module that exports the kernel, its memory and Lanewise's allocator.
type wasmKernel struct {
	module []byte
	// groups is the size of a Slang kernel's dispatch, as "X,Y".
	groups string
}

type wasmCompiler func(kernel) (wasmKernel, error)

// A languageChoice picks which of a kernel's files Lanewise compiles.
type languageChoice func(kernel) (isSlang bool)

func inISPC(kernel) bool    { return false }
func inSlang(kernel) bool   { return true }
func asTimed(k kernel) bool { return k.timesSlang }

// lanewise compiles kernels with the settings of request.
func lanewise(isSlang languageChoice, request protocol.Request) wasmCompiler {
	return func(k kernel) (wasmKernel, error) {
		file, text, groups := k.file, k.text, ""
		if isSlang(k) {
			file, text, groups = k.name+".slang", k.slangText, k.groups
		}
		r := request
		r.Emit = []protocol.Kind{protocol.Wasm}
		outputs, err := compileKernel(file, text, r)
		return wasmKernel{outputs.Wasm, groups}, err
	}
}

func compileKernel(file, text string, request protocol.Request) (protocol.Outputs, error) {
	request.Main, request.Files = file, map[string]string{file: text}
	result := compiler.Compile(request)
	if !result.OK {
		return protocol.Outputs{}, fmt.Errorf("%s does not compile: %v %s", file, result.Diagnostics, result.Fault)
	}
	return result.Outputs, nil
}

// scalarCompiler compiles a kernel's C, which clang is free to vectorize.
func scalarCompiler(scratch string) wasmCompiler {
	return func(k kernel) (compiled wasmKernel, err error) {
		heap, _, err := unpackDriver(scratch, "heap.c")
		if err != nil {
			return compiled, err
		}
		source := filepath.Join(scratch, k.name+".c")
		if err := os.WriteFile(source, []byte(k.scalar), 0o644); err != nil {
			return compiled, err
		}
		err = runTool("clang", "--target=wasm32-wasi", "-O3", "-msimd128", "-nostartfiles",
			"-Wl,--no-entry,--export=kernel,--export="+protocol.ExportAlloc, source, heap, "-o", source+".wasm")
		if err == nil {
			compiled.module, err = os.ReadFile(source + ".wasm")
		}
		return compiled, err
	}
}
