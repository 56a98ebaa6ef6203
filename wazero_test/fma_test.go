package wazero_test

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/lanewise/lanewise/host"
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/protocol"
)

const fmaCaseCount = 1 << 16

// Each row has three operands and the result, as doubles, which represent all three types exactly.
const fmaProgram = `//TEST_INPUT: set rows = out ubuffer(stride=32, count=65536)
	RWStructuredBuffer<double4> rows;
	[numthreads(64, 1, 1)] void computeMain(uint i : SV_DispatchThreadID) { rows[i].w = fma(T(rows[i].x), T(rows[i].y), T(rows[i].z)); }`

// A floatFormat is one of Slang's floating-point types.
type floatFormat struct {
	name                string
	kind                ir.Op
	width, fractionBits int
}

func (f floatFormat) round(x float64) float64 { return ir.FloatValue(f.kind, ir.FloatBits(f.kind, x)) }

// generateOperand favors short significands, which produce ties, and special values.
func (f floatFormat) generateOperand(random *rand.Rand) float64 {
	bits := ir.Truncate(random.Uint64(), f.width)
	switch random.IntN(8) {
	case 0, 1:
		bits &^= 1<<random.IntN(f.fractionBits+1) - 1
	case 2:
		bits = bits&^(1<<f.fractionBits-1) | uint64(random.IntN(4))
	case 3:
		bits >>= random.IntN(f.width)
	case 4:
		return []float64{0, math.Copysign(0, -1), 1, -1, math.Inf(1), math.Inf(-1), math.NaN(), 0.5}[random.IntN(8)]
	}
	return ir.FloatValue(f.kind, bits)
}

// generateCase also makes products that underflow, and addends that cancel them or lie near them.
func (f floatFormat) generateCase(random *rand.Rand) (a, b, c float64) {
	a, b, c = f.generateOperand(random), f.generateOperand(random), f.generateOperand(random)
	if random.IntN(4) == 0 {
		b = f.round(ir.FloatValue(f.kind, random.Uint64()>>(62-f.fractionBits+random.IntN(f.fractionBits))) / a)
	}
	fraction, _ := math.Frexp(c)
	switch _, exponent := math.Frexp(a * b); random.IntN(4) {
	case 0:
		c = -a * b
	case 1, 2:
		c = math.Ldexp(fraction, exponent+random.IntN(5*f.fractionBits)-3*f.fractionBits)
	}
	return a, b, f.round(c)
}

// computeExpected avoids rounding twice for a narrow type: where math.FMA is inexact, it makes the
// last bit odd.
func (f floatFormat) computeExpected(a, b, c float64) float64 {
	fused := math.FMA(a, b, c)
	if f.kind != ir.F64 && math.Abs(fused) <= math.MaxFloat64 && math.Float64bits(fused)&1 == 0 {
		exact := new(big.Float).SetPrec(1024).Add(big.NewFloat(a*b), big.NewFloat(c))
		if order := exact.Cmp(big.NewFloat(fused)); order != 0 {
			fused = math.Nextafter(fused, math.Inf(order))
		}
	}
	return f.round(fused)
}

func TestFMARoundsOnce(t *testing.T) {
	t.Parallel()
	for _, f := range []floatFormat{{"half", ir.F16, 16, 10}, {"float", ir.F32, 32, 23}, {"double", ir.F64, 64, 52}} {
		for lanes, level := range map[int]protocol.Level{1: protocol.O0, 8: protocol.O2} {
			t.Run(fmt.Sprint(f.name, level), func(t *testing.T) {
				result := compile(protocol.Request{
					Files: map[string]string{"main.slang": fmaProgram}, Main: "main.slang", Run: true, Defines: []string{"T=" + f.name},
					Lanes: lanes, Optimize: level, Dispatch: &[3]int{fmaCaseCount / 64, 1, 1},
				})
				instance := instantiate(t, result, host.Options{})
				computation, err := host.Start(instance, result.Plan.Compute, host.ComputeOptions{Width: 1, Height: 1})
				must(t, err)
				random, rows := rand.New(rand.NewPCG(uint64(lanes), 7)), make([][4]float64, fmaCaseCount)
				for n := range rows {
					rows[n][0], rows[n][1], rows[n][2] = f.generateCase(random)
				}
				region := result.Plan.Compute.Dumps[0].Region
				_, err = binary.Encode(computation.Bytes(region), binary.LittleEndian, rows)
				must(t, err)
				must(t, computation.RunFrame(0))
				_, err = binary.Decode(computation.Bytes(region), binary.LittleEndian, rows)
				must(t, err)
				for _, row := range rows {
					expected := f.computeExpected(row[0], row[1], row[2])
					if math.Float64bits(row[3]) != math.Float64bits(expected) && (!math.IsNaN(row[3]) || !math.IsNaN(expected)) {
						t.Fatalf("fma(%x, %x, %x) is %x, expected %x", row[0], row[1], row[2], row[3], expected)
					}
				}
			})
		}
	}
}
