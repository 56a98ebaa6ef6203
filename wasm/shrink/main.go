// Command shrink builds a Go program for the browser, as WebAssembly that is smaller to download
// and faster to run than what "go build" makes. The program must import package selftest.
//
//	shrink OUTPUT PACKAGE [BUILD_TAGS]
//
// This package is not promised API.
package main

import (
	"log"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
)

// knownGo is the release whose runtime this command knows. Any other gets a plain build.
const knownGo = "go1.27"

const project = "github.com/lanewise/lanewise/"

// coldPackages take little of a compilation's time, so calls in them are not worth inlining.
var coldPackages = slices.Concat(
	strings.Fields("encoding/... fmt reflect time os io/... syscall/... internal/poll"),
	addPrefix(project, "passes/gpu passes/autodiff passes/generics"),
	addPrefix(project+"compiler/internal/", `driver explore instrument ranges service
		emit/dwarf emit/golang emit/header emit/javascript emit/shading emit/spirv emit/abi
		slang/reflection slang/runplan slang/shader slang/testinput`))

func addPrefix(prefix, names string) (paths []string) {
	for name := range strings.FieldsSeq(names) {
		paths = append(paths, prefix+name)
	}
	return paths
}

func main() {
	log.SetFlags(0)
	if len(os.Args) != 3 && len(os.Args) != 4 {
		log.Fatal("usage: shrink OUTPUT PACKAGE [BUILD_TAGS]")
	}
	if err := build(os.Args[1], os.Args[2], os.Args[3:]...); err != nil {
		log.Fatalf("shrink: %s: %v", os.Args[2], err)
	}
}

func build(output, pkg string, tags ...string) error {
	tagsFlag := "-tags=" + strings.Join(tags, ",")
	if !strings.HasPrefix(runtime.Version(), knownGo) {
		log.Printf("%s will be about a third larger than with %s", output, knownGo)
		return goBuild(nil, "-ldflags=-s -w", tagsFlag, "-o", output, pkg)
	}
	// With one thread, the collector gains nothing by taking turns with the program. Stopping the
	// program instead makes write barriers needless, and they are a tenth of the code.
	flags := []string{"-ldflags=-s -w -X runtime.godebugDefault=gcstoptheworld=1", "-gcflags=" + project + "...=-wb=false"}
	for _, cold := range coldPackages {
		flags = append(flags, "-gcflags="+cold+"=-wb=false -l")
	}
	linked := output + ".linked"
	defer func() { _ = os.Remove(linked) }()         // it is absent if the build failed
	environment := []string{"GOEXPERIMENT=nojsonv2"} // the first encoding/json is far smaller
	if err := goBuild(environment, append(flags, tagsFlag, "-o", linked, pkg)...); err != nil {
		return err
	}
	module, err := os.ReadFile(linked)
	if err != nil {
		return err
	}
	if module, err = shrink(module); err != nil {
		return err
	}
	if err := verifyModule(module, tags...); err != nil {
		return err
	}
	return os.WriteFile(output, module, 0o644)
}

func goBuild(environment []string, args ...string) error {
	command := exec.Command("go", append([]string{"build", "-trimpath"}, args...)...)
	command.Env, command.Stderr = slices.Concat(os.Environ(), []string{"GOOS=js", "GOARCH=wasm"}, environment), os.Stderr
	return command.Run()
}
