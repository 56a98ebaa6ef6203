// Package compileflags turns the flags that say how to compile into a request. The command line and
// the playground's options box both use it, so it reads no files and does not import the compiler.
//
// This package is not promised API.
package compileflags

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/protocol"
	"github.com/spf13/pflag"
)

// Flags stores the values of the compile flags.
type Flags struct {
	// Request has the fields that flags set directly. A command may bind flags of its own to others.
	Request      protocol.Request
	level        string
	matrixLayout string
	std          string
	conformances []string
	includeLists []string
	ispc         *ispcFlags
	slangc       *slangcFlags
}

// Add defines the compile flags in flags.
func Add(flags *pflag.FlagSet) *Flags {
	c := &Flags{}
	flags.IntVar(&c.Request.Lanes, "lanes", protocol.DefaultLanes, "the gang size: 1, 4, 8 or 16")
	flags.StringVarP(&c.level, "optimize", "O", "2", "the optimization `LEVEL`: -O0 or -O2, which -O1 and -O3 also mean")
	flags.BoolVarP(&c.Request.Debug, "debug", "g", false, "add debug information: names, DWARF and a source map, or source and variables in SPIR-V")
	flags.BoolVar(&c.Request.FastMath, "fast-math", false, "allow rewrites that change how floats round")
	flags.BoolVar(&c.Request.Threads, "threads", false, "run tasks and thread groups on several cores, over shared memory")
	flags.StringArrayVarP(&c.includeLists, "include", "I", nil, "search `DIR`, or a list of directories as in PATH, for included files")
	flags.StringArrayVarP(&c.Request.Defines, "define", "D", nil, "define the macro `NAME[=VALUE]`")
	flags.StringVar(&c.matrixLayout, "matrix-layout", "", "Slang: the `LAYOUT` of matrices: row (the default in run) or column")
	flags.StringVar(&c.std, "std", "legacy", "Slang: the language `VERSION`: legacy, 2025, 2026 or 202c")
	flags.StringArrayVar(&c.conformances, "conformance", nil, "Slang: link `TYPE:INTERFACE[=ID]` for dynamic dispatch")
	c.ispc, c.slangc = addISPCFlags(flags), addSlangcFlags(flags, &c.Request)
	return c
}

// NewRequest checks the parsed flags, and returns a request that has no files and no outputs yet.
func (c *Flags) NewRequest() (protocol.Request, error) {
	request := c.Request
	request.Optimize = protocol.Level("O" + c.level)
	if err := errors.Join(c.slangc.apply(&request, &c.ispc.target), c.ispc.apply(&request)); err != nil {
		return request, err
	}
	if !slices.Contains([]int{1, 4, 8, 16}, request.Lanes) {
		return request, fmt.Errorf("--lanes must be 1, 4, 8 or 16, not %d", request.Lanes)
	}
	if request.Optimize != protocol.O0 && request.Optimize != protocol.O2 {
		return request, fmt.Errorf("the optimization level must be -O0 or -O2, not -O%s", c.level)
	}
	if err := c.addSlangFlags(&request); err != nil {
		return request, err
	}
	for _, list := range c.includeLists {
		for _, directory := range filepath.SplitList(list) {
			request.IncludeDirs = append(request.IncludeDirs, filepath.ToSlash(directory))
		}
	}
	return request, nil
}

// ShaderTarget returns the shading language that --target names, if any. Call it after NewRequest.
func (c *Flags) ShaderTarget() protocol.Kind { return c.slangc.kind }

var slangVersions = map[string]int{"legacy": 0, "2025": 2025, "2026": 2026, "202c": protocol.NextStd}

func (c *Flags) addSlangFlags(request *protocol.Request) error {
	std, isVersion := slangVersions[c.std]
	request.MatrixLayout, request.Std = protocol.MatrixLayout(c.matrixLayout), std
	switch {
	case !slices.Contains([]protocol.MatrixLayout{"", protocol.RowMajor, protocol.ColumnMajor}, request.MatrixLayout):
		return fmt.Errorf("--matrix-layout must be row or column, not %q", c.matrixLayout)
	case !isVersion:
		return fmt.Errorf("--std must be legacy, 2025, 2026 or 202c, not %q", c.std)
	case request.Stage != "" && ir.ParseStage(request.Stage) == ir.NoStage:
		return fmt.Errorf("--stage must be a stage such as compute, vertex or fragment, not %q", request.Stage)
	}
	for _, text := range c.conformances {
		conformance, ok := parseConformance(text)
		if !ok {
			return fmt.Errorf("--conformance must be TYPE:INTERFACE or TYPE:INTERFACE=ID, not %q", text)
		}
		request.Conformances = append(request.Conformances, conformance)
	}
	return nil
}

func parseConformance(text string) (c protocol.Conformance, ok bool) {
	types, id, hasID := strings.Cut(strings.ReplaceAll(text, "::", "."), "=")
	c.Type, c.Interface, _ = strings.Cut(types, ":")
	if hasID {
		number, err := strconv.ParseUint(strings.TrimSpace(id), 10, 31)
		if err != nil {
			return c, false
		}
		c.ID = new(int(number))
	}
	return c, strings.TrimSpace(c.Type) != "" && strings.TrimSpace(c.Interface) != ""
}
