package compileflags

// This file takes the flags that build scripts pass to slangc. Each either means something here, or
// is refused with the reason.

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/protocol"
)

// SPIRVListing is the kind of output that the command line has for SPIR-V as text.
const SPIRVListing protocol.Kind = "spirv-asm"

// FindShaderKind returns the kind of output for one of slangc's names of a target, or "".
func FindShaderKind(name string) protocol.Kind {
	if name == string(SPIRVListing) || name == "spirv-assembly" {
		return SPIRVListing
	}
	for _, target := range ir.Targets {
		if name == string(target) || slices.Contains(target.Info().Aliases, name) {
			return protocol.Kind(target)
		}
	}
	return ""
}

// FormatTargets lists the names of the shader targets, for help and messages.
func FormatTargets() (names string) {
	for _, target := range ir.Targets {
		names += ", " + string(target)
	}
	return names[2:]
}

// slangcFlags is the state of the actions in slangcTable.
type slangcFlags struct {
	request *protocol.Request
	entries []protocol.EntrySelection
	// kind is what --target requests, if that is a shading language.
	kind protocol.Kind
}

func addSlangcFlags(set *pflag.FlagSet, request *protocol.Request) *slangcFlags {
	f := &slangcFlags{request: request}
	for _, row := range slangcTable {
		for index, name := range strings.Fields(row.names) {
			count := len(strings.Fields(row.operands))
			set.Func(name, row.help, func(value string) error {
				operands := strings.SplitN(value, " ", max(count, 1))
				if len(operands) < count {
					return fmt.Errorf("expected %s", row.operands)
				}
				return row.apply(f, operands)
			})
			flag := set.Lookup(name)
			if flag.Hidden = index > 0 || row.help == ""; count == 0 {
				flag.NoOptDefVal, flag.Value = "true", switchValue{flag.Value}
			}
		}
	}
	return f
}

// A switchValue makes --help print its flag without an operand.
type switchValue struct{ pflag.Value }

func (switchValue) Type() string { return "bool" }

// apply also takes the target, and clears it, if it is not one of ispc's.
func (f *slangcFlags) apply(request *protocol.Request, target *string) error {
	name := *target
	if f.kind = FindShaderKind(name); f.kind != "" {
		*target = ""
	} else if slices.Contains(strings.Fields("dxil dxbc dxil-asm dxbc-asm metallib ptx cpp c exe host-callable sharedlib"), name) {
		*target = ""
		return fmt.Errorf("the target %s is not supported: Slang compiles to %s and WebAssembly", name, FormatTargets())
	}
	if len(f.entries) == 1 && f.entries[0].Arguments == nil {
		request.Entry, request.Stage = f.entries[0].Name, cmp.Or(f.entries[0].Stage, request.Stage)
	} else {
		request.Entries = f.entries
	}
	return nil
}

// RequestedKind returns what to ask the compiler for, to get a kind of output.
func RequestedKind(kind protocol.Kind) protocol.Kind {
	if kind == SPIRVListing {
		return protocol.SPIRV
	}
	return kind
}
