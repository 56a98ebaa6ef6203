package compiler_test

// This file compiles the examples as they would be while somebody types them.

import (
	"flag"
	"math/rand/v2"
	"path"
	"strings"
	"testing"

	"github.com/lanewise/lanewise/protocol"
)

var everyPrefix = flag.Bool("every-prefix", false, "compile every prefix of every example, and not a sample")

func TestPrefixesOfTheExamples(t *testing.T) {
	names, files := readAll(t, examples)
	random, compiled := rand.New(rand.NewPCG(1, 2)), 0
	for _, name := range names {
		request := protocol.Request{Main: name, Emit: kinds{protocol.Wasm}, Run: path.Ext(name) == ".slang"}
		for cut := range len(files[name]) {
			if !*everyPrefix && random.IntN(100) > 0 {
				continue
			}
			// The editor closes a brace as it is opened, which lets a statement reach the checker.
			prefix := files[name][:cut]
			unclosed := strings.Count(prefix, "{") - strings.Count(prefix, "}")
			if !*everyPrefix && random.IntN(2) == 0 {
				prefix += strings.Repeat("\n}", max(0, unclosed))
			}
			request.Files = map[string]string{name: prefix}
			answer(t, request, files)
			compiled++
		}
	}
	t.Logf("%d prefixes", compiled)
}
