// Package examples contains the programs in the playground's menu. Each is a directory of source files.
// It is not promised API.
package examples

import (
	"embed"
	"io/fs"
	"path"
)

//go:embed */*.ispc */*.isph */*.slang
var directories embed.FS

// An Example is a complete program.
type Example struct {
	// Name is its directory, and its name in "/?example=NAME".
	Name  string
	Title string
	// Summary says in a few words what it teaches.
	Summary string
	// Main is the file to compile; it includes or imports the other Files.
	Main  string
	Files map[string]string
}

// All returns the examples in the menu's order. A first visit opens the first.
func All() []Example {
	return []Example{
		load("julia", "Julia set", "A loop that each lane leaves in its own time"),
		load("mirrors", "Mirror balls", "Ray tracing with structs, in three files"),
		load("blobs", "Liquid metal", "Ray marching with short vectors"),
		load("marble", "Marbled ink", "Noise from integer hashes, with no branches"),
		load("divergence", "Idle lanes", "A map of where a gang wastes its time"),
		load("lanes", "Meet the gang", "Uniform, varying and cross-lane operations"),
		load("masks", "Masks", "Which lanes run inside if, while and foreach"),
		load("primes", "Primes", "Tasks, atomics and packed stores"),

		load("aurora", "Northern lights", "One pixel's code, with sliders and colours"),
		load("materials", "Three finishes", "Ray tracing through an interface"),
		load("ripples", "Rain on a pool", "Three kernels, the mouse and a key"),
		load("slopes", "Rolling downhill", "Gradients that the compiler works out"),
		load("lens", "Magnifying glass", "A texture from a URL, and a sampler"),
		load("nesting", "Nested interfaces", "Sizes that depend on one another"),
		load("payloads", "Inside an interface value", "Tags and payloads, word by word"),
		load("empty", "Empty arrays", "A feature switched off by a length of zero"),
	}
}

func load(name, title, summary string) Example {
	files := map[string]string{}
	// Neither call can fail: the pattern is well formed, and what it matches is embedded.
	paths, _ := fs.Glob(directories, name+"/*")
	for _, file := range paths {
		text, _ := directories.ReadFile(file)
		files[path.Base(file)] = string(text)
	}
	main := name + ".ispc"
	if files[main] == "" {
		main = name + ".slang"
	}
	return Example{Name: name, Title: title, Summary: summary, Main: main, Files: files}
}
