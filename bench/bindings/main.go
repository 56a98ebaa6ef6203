// Command bindings measures the overhead of the JavaScript and Go bindings, and of the yield points
// that package host adds. Each figure is a ratio to a peer in the same run. See ../README.md.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/lanewise/lanewise/compiler"
	"github.com/lanewise/lanewise/protocol"
)

const dataDirectory = "bench/bindings/testdata"

func main() {
	only := flag.String("only", "", "run one section: js, go or yield")
	roundCount := flag.Int("rounds", 60, "timed rounds for each kernel in the yield section")
	flag.Parse()
	log.SetFlags(0)
	sections := []struct {
		name string
		run  func() error
	}{
		{"js", measureJavaScript}, {"go", measureGo}, {"yield", func() error { return measureYieldCost(max(*roundCount, 1)) }},
	}
	hasRun := false
	for _, section := range sections {
		if *only == "" || *only == section.name {
			if err := section.run(); err != nil {
				log.Fatal(err)
			}
			hasRun = true
		}
	}
	if !hasRun {
		log.Fatalf("-only must be js, go or yield, not %q", *only)
	}
}

func compileFile(path string, kind protocol.Kind) (protocol.Outputs, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return protocol.Outputs{}, fmt.Errorf("run this in the repository's root: %w", err)
	}
	name := filepath.Base(path)
	result := compiler.Compile(protocol.Request{Files: map[string]string{name: string(text)}, Main: name, Emit: []protocol.Kind{kind}, GoPackage: "main"})
	if !result.OK {
		return protocol.Outputs{}, fmt.Errorf("cannot compile %s: %v %s", path, result.Diagnostics, result.Fault)
	}
	return result.Outputs, nil
}

func measureJavaScript() error {
	return runDriver(protocol.JS, "driver.mjs", []string{"node", "driver.mjs"})
}

func measureGo() error {
	root, err := os.Getwd()
	if err != nil {
		return err
	}
	return runDriver(protocol.Go, "driver.go", []string{"go", "mod", "init", "driver"}, []string{"go", "work", "init", ".", root}, []string{"go", "run", "."})
}

// runDriver runs commands in a temporary directory that has the driver and both programs' bindings.
func runDriver(kind protocol.Kind, driver string, commands ...[]string) (err error) {
	directory, err := os.MkdirTemp("", "lanewise-bench")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(directory)) }()
	if err := os.CopyFS(directory, os.DirFS(filepath.Join(dataDirectory, string(kind)))); err != nil {
		return err
	}
	for _, source := range []string{"kernels.ispc", "shaders.slang"} {
		outputs, err := compileFile(filepath.Join(dataDirectory, source), kind)
		if err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(directory, source+filepath.Ext(driver)), []byte(outputs.JS+outputs.Go), 0o644); err != nil {
			return err
		}
	}
	for _, arguments := range commands {
		command := exec.Command(arguments[0], arguments[1:]...)
		command.Dir = directory
		output, err := command.Output()
		if exit, ok := errors.AsType[*exec.ExitError](err); ok {
			return fmt.Errorf("%v: %w\n%s", arguments, err, exit.Stderr)
		} else if err != nil {
			return err
		}
		fmt.Printf("%s", output)
	}
	return nil
}
