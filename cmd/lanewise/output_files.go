package main

// This file decides which files one build writes, and what goes into each.

import (
	"cmp"
	"errors"
	"fmt"
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/lanewise/lanewise/compileflags"
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/protocol"
)

// outputKinds picks each kind of output from a result.
var outputKinds = map[protocol.Kind]func(protocol.Outputs) string{
	protocol.Wasm:             func(o protocol.Outputs) string { return string(o.Wasm) },
	protocol.Preprocessed:     func(o protocol.Outputs) string { return o.Preprocessed },
	protocol.Object:           func(o protocol.Outputs) string { return string(o.Object) },
	protocol.WAT:              func(o protocol.Outputs) string { return o.WAT },
	protocol.IR:               func(o protocol.Outputs) string { return o.IR },
	protocol.Reflect:          func(o protocol.Outputs) string { return o.Reflect },
	protocol.Header:           func(o protocol.Outputs) string { return o.Header },
	protocol.JS:               func(o protocol.Outputs) string { return o.JS },
	protocol.DTS:              func(o protocol.Outputs) string { return o.DTS },
	protocol.Go:               func(o protocol.Outputs) string { return o.Go },
	protocol.SPIRV:            func(o protocol.Outputs) string { return string(o.SPIRV) },
	compileflags.SPIRVListing: func(o protocol.Outputs) string { return o.SPIRVText },
}

var kindNames = "wasm, obj, wat, ir, header, js, dts, go, reflect, " + compileflags.FormatTargets() + " or spirv-asm"

// kindsByExtension has the kind of output that a file's name implies. Those that Lanewise cannot
// emit are listed so that they are rejected, rather than filled with WebAssembly.
var kindsByExtension = map[string]protocol.Kind{
	".o": protocol.Object, ".obj": protocol.Object,
	".wat": protocol.WAT, ".lir": protocol.IR, ".h": protocol.Header, ".go": protocol.Go,
	".js": protocol.JS, ".mjs": protocol.JS, ".ts": protocol.DTS, ".mts": protocol.DTS,
	".spvasm": compileflags.SPIRVListing, ".spv-asm": compileflags.SPIRVListing,
	".metallib": "metallib", ".ptx": "ptx", ".dxil": "dxil", ".dxbc": "dxbc",
	".c": "c", ".cpp": "cpp", ".slang-module": "slang-module",
}

func init() {
	for _, target := range ir.Targets {
		info, kind := target.Info(), protocol.Kind(target)
		for _, extension := range info.Extensions {
			kindsByExtension[extension] = kind
		}
		if !info.IsBinary {
			outputKinds[kind] = func(o protocol.Outputs) string { return *info.GetText(&o) }
		}
	}
}

func inferKind(path string) protocol.Kind {
	return kindsByExtension[strings.ToLower(filepath.Ext(path))]
}

// An outputFile is one file that a build writes.
type outputFile struct {
	path    string
	kind    protocol.Kind
	content func(protocol.Outputs) string
}

func newOutputFile(path string, kind protocol.Kind) outputFile {
	return outputFile{path, kind, outputKinds[kind]}
}

// outputFlags are the flags that say what to write.
type outputFlags struct {
	output, emit, header, goPackage string
	reflection                      string
	embed                           embedFlags
	preprocess, noCode              bool
	asText, asObject, rule          bool
	ruleFile, ruleTarget, listFile  string
}

func addOutputFlags(command *cobra.Command) *outputFlags {
	p, flags := &outputFlags{}, command.Flags()
	flags.StringVarP(&p.output, "output", "o", "", "write to `FILE` (default: NAME.wasm, or standard output for text)")
	flags.StringVar(&p.emit, "emit", "", "the `KIND` of output: "+kindNames+" (default wasm)")
	flags.StringVarP(&p.header, "header-outfile", "h", "", "write the C header to `FILE` as well")
	flags.StringVar(&p.reflection, "reflection-json", "", "Slang: write the reflection to `FILE` as well")
	flags.StringVar(&p.goPackage, "package", "", "the `NAME` of the package for --emit go")
	flags.BoolVarP(&p.rule, "make-rule", "M", false, "print a Makefile rule that lists the files read")
	flags.StringVar(&p.ruleFile, "MF", "", "write that rule to `FILE`")
	flags.StringVar(&p.ruleTarget, "MT", "", "the `TARGET` of that rule")
	flags.StringVar(&p.listFile, "MMM", "", "list the included files in `FILE`")
	flags.BoolVarP(&p.preprocess, "preprocess", "E", false, "Slang: print the preprocessed source")
	flags.BoolVar(&p.noCode, "no-codegen", false, "Slang: check the program, and write only its --reflection-json")
	p.embed.register(flags)
	flags.Bool("help", false, "help for "+command.Name()) // cobra's own would use -h
	flags.StringVar(&p.output, "outfile", "", "")
	flags.BoolVar(&p.asText, "emit-asm", false, "")
	flags.BoolVar(&p.asObject, "emit-obj", false, "")
	for _, name := range []string{"outfile", "emit-asm", "emit-obj"} {
		flags.Lookup(name).Hidden = true
	}
	return p
}

// outputFiles lists what to write. implied is the kind of output if no flag names one. As in ispc, -h
// or -M with no -o makes no module.
func (p *outputFlags) outputFiles(request protocol.Request, files []string, implied protocol.Kind) ([]outputFile, error) {
	if p.preprocess {
		p.emit = string(protocol.Preprocessed)
	}
	if p.asText {
		p.emit = cmp.Or(p.emit, string(protocol.WAT))
	} else if p.asObject {
		p.emit = cmp.Or(p.emit, string(protocol.Object))
	}
	kind := cmp.Or(protocol.Kind(p.emit), implied, protocol.Wasm)
	switch {
	case outputKinds[kind] == nil && p.emit == "":
		return nil, fmt.Errorf("the extension of %s implies %s output, which is not supported; the kinds are %s", p.output, kind, kindNames)
	case outputKinds[kind] == nil:
		return nil, fmt.Errorf("--emit must be %s, not %q", kindNames, kind)
	case p.goPackage != "" && !isPackageName(p.goPackage):
		return nil, fmt.Errorf("--package must be a Go identifier, not %q", p.goPackage)
	case kind == protocol.Go && request.RelaxedSIMD:
		return nil, errors.New("--emit go runs in wazero, which lacks --relaxed-simd")
	}
	outputFiles := p.listExtraOutputs(files, kind)
	if p.noCode {
		return outputFiles, nil
	}
	if len(outputFiles) == 0 || p.output != "" || p.emit != "" || implied != "" {
		main, err := p.embed.apply(newOutputFile(cmp.Or(p.output, getDefaultOutputPath(files[0], kind)), kind))
		if err != nil {
			return nil, err
		}
		outputFiles = append(outputFiles, main)
		if kind == protocol.JS && isFileOrAbsent(main.path) {
			outputFiles = append(outputFiles, newOutputFile(getDeclarationsPath(main.path), protocol.DTS))
		}
	}
	for n, output := range outputFiles {
		if slices.ContainsFunc(outputFiles[:n], func(other outputFile) bool { return filepath.Clean(other.path) == filepath.Clean(output.path) }) {
			return nil, fmt.Errorf("two outputs would both go to %s", output.path)
		}
		if err := cmp.Or(checkKind(output.kind, request.Language), rejectOverwrite(output.path, files)); err != nil {
			return nil, err
		}
	}
	return outputFiles, nil
}

// listExtraOutputs lists the output files that flags of their own ask for, beside an output of some kind.
func (p *outputFlags) listExtraOutputs(files []string, kind protocol.Kind) (outputFiles []outputFile) {
	if p.header != "" {
		outputFiles = append(outputFiles, newOutputFile(p.header, protocol.Header))
	}
	if p.reflection != "" {
		outputFiles = append(outputFiles, newOutputFile(p.reflection, protocol.Reflect))
	}
	if p.rule || p.ruleFile != "" || p.ruleTarget != "" {
		if kind != protocol.SPIRV && kind != protocol.Object { // text has no file of its own to be the target
			kind = protocol.Wasm
		}
		target := cmp.Or(p.ruleTarget, escapeForMake(cmp.Or(p.output, p.header, getDefaultOutputPath(files[0], kind))))
		outputFiles = append(outputFiles, outputFile{cmp.Or(p.ruleFile, standardStream), protocol.Dependencies, func(o protocol.Outputs) string {
			return makeRule(target, o.Dependencies)
		}})
	}
	if p.listFile != "" {
		outputFiles = append(outputFiles, outputFile{p.listFile, protocol.Dependencies, func(o protocol.Outputs) string {
			return strings.Join(append(slices.Clone(o.Dependencies[len(files):]), ""), "\n")
		}})
	}
	return outputFiles
}

func checkKind(kind protocol.Kind, language protocol.Language) error {
	switch {
	case (kind == protocol.Reflect || compileflags.FindShaderKind(string(kind)) != "") && language != protocol.Slang:
		return fmt.Errorf("--emit %s is only for Slang", kind)
	case (kind == protocol.Object || kind == protocol.Header || kind == protocol.JS || kind == protocol.DTS || kind == protocol.Go) && language == protocol.LIR:
		return fmt.Errorf("--emit %s is only for ISPC and Slang", kind)
	}
	return nil
}

func getDefaultOutputPath(file string, kind protocol.Kind) string {
	extension := map[protocol.Kind]string{protocol.Wasm: ".wasm", protocol.Object: ".o", protocol.SPIRV: ".spv"}[kind]
	if extension == "" || file == standardStream {
		return standardStream
	}
	return strings.TrimSuffix(filepath.Base(file), filepath.Ext(file)) + extension
}

// getDeclarationsPath returns where TypeScript looks for a script's declarations.
func getDeclarationsPath(script string) string {
	if stem, ok := strings.CutSuffix(script, ".mjs"); ok {
		return stem + ".d.mts"
	}
	return strings.TrimSuffix(script, ".js") + ".d.ts"
}

// packageName returns the Go package that the output joins, or "" for the compiler's choice.
func (p *outputFlags) packageName() string {
	if dir := filepath.Dir(p.output); p.goPackage == "" && dir != "." {
		if name := filepath.Base(dir); isPackageName(name) && isFileOrAbsent(p.output) {
			return name
		}
		return ""
	}
	return cmp.Or(p.goPackage, os.Getenv("GOPACKAGE")) // which go generate sets
}

func isPackageName(name string) bool { return token.IsIdentifier(name) && name != "_" }

var escapeForMake = strings.NewReplacer(" ", `\ `, "#", `\#`, "$", "$$").Replace

func makeRule(target string, prerequisites []string) string {
	rule := target + ":"
	for _, name := range prerequisites {
		if name != stdinName {
			rule += " " + escapeForMake(name)
		}
	}
	return rule + "\n"
}
