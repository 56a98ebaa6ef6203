package compileflags

// This file takes the flags that Makefiles pass to the ispc compiler. Each either means something
// here, or is refused with the reason.

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/spf13/pflag"

	"github.com/lanewise/lanewise/protocol"
)

// An ispcFlag is one that is not in --help. It is fine with the accepted values, which ask for
// what Lanewise does anyway.
type ispcFlag struct {
	accepted []string
	reason   string
}

const (
	onlyWasm = "Lanewise compiles only to WebAssembly"
	noLLVM   = "Lanewise does not use LLVM; --emit ir prints its own IR"
)

var ispcFlagsWithValues = map[string]ispcFlag{
	"arch":             {[]string{"wasm32"}, onlyWasm + ", whose architecture is wasm32"},
	"target-os":        {[]string{"web"}, onlyWasm + ", which runs on every system"},
	"addressing":       {[]string{"32"}, "addresses in WebAssembly 2.0 have 32 bits"},
	"math-lib":         {[]string{"default", "fast"}, "a module carries its own math library, and links to no other"},
	"cpu":              {nil, onlyWasm + ", and the engine that runs it knows the processor"},
	"device":           {nil, onlyWasm + ", and the engine that runs it knows the processor"},
	"x86-asm-syntax":   {nil, onlyWasm + "; --emit wat prints it as text"},
	"mcmodel":          {nil, "a module's code has no addresses"},
	"force-alignment":  {[]string{"1", "2", "4", "8", "16", "32", "64"}, "every allocation is aligned to 64 bytes"},
	"dwarf-version":    {nil, "-g writes one version of DWARF"},
	"error-limit":      {nil, "the limit is always 100 errors"},
	"dev-stub":         {nil, "there is no device to offload to; --emit js and --emit go write bindings"},
	"host-stub":        {nil, "there is no device to offload to; --emit js and --emit go write bindings"},
	"nanobind-wrapper": {nil, "Python cannot link a WebAssembly module; --emit js and --emit go write bindings"},
}

// ispcSwitches gives the reason for refusing each, or none if it changes nothing here.
var ispcSwitches = map[string]string{
	"nowrap": "", "colored-output": "", "no-pragma-once": "",
	"emit-llvm": noLLVM, "emit-llvm-text": noLLVM, "enable-llvm-intrinsics": noLLVM,
	"emit-spirv": "ISPC compiles only to WebAssembly here", "emit-zebin": "ISPC compiles only to WebAssembly here",
	"dllexport":  "a module exports every export function, and wasm-ld does under --export-dynamic",
	"vectorcall": "WebAssembly has one calling convention", "no-vectorcall": "",
	"no-omit-frame-pointer": "the engine keeps the call stack; -g gives its functions names",
	"nostdlib":              "the library is always there, and only what is used goes into the module",
	"nocpp":                 "the preprocessor always runs",
	"instrument":            "nothing calls ISPCInstrument; the playground shows the gathers and scatters",
	"time-trace":            "the passes' times are in the protocol's trace",
}

// ispcFlags are those that change the request.
type ispcFlags struct {
	set                        *pflag.FlagSet
	target                     string
	options                    []string
	woff, werror, wnoPerf, pic bool
}

func addISPCFlags(set *pflag.FlagSet) *ispcFlags {
	f := &ispcFlags{set: set}
	set.StringVar(&f.target, "target", "", "the `TARGET`, as slangc or ispc names it: "+FormatTargets()+", spirv-asm, or one such as wasm-i32x4")
	set.StringSliceVar(&f.options, "opt", nil, "an `OPTION`: fast-math or disable-assertions")
	set.BoolVar(&f.woff, "woff", false, "report no warnings")
	set.BoolVar(&f.werror, "werror", false, "make warnings errors")
	set.BoolVar(&f.wnoPerf, "wno-perf", false, "report no gathers and scatters")
	set.BoolVar(&f.pic, "pic", false, "make an object file that can go into a shared library")
	set.BoolVar(&f.pic, "PIC", false, "")
	set.BoolVar(&f.woff, "quiet", false, "")
	set.Lookup("PIC").Hidden, set.Lookup("quiet").Hidden = true, true
	for name := range ispcFlagsWithValues {
		set.String(name, "", "")
		set.Lookup(name).Hidden = true
	}
	for name := range ispcSwitches {
		set.Bool(name, false, "")
		set.Lookup(name).Hidden = true
	}
	return f
}

func cannotApply(flag, reason string) error { return fmt.Errorf("--%s cannot apply: %s", flag, reason) }

func (f *ispcFlags) apply(request *protocol.Request) error {
	if request.Optimize == "O1" || request.Optimize == "O3" {
		request.Optimize = protocol.O2
	}
	request.PositionIndependent, request.PerformanceWarnings = f.pic, request.PerformanceWarnings && !f.wnoPerf
	if f.woff {
		request.Warnings = protocol.WarningsOff
	} else if f.werror {
		request.Warnings = protocol.WarningsAreErrors
	}
	problems := f.listRejections()
	for _, option := range f.options {
		problems = append(problems, applyOption(option, request))
	}
	return errors.Join(append(problems, f.applyTarget(request))...)
}

func (f *ispcFlags) listRejections() (problems []error) {
	for _, name := range slices.Sorted(maps.Keys(ispcFlagsWithValues)) {
		value, known := f.set.Lookup(name).Value.String(), ispcFlagsWithValues[name]
		if f.set.Changed(name) && !slices.Contains(known.accepted, value) {
			problems = append(problems, cannotApply(name+"="+value, known.reason))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(ispcSwitches)) {
		if f.set.Changed(name) && ispcSwitches[name] != "" {
			problems = append(problems, cannotApply(name, ispcSwitches[name]))
		}
	}
	return problems
}

func applyOption(option string, request *protocol.Request) error {
	switch option {
	case "fast-math", "fast-math:legacy", "fast-math:balanced", "fast-math:aggressive":
		request.FastMath = true
	case "disable-assertions":
		request.DisableAssertions = true
	case "disable-fma": // only --relaxed-simd fuses
	case "fast-masked-vload", "force-aligned-memory": // these allow what WebAssembly gains nothing from
	case "disable-loop-unroll":
		return cannotApply("opt="+option, "write #pragma nounroll before a loop, or use -O0")
	case "disable-zmm", "disable-gathers", "disable-scatters", "reset-ftz-daz":
		return cannotApply("opt="+option, "it is about a feature that WebAssembly lacks")
	default:
		return fmt.Errorf("--opt must be fast-math or disable-assertions, not %q", option)
	}
	return nil
}

func (f *ispcFlags) applyTarget(request *protocol.Request) error {
	switch lanes := map[string]int{"wasm-i32x4": 4, "wasm-i32x8": 8, "wasm-i32x16": 16}[f.target]; {
	case f.target == "":
	case lanes == 0:
		return cannotApply("target="+f.target, onlyWasm+", one gang size at a time: use wasm-i32x4, wasm-i32x8 or wasm-i32x16")
	case f.set.Changed("lanes") && lanes != request.Lanes:
		return fmt.Errorf("--target=%s has %d lanes, but --lanes says %d", f.target, lanes, request.Lanes)
	default:
		request.Lanes = lanes
	}
	return nil
}
