package abi_test

import (
	"strings"
	"testing"

	"github.com/lanewise/lanewise/compiler"
	"github.com/lanewise/lanewise/protocol"
)

func TestSignatures(t *testing.T) {
	for name, c := range map[string]struct{ text, expected string }{
		"list.ispc": {
			"enum E { A = 3 }; struct Node { E e; Node * uniform next; }; export uniform E f(uniform Node n) { return A; }",
			`{"exports":[{"name":"f","parameters":[{"name":"n","type":0,"word":"i32","indirect":true}],` +
				`"result":{"name":"result","type":1,"word":"i32"}}],"types":[` +
				`{"kind":"record","size":8,"name":"Node","fields":[{"name":"e","type":2},{"name":"next","type":3,"offset":4}]},` +
				`{"kind":"number","size":4,"name":"E","scalar":"uint32","values":[{"name":"A","value":3}]},` +
				`{"kind":"number","size":4,"name":"E","scalar":"uint32","values":[{"name":"A","value":3}]},` +
				`{"kind":"pointer","size":4,"elem":0,"stride":8}],"lines":`,
		},
		"kernel.slang": {`[shader("compute")] [numthreads(1, 1, 1)] void f() {}`, `{"exports":[],"types":[],"lines":`},
	} {
		result := compiler.Compile(protocol.Request{
			Files: map[string]string{name: c.text}, Main: name, Emit: []protocol.Kind{protocol.Signatures},
		})
		if got := result.Outputs.Signatures; !strings.HasPrefix(got, c.expected) {
			t.Errorf("%s: got %s %v\nwant %s", name, got, result.Diagnostics, c.expected)
		}
	}
}
