package service_test

import (
	"flag"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lanewise/lanewise/compiler"
	"github.com/lanewise/lanewise/protocol"
)

var (
	rounds   = flag.Int("rounds", 25, "how many texts to make of each file")
	programs = flag.String("programs", "../../../playground/examples/*/*", "the `pattern` of the files")
)

var kinds = []protocol.QueryKind{protocol.Hover, protocol.Definition, protocol.Completion, protocol.Signature}

func read(path string) (string, bool) {
	text, err := os.ReadFile(path)
	return string(text), err == nil
}

// No query causes an internal error, wherever the cursor is and however little of a program has been typed.
func TestHalfTypedPrograms(t *testing.T) {
	paths, _ := filepath.Glob(*programs)
	if len(paths) == 0 {
		t.Fatal("no programs")
	}
	random, answers := rand.New(rand.NewPCG(1, 2)), 0
	for _, path := range paths {
		whole, _ := read(path)
		for round := range *rounds {
			cut := random.IntN(len(whole) + 1)
			text, at := whole[:cut], cut
			switch round % 5 {
			case 1: // the cursor is further up
				at = random.IntN(cut + 1)
			case 2: // the rest of one line is yet to come
				_, rest, _ := strings.Cut(whole[cut:], "\n")
				text += "\n" + rest
			case 3: // a few characters are
				text += whole[min(len(whole), cut+random.IntN(12)):]
			case 4:
				text = whole
			}
			for _, kind := range kinds {
				request := protocol.Request{Main: path, Files: map[string]string{path: text}, Query: queryAt(kind, text[:at])}
				result := compiler.CompileFrom(request, read)
				if result.Fault != "" {
					t.Errorf("%s in %s after %q: %s", kind, path, text[max(0, at-60):at], result.Fault)
				}
				if result.Answer != nil {
					answers++
				}
			}
		}
	}
	if answers < len(paths)**rounds/2 {
		t.Errorf("only %d queries were answered", answers)
	}
}

// BenchmarkQueries queries a use of a local in a ray tracer in each language.
func BenchmarkQueries(b *testing.B) {
	for example, before := range map[string]string{"mirrors/mirrors.ispc": "vector(x, ", "materials/materials.slang": "float3(at.x, "} {
		path := "../../../playground/examples/" + example
		text, _ := read(path)
		for _, kind := range kinds {
			request := protocol.Request{Main: path, Query: queryAt(kind, text[:strings.LastIndex(text, before)+len(before)])}
			b.Run(filepath.Base(path)+"/"+string(kind), func(b *testing.B) {
				for b.Loop() {
					if compiler.CompileFrom(request, read).Answer == nil {
						b.Fatal("no answer")
					}
				}
			})
		}
	}
}
