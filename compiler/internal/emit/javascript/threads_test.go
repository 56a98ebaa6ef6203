package javascript_test

import (
	"testing"

	"github.com/lanewise/lanewise/compiler"
	"github.com/lanewise/lanewise/protocol"
)

func TestThreads(t *testing.T) {
	result := compiler.Compile(protocol.Request{
		Files: map[string]string{"main.ispc": read(t, "../../../../wazero_test/testdata/threads/contention.ispc")}, Main: "main.ispc",
		Emit: []protocol.Kind{protocol.JS, protocol.DTS}, Threads: true,
	})
	if !result.OK {
		t.Fatal(result.Diagnostics, result.Fault)
	}
	dir := createDirectory(t, map[string]string{
		"contention.js": result.Outputs.JS, "contention.d.ts": result.Outputs.DTS, "test.ts": read(t, "testdata/threads_test.ts"),
	})
	tsc(t, dir, "test.ts", "--types", "node")
	run(t, dir, "node", "test.js")
}
