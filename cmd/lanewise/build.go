package main

// This file has the commands that compile and do not run: build and check.

import (
	"cmp"
	"encoding/json"
	"net/url"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/lanewise/lanewise/compileflags"
	"github.com/lanewise/lanewise/compiler"
	"github.com/lanewise/lanewise/protocol"
)

// buildFlags are those of build. check takes them too, so that it finds the same errors.
type buildFlags struct {
	*compileFlags
	requested *outputFlags
}

func addBuildFlags(command *cobra.Command) buildFlags {
	b := buildFlags{addCompileFlags(command), addOutputFlags(command)}
	command.Flags().BoolVar(&b.Request.RelaxedSIMD, "relaxed-simd", false, "use relaxed SIMD, which browsers have and wazero lacks")
	b.Request.PerformanceWarnings = true
	return b
}

// plan returns the request and the output files.
func (b buildFlags) plan(files []string) (protocol.Request, []outputFile, error) {
	request, err := b.newRequest(files)
	if err != nil {
		return request, nil, err
	}
	outputFiles, err := b.requested.outputFiles(request, files, cmp.Or(b.ShaderTarget(), inferKind(b.requested.output)))
	for _, p := range outputFiles {
		if request.Emit = append(request.Emit, compileflags.RequestedKind(p.kind)); p.kind == protocol.Go {
			request.GoPackage = b.requested.packageName()
		}
	}
	request.ReflectOnly = b.requested.noCode
	return request, outputFiles, err
}

func buildCommand() *cobra.Command {
	command := &cobra.Command{Use: "build FILE...", Short: "Compile to WebAssembly, an object file, a shading language, a C header, or a binding for JavaScript or Go", Args: requireFiles}
	flags := addBuildFlags(command)
	command.RunE = func(_ *cobra.Command, files []string) error {
		request, outputFiles, err := flags.plan(files)
		if err != nil {
			return err
		}
		return build(request, outputFiles)
	}
	return command
}

func build(request protocol.Request, outputFiles []outputFile) error {
	for _, p := range outputFiles {
		// The source map goes beside the module. One that is going to a stream or a device holds its own.
		if p.kind == protocol.Wasm && request.Debug && isFileOrAbsent(p.path) {
			sourceMap := outputFile{path: p.path + ".map", content: func(o protocol.Outputs) string { return o.SourceMap }}
			request.SourceMapURL = "./" + url.PathEscape(filepath.Base(sourceMap.path))
			outputFiles = append(outputFiles, sourceMap)
		}
	}
	result, err := compile(request)
	if err != nil {
		return err
	}
	for _, p := range outputFiles {
		if err := writeOutput(p.path, []byte(p.content(result.Outputs))); err != nil {
			return err
		}
	}
	return nil
}

func checkCommand() *cobra.Command {
	command := &cobra.Command{Use: "check FILE...", Short: "Report what build would, and write nothing", Args: requireFiles}
	flags := addBuildFlags(command)
	asJSON := command.Flags().Bool("json", false, "print the diagnostics as JSON on standard output")
	command.RunE = func(_ *cobra.Command, files []string) error {
		// The outputs are made and dropped, since a program can fail as late as WebAssembly's limits.
		request, _, err := flags.plan(files)
		if err != nil {
			return err
		}
		// With no output named, the file may be meant for an object.
		request.AllowUndefined = flags.requested.output == "" && flags.requested.emit == ""
		result := compiler.CompileWith(request, diskFiles)
		if !*asJSON {
			return report(result)
		}
		result.Outputs = protocol.Outputs{}
		if err := json.NewEncoder(os.Stdout).Encode(result); err != nil {
			return err
		}
		return getExitError(result)
	}
	return command
}
