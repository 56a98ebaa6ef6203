package difftest

// This file runs a batch as an object file, linked with C's library.

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/lanewise/lanewise/compiler"
	"github.com/lanewise/lanewise/protocol"
)

// hostExports are those that package host needs of a module.
const hostExports = `
export void *uniform lanewise_alloc(uniform int bytes) { return uniform new uniform int8[bytes]; }
export void lanewise_free(void *uniform block) { delete block; }`

// linkObject returns the module that clang links, in directory, from the object of a request.
func linkObject(request protocol.Request, directory string) ([]byte, error) {
	module := filepath.Join(directory, "linked.wasm")
	args := []string{"--target=wasm32-wasi", "-nostartfiles", "-Wl,--no-entry,--export-dynamic,-z,stack-size=1048576", "-o", module}
	for n, r := range []protocol.Request{request, {Files: map[string]string{"host.ispc": hostExports}, Main: "host.ispc"}} {
		r.Emit = []protocol.Kind{protocol.Object}
		result, object := compiler.Compile(r), filepath.Join(directory, fmt.Sprint(n, ".o"))
		if err := errors.Join(errorOf(result), os.WriteFile(object, result.Outputs.Object, 0o666)); err != nil {
			return nil, err
		}
		args = append(args, object)
	}
	if output, err := exec.Command("clang", args...).CombinedOutput(); err != nil {
		return nil, fmt.Errorf("clang: %w\n%.1000s", err, output)
	}
	return os.ReadFile(module)
}

func linked(directory string, lanes int, level protocol.Level) way {
	run := func(b batch) ([][]byte, error) {
		module, err := linkObject(b.request(lanes, level), directory)
		if err != nil {
			return nil, err
		}
		return runInWazero(module, b)
	}
	inModule := compiled("wazero", runInWazero, newCompiler(lanes, level), lanes, level)
	return way{fmt.Sprintf("%s at %d lanes in a linked object", level, lanes), run, inModule.findFaultyPass}
}
