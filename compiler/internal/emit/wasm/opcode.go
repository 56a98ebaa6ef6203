package wasm

// This file lists WebAssembly's types and instructions. The rest of the package calls an
// instruction by its name in the text format, such as "i32x4.add".

import (
	"encoding/binary"
	"strings"
	"sync"

	"github.com/lanewise/lanewise/ir"
)

// A valueType is a Wasm type, as it is encoded.
type valueType byte

const (
	none valueType = 0x40
	v128 valueType = 0x7b
	f64  valueType = 0x7c
	f32  valueType = 0x7d
	i64  valueType = 0x7e
	i32  valueType = 0x7f
)

const vectorBytes = 16

func (t valueType) String() string {
	return [...]string{"v128", "f64", "f32", "i64", "i32"}[t-v128]
}

// shapeOf returns how instruction names format a v128 of these elements, or "" if there is none.
func shapeOf(element ir.Op) string {
	switch element {
	case ir.I8:
		return "i8x16"
	case ir.I16:
		return "i16x8"
	case ir.I32:
		return "i32x4"
	case ir.I64:
		return "i64x2"
	case ir.F32:
		return "f32x4"
	case ir.F64:
		return "f64x2"
	}
	return ""
}

// An immediate says what follows an opcode.
type immediate uint8

const (
	plain immediate = iota
	opensBlock
	closesBlock
	branchTarget
	branchTable
	functionIndex
	typeIndex
	localIndex
	globalIndex
	oneMemory
	twoMemories
	dataIndex
	memoryAccess
	memoryLane
	laneIndex
	i32Constant
	i64Constant
	f32Constant
	f64Constant
	vectorConstant
	shuffleLanes
)

type opcode struct {
	name      string
	encoding  []byte
	immediate immediate
}

// An opcodeRun is some instructions with consecutive codes.
type opcodeRun struct {
	first     uint64
	prefix    string
	names     string
	immediate immediate
}

const (
	integerComparisons = "eq ne lt_s lt_u gt_s gt_u le_s le_u ge_s ge_u"
	floatComparisons   = "eq ne lt gt le ge"
	integerArithmetic  = "clz ctz popcnt add sub mul div_s div_u rem_s rem_u and or xor shl shr_s shr_u"
	floatArithmetic    = "abs neg ceil floor trunc nearest sqrt add sub mul div"
)

var basicOpcodes = []opcodeRun{
	{0x00, "", "unreachable nop", plain},
	{0x02, "", "block loop if", opensBlock},
	{0x05, "", "else", plain},
	{0x0b, "", "end", closesBlock},
	{0x0c, "", "br br_if", branchTarget},
	{0x0e, "", "br_table", branchTable},
	{0x0f, "", "return", plain},
	{0x10, "", "call", functionIndex},
	{0x11, "", "call_indirect", typeIndex},
	{0x1a, "", "drop select", plain},
	{0x20, "local.", "get set tee", localIndex},
	{0x23, "global.", "get set", globalIndex},
	{0x28, "", "i32.load i64.load f32.load f64.load", memoryAccess},
	{0x2c, "i32.", "load8_s load8_u load16_s load16_u", memoryAccess},
	{0x30, "i64.", "load8_s load8_u load16_s load16_u load32_s load32_u", memoryAccess},
	{0x36, "", "i32.store i64.store f32.store f64.store i32.store8 i32.store16", memoryAccess},
	{0x3f, "memory.", "size grow", oneMemory},
	{0x41, "i32.", "const", i32Constant},
	{0x42, "i64.", "const", i64Constant},
	{0x43, "f32.", "const", f32Constant},
	{0x44, "f64.", "const", f64Constant},
	{0x45, "i32.", "eqz " + integerComparisons, plain},
	{0x50, "i64.", "eqz " + integerComparisons, plain},
	{0x5b, "f32.", floatComparisons, plain},
	{0x61, "f64.", floatComparisons, plain},
	{0x67, "i32.", integerArithmetic, plain},
	{0x79, "i64.", integerArithmetic, plain},
	{0x8b, "f32.", floatArithmetic, plain},
	{0x99, "f64.", floatArithmetic, plain},
	{0xa7, "i32.", "wrap_i64", plain},
	{0xac, "i64.", "extend_i32_s extend_i32_u", plain},
	{0xb2, "f32.", "convert_i32_s convert_i32_u convert_i64_s convert_i64_u demote_f64", plain},
	{0xb7, "f64.", "convert_i32_s convert_i32_u convert_i64_s convert_i64_u promote_f32", plain},
	{0xbc, "", "i32.reinterpret_f32 i64.reinterpret_f64 f32.reinterpret_i32 f64.reinterpret_i64", plain},
	{0xc0, "i32.", "extend8_s extend16_s", plain},
}

// These follow the byte 0xfc.
var extendedOpcodes = []opcodeRun{
	{0, "i32.trunc_sat_", "f32_s f32_u f64_s f64_u", plain},
	{4, "i64.trunc_sat_", "f32_s f32_u f64_s f64_u", plain},
	{8, "memory.", "init", dataIndex},
	{10, "memory.", "copy", twoMemories},
	{11, "memory.", "fill", oneMemory},
}

// These follow the byte 0xfd.
var vectorOpcodes = []opcodeRun{
	{0, "v128.", "load load8x8_s load8x8_u load16x4_s load16x4_u load32x2_s load32x2_u", memoryAccess},
	{7, "v128.", "load8_splat load16_splat load32_splat load64_splat store", memoryAccess},
	{12, "v128.", "const", vectorConstant},
	{13, "i8x16.", "shuffle", shuffleLanes},
	{14, "i8x16.", "swizzle", plain},
	{15, "", "i8x16.splat i16x8.splat i32x4.splat i64x2.splat f32x4.splat f64x2.splat", plain},
	{21, "i8x16.", "extract_lane_s extract_lane_u replace_lane", laneIndex},
	{24, "i16x8.", "extract_lane_s extract_lane_u replace_lane", laneIndex},
	{27, "i32x4.", "extract_lane replace_lane", laneIndex},
	{29, "i64x2.", "extract_lane replace_lane", laneIndex},
	{31, "f32x4.", "extract_lane replace_lane", laneIndex},
	{33, "f64x2.", "extract_lane replace_lane", laneIndex},
	{35, "i8x16.", integerComparisons, plain},
	{45, "i16x8.", integerComparisons, plain},
	{55, "i32x4.", integerComparisons, plain},
	{65, "f32x4.", floatComparisons, plain},
	{71, "f64x2.", floatComparisons, plain},
	{77, "v128.", "not and andnot or xor bitselect any_true", plain},
	{84, "v128.", "load8_lane load16_lane load32_lane load64_lane", memoryLane},
	{88, "v128.", "store8_lane store16_lane store32_lane store64_lane", memoryLane},
	{92, "v128.", "load32_zero load64_zero", memoryAccess},
	{94, "", "f32x4.demote_f64x2_zero f64x2.promote_low_f32x4", plain},
	{96, "i8x16.", "abs neg popcnt all_true bitmask narrow_i16x8_s narrow_i16x8_u", plain},
	{103, "f32x4.", "ceil floor trunc nearest", plain},
	{107, "i8x16.", "shl shr_s shr_u add add_sat_s add_sat_u sub sub_sat_s sub_sat_u", plain},
	{116, "f64x2.", "ceil floor", plain},
	{118, "i8x16.", "min_s min_u max_s max_u", plain},
	{122, "f64x2.", "trunc", plain},
	{123, "i8x16.", "avgr_u", plain},
	{128, "i16x8.", "abs neg", plain},
	{131, "i16x8.", "all_true bitmask narrow_i32x4_s narrow_i32x4_u", plain},
	{135, "i16x8.extend_", "low_i8x16_s high_i8x16_s low_i8x16_u high_i8x16_u", plain},
	{139, "i16x8.", "shl shr_s shr_u add add_sat_s add_sat_u sub sub_sat_s sub_sat_u", plain},
	{148, "f64x2.", "nearest", plain},
	{149, "i16x8.", "mul min_s min_u max_s max_u", plain},
	{155, "i16x8.", "avgr_u", plain},
	{156, "i16x8.extmul_", "low_i8x16_s high_i8x16_s low_i8x16_u high_i8x16_u", plain},
	{160, "i32x4.", "abs neg", plain},
	{163, "i32x4.", "all_true bitmask", plain},
	{167, "i32x4.extend_", "low_i16x8_s high_i16x8_s low_i16x8_u high_i16x8_u", plain},
	{171, "i32x4.", "shl shr_s shr_u add", plain},
	{177, "i32x4.", "sub", plain},
	{181, "i32x4.", "mul min_s min_u max_s max_u dot_i16x8_s", plain},
	{188, "i32x4.extmul_", "low_i16x8_s high_i16x8_s low_i16x8_u high_i16x8_u", plain},
	{192, "i64x2.", "abs neg", plain},
	{195, "i64x2.", "all_true bitmask", plain},
	{199, "i64x2.extend_", "low_i32x4_s high_i32x4_s low_i32x4_u high_i32x4_u", plain},
	{203, "i64x2.", "shl shr_s shr_u add", plain},
	{209, "i64x2.", "sub", plain},
	{213, "i64x2.", "mul eq ne lt_s gt_s le_s ge_s", plain},
	{220, "i64x2.extmul_", "low_i32x4_s high_i32x4_s low_i32x4_u high_i32x4_u", plain},
	{224, "f32x4.", "abs neg", plain},
	{227, "f32x4.", "sqrt add sub mul div min max pmin pmax", plain},
	{236, "f64x2.", "abs neg", plain},
	{239, "f64x2.", "sqrt add sub mul div min max pmin pmax", plain},
	{248, "i32x4.", "trunc_sat_f32x4_s trunc_sat_f32x4_u", plain},
	{250, "f32x4.", "convert_i32x4_s convert_i32x4_u", plain},
	{252, "i32x4.", "trunc_sat_f64x2_s_zero trunc_sat_f64x2_u_zero", plain},
	{254, "f64x2.", "convert_low_i32x4_s convert_low_i32x4_u", plain},
	{261, "", "f32x4.relaxed_madd f32x4.relaxed_nmadd f64x2.relaxed_madd f64x2.relaxed_nmadd", plain},
	{265, "", "i8x16.relaxed_laneselect i16x8.relaxed_laneselect i32x4.relaxed_laneselect i64x2.relaxed_laneselect", plain},
}

// opcodes returns the instructions by name.
var opcodes = sync.OnceValue(func() map[string]*opcode {
	byName := map[string]*opcode{}
	add := func(runs []opcodeRun, encode func(code uint64) []byte) {
		for _, run := range runs {
			for n, name := range strings.Fields(run.names) {
				op := &opcode{run.prefix + name, encode(run.first + uint64(n)), run.immediate}
				byName[op.name] = op
			}
		}
	}
	add(basicOpcodes, func(code uint64) []byte { return []byte{byte(code)} })
	add(extendedOpcodes, func(code uint64) []byte { return []byte{0xfc, byte(code)} })
	add(vectorOpcodes, func(code uint64) []byte { return binary.AppendUvarint([]byte{0xfd}, code) })
	add(atomicOpcodes, func(code uint64) []byte { return []byte{0xfe, byte(code)} })
	return byName
})

// mnemonics names the IR's operations that are one instruction, less the type before the dot.
var mnemonics = [...]string{
	ir.Add: "add", ir.Sub: "sub", ir.Mul: "mul", ir.Neg: "neg", ir.Abs: "abs", ir.Offset: "add",
	ir.Div: "div", ir.Sqrt: "sqrt", ir.Floor: "floor", ir.Ceil: "ceil", ir.Trunc: "trunc", ir.Round: "nearest",
	ir.Min: "pmin", ir.Max: "pmax",
	ir.SDiv: "div_s", ir.UDiv: "div_u", ir.SRem: "rem_s", ir.URem: "rem_u",
	ir.SMin: "min_s", ir.UMin: "min_u", ir.SMax: "max_s", ir.UMax: "max_u",
	ir.SAddSat: "add_sat_s", ir.UAddSat: "add_sat_u", ir.SSubSat: "sub_sat_s", ir.USubSat: "sub_sat_u",
	ir.UAverage: "avgr_u", ir.PopCount: "popcnt", ir.Clz: "clz", ir.Ctz: "ctz",
	ir.Shl: "shl", ir.SShr: "shr_s", ir.UShr: "shr_u", ir.And: "and", ir.Or: "or", ir.Xor: "xor", ir.Not: "not",
	ir.Eq: "eq", ir.Ne: "ne", ir.Lt: "lt", ir.Le: "le",
	ir.SLt: "lt_s", ir.SLe: "le_s", ir.ULt: "lt_u", ir.ULe: "le_u",
	ir.Swizzle: "swizzle", ir.DotPairs: "dot_i16x8_s",
}

// signSuffix returns the end of the name of an instruction that comes signed and unsigned.
func signSuffix(op ir.Op) string {
	if op == ir.SExt || op == ir.SToF || op == ir.FToS || op == ir.SMulHigh {
		return "_s"
	}
	return "_u"
}
