package compileflags

// This file has one row for each of slangc's flags that changes a request.

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/protocol"
)

// A slangcFlag is one flag with its aliases.
type slangcFlag struct {
	// names and operands are separated by spaces. A flag with no operands is a switch.
	names, operands string
	// help is empty for a flag that --help omits.
	help  string
	apply func(f *slangcFlags, operands []string) error
}

var slangcTable = [...]slangcFlag{
	// Entry points. -stage, -profile and -specialize apply to the preceding -entry.
	{"entry", "NAME", "an entry point's `NAME`: in ISPC, an export to run in place of main or image", (*slangcFlags).addEntry},
	{"stage", "STAGE", "Slang: the `STAGE` of the preceding --entry, if it has no [shader] attribute", (*slangcFlags).setStage},
	{"profile", "PROFILE", "Slang: a `PROFILE` such as cs_6_0, which names the stage, or spirv_1_5", (*slangcFlags).applyProfile},
	{"specialize", "TYPE", "Slang: the next generic argument, a `TYPE` or a constant, of the preceding --entry", (*slangcFlags).addSpecialization},
	{"capability", "NAMES", "Slang: allow the device features `NAME+NAME`, such as spvDescriptorHeapEXT", (*slangcFlags).addCapabilities},

	// The language.
	{"unscoped-enum", "", "Slang: make each enum that is not an enum class unscoped", enable(func(r *protocol.Request) *bool { return &r.UnscopedEnums })},
	{"zero-initialize", "", "Slang: initialize each variable that has no initializer", enable(func(r *protocol.Request) *bool { return &r.ZeroInitialize })},
	{"disable-short-circuit", "", "Slang: always evaluate both operands of && and ||", enable(func(r *protocol.Request) *bool { return &r.DisableShortCircuit })},
	{"fp-mode floating-point-mode", "MODE", "Slang: the floating-point `MODE`: precise, fast or default", (*slangcFlags).setFloatingPointMode},
	{"denorm-mode-fp16", "MODE", "", setDenormalMode(0)},
	{"denorm-mode-fp32", "MODE", "", setDenormalMode(1)},
	{"denorm-mode-fp64", "MODE", "", setDenormalMode(2)},

	// Layouts and bindings.
	{"fvk-use-scalar-layout force-glsl-scalar-layout", "", "Slang: align the members of buffers to their scalars", setLayout(protocol.ScalarLayout)},
	{"fvk-use-c-layout", "", "Slang: lay out buffers as C does", setLayout(protocol.CLayout)},
	{"fvk-use-dx-layout", "", "Slang: lay out buffers as Direct3D does", setLayout(protocol.Direct3DLayout)},
	{"fvk-use-gl-layout", "", "", setLayout(protocol.GLLayout)},
	{"fvk-b-shift", "N SPACE", "Slang: add N to the b registers of a space, or all: `N SPACE`; likewise for t, u and s", addShift("b")},
	{"fvk-t-shift", "N SPACE", "", addShift("t")},
	{"fvk-u-shift", "N SPACE", "", addShift("u")},
	{"fvk-s-shift", "N SPACE", "", addShift("s")},
	{"fvk-bind-globals", "BINDING SET", "Slang: the `BINDING SET` of the uniform globals' buffer", (*slangcFlags).setGlobalsBinding},
	{"bindless-space-index", "SET", "Slang: the `SET` that descriptor handles index", setNumber(func(o *protocol.ShaderOptions) *int { return &o.BindlessSpace })},
	{"spirv-resource-heap-stride", "BYTES", "", setNumber(func(o *protocol.ShaderOptions) *int { return &o.ResourceHeapStride })},
	{"spirv-sampler-heap-stride", "BYTES", "", setNumber(func(o *protocol.ShaderOptions) *int { return &o.SamplerHeapStride })},
	{"spirv-unified-descriptor-heap-stride", "", "", enable(func(r *protocol.Request) *bool { return &r.Shader.UnifiedHeapStride })},
	{"preserve-params", "", "Slang: declare unused shader parameters too", enable(func(r *protocol.Request) *bool { return &r.Shader.PreserveParameters })},

	// Stage interfaces.
	{"fvk-invert-y", "", "Slang: negate the y of each SV_Position output", enable(func(r *protocol.Request) *bool { return &r.Shader.InvertY })},
	{"fvk-use-dx-position-w", "", "Slang: invert the w of a fragment shader's SV_Position", enable(func(r *protocol.Request) *bool { return &r.Shader.ReciprocalW })},
	{"fvk-use-entrypoint-name", "", "Slang: keep the name of a lone entry point in SPIR-V, in place of main", enable(func(r *protocol.Request) *bool { return &r.KeepEntryName })},

	// Warnings. NormalizeArguments turns -WID and -Wno-ID into the last two.
	{"warnings-as-errors", "IDS", "", overrideWarnings(protocol.WarningsAreErrors)},
	{"warnings-disable", "IDS", "Slang: disable the warnings with slangc's numbers or names `ID,ID`", overrideWarnings(protocol.WarningsOff)},
	{"warnings-enable", "IDS", "", (*slangcFlags).enableWarnings},

	// These request what Lanewise always does.
	{"line-directive-mode", "MODE", "", acceptFlag},
	{"emit-spirv-directly no-mangle whole-program default-image-format-unknown ignore-capabilities restrictive-capability-check skip-spirv-validation " +
		"minimum-slang-optimization experimental-feature debug-info-include-source", "", "", acceptFlag},
}

// getOperandCount returns how many arguments follow the slangc flag name, or 0 if it is not one.
func getOperandCount(name string) int {
	for _, row := range slangcTable {
		if slices.Contains(strings.Fields(row.names), name) {
			return len(strings.Fields(row.operands))
		}
	}
	return 0
}

type flagAction = func(*slangcFlags, []string) error

func acceptFlag(*slangcFlags, []string) error { return nil }

// enable returns the action of a switch, whose one operand is "true" unless the flag is written --name=false.
func enable(getField func(*protocol.Request) *bool) flagAction {
	return func(f *slangcFlags, operands []string) (err error) {
		*getField(f.request), err = strconv.ParseBool(operands[0])
		return err
	}
}

func setLayout(layout protocol.BufferLayout) flagAction {
	return func(f *slangcFlags, _ []string) error {
		switch previous := f.request.Shader.BufferLayout; {
		case previous == "" || previous == protocol.GLLayout:
			f.request.Shader.BufferLayout = layout
		case previous != layout && layout != protocol.GLLayout:
			return fmt.Errorf("an earlier flag selects the %s layout", previous)
		}
		return nil
	}
}

func parseNumber(text string) (int, error) {
	number, err := strconv.ParseUint(text, 10, 30)
	if err != nil {
		return 0, fmt.Errorf("%q is not an integer from 0 to %d", text, 1<<30-1)
	}
	return int(number), nil
}

func setNumber(getField func(*protocol.ShaderOptions) *int) flagAction {
	return func(f *slangcFlags, operands []string) (err error) {
		*getField(&f.request.Shader), err = parseNumber(operands[0])
		return err
	}
}

func addShift(register string) flagAction {
	return func(f *slangcFlags, operands []string) error {
		number, err := parseNumber(operands[0])
		shift := protocol.BindingShift{Register: register, Shift: number}
		if operands[1] != "all" {
			space, spaceErr := parseNumber(operands[1])
			shift.Space, err = &space, errors.Join(err, spaceErr)
		}
		f.request.Shader.BindingShifts = append(f.request.Shader.BindingShifts, shift)
		return err
	}
}

func (f *slangcFlags) setGlobalsBinding(operands []string) error {
	binding, bindingErr := parseNumber(operands[0])
	set, setErr := parseNumber(operands[1])
	f.request.Shader.GlobalsBinding = &[2]int{binding, set}
	return errors.Join(bindingErr, setErr)
}

func (f *slangcFlags) setFloatingPointMode(operands []string) error {
	mode := operands[0]
	if mode != "precise" && mode != "fast" && mode != "default" {
		return errors.New("the modes are precise, fast and default")
	}
	f.request.FastMath, f.request.Shader.PreciseMath = mode == "fast", mode == "precise"
	return nil
}

func setDenormalMode(index int) flagAction {
	return func(f *slangcFlags, operands []string) error {
		mode := protocol.DenormalMode(operands[0])
		if mode == "any" {
			mode = ""
		} else if mode != protocol.PreserveDenormals && mode != protocol.FlushDenormals {
			return errors.New("the modes are any, preserve and ftz")
		}
		f.request.Shader.DenormalModes[index] = mode
		return nil
	}
}

func overrideWarnings(mode protocol.Warnings) flagAction {
	return func(f *slangcFlags, operands []string) error {
		for id := range strings.SplitSeq(operands[0], ",") {
			if id == "all" {
				f.request.Warnings = mode
				continue
			}
			if f.request.WarningOverrides == nil {
				f.request.WarningOverrides = map[string]protocol.Warnings{}
			}
			f.request.WarningOverrides[id] = mode
		}
		return nil
	}
}

// enableWarnings only undoes an earlier flag, since each warning is enabled by default.
func (f *slangcFlags) enableWarnings(operands []string) error {
	if f.request.WarningOverrides[operands[0]] == protocol.WarningsOff {
		delete(f.request.WarningOverrides, operands[0])
	}
	return nil
}

func (f *slangcFlags) addEntry(operands []string) error {
	f.entries = append(f.entries, protocol.EntrySelection{Name: operands[0]})
	return nil
}

// getStage returns the stage of the preceding -entry, or the default stage if there is none.
func (f *slangcFlags) getStage() *string {
	if len(f.entries) == 0 {
		return &f.request.Stage
	}
	return &f.entries[len(f.entries)-1].Stage
}

func (f *slangcFlags) setStage(operands []string) error {
	*f.getStage() = operands[0]
	return nil
}

func (f *slangcFlags) addSpecialization(operands []string) error {
	if len(f.entries) == 0 {
		return errors.New("it must follow an -entry")
	}
	entry := &f.entries[len(f.entries)-1]
	entry.Arguments = append(entry.Arguments, operands[0])
	return nil
}

var profileStages = map[string]string{
	"vs": "vertex", "ps": "fragment", "cs": "compute", "gs": "geometry", "hs": "hull", "ds": "domain", "ms": "mesh", "as": "amplification",
	"glsl_vertex": "vertex", "glsl_fragment": "fragment", "glsl_compute": "compute", "glsl_geometry": "geometry",
	"glsl_tess_control": "hull", "glsl_tess_eval": "domain",
}

func (f *slangcFlags) applyProfile(operands []string) error {
	family, _, _ := strings.Cut(operands[0], "_")
	if profileStages[operands[0]] != "" {
		family = operands[0]
	}
	switch {
	case profileStages[family] != "":
		if *f.getStage() == "" {
			*f.getStage() = profileStages[family]
		}
	case !slices.Contains([]string{"spirv", "glsl", "sm", "lib", "metallib"}, family):
		return errors.New("expected a profile such as spirv_1_5, glsl_450, sm_6_0 or cs_6_0")
	case family == "spirv" && operands[0] < "spirv_1_3":
		return errors.New("the output is SPIR-V 1.3 or later")
	}
	return f.addCapabilities(operands)
}

func (f *slangcFlags) addCapabilities(operands []string) error {
	options := &f.request.Shader
	for name := range strings.SplitSeq(operands[0], "+") {
		if minor, isVersion := strings.CutPrefix(name, "spirv_1_"); isVersion {
			options.SPIRVVersion = max(options.SPIRVVersion, "1.3", "1."+minor)
		} else if ir.ParseStage(name) != ir.NoStage {
			*f.getStage() = cmp.Or(*f.getStage(), name)
		} else {
			options.Capabilities = append(options.Capabilities, name)
		}
	}
	return nil
}
