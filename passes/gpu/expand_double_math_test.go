package gpu

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/passes/rewrite"
)

// evaluateFunction runs a function with no branches, by folding each instruction on constants.
func evaluateFunction(t *testing.T, f *ir.Inst, args []*ir.Inst) *ir.Inst {
	m, values := f.Module(), ir.Mapping{}
	for n, param := range f.First().Params() {
		values[param] = args[n]
	}
	for inst := f.First().BodyStart(); ; inst = inst.Next() {
		operands := rewrite.MapSlice(inst.Args(), values.Get)
		switch inst.Op {
		case ir.Return:
			return operands[0]
		case ir.Call:
			values[inst] = evaluateFunction(t, operands[0], operands[1:])
		case ir.Reinterpret:
			values[inst] = m.Const(inst.Type(), operands[0].Bits)
		case ir.Select:
			values[inst] = operands[2-operands[0].Bits&1]
		default:
			if values[inst] = rewrite.FoldTyped(m.New(inst.Op, inst.Type(), operands...)); values[inst] == nil {
				t.Fatalf("%s cannot be folded in %s", inst.Op, f.Name())
			}
		}
	}
}

func TestDoubleFunctionsAreAccurate(t *testing.T) {
	unary := func(f func(float64) float64) func(x, y float64) float64 {
		return func(x, _ float64) float64 { return f(x) }
	}
	// Go's Log and Pow are wrong for subnormal numbers on amd64, and its Log2, Asin, Acos and Tan lose digits.
	logarithm := func(x float64) float64 {
		if 0 < x && x < 0x1p-1000 {
			return math.Log(x*0x1p100) - 100*math.Ln2
		}
		return math.Log(x)
	}
	references := map[ir.Op]func(x, y float64) float64{
		ir.Sqrt: unary(math.Sqrt), ir.Exp: unary(math.Exp), ir.Exp2: unary(math.Exp2), ir.Log: unary(logarithm), ir.Pow: math.Pow,
		ir.Log2:  func(x, _ float64) float64 { return logarithm(x) * math.Log2E },
		ir.Log10: func(x, _ float64) float64 { return logarithm(x) * math.Log10E },
		ir.Asin:  func(x, _ float64) float64 { return math.Atan2(x, math.Sqrt((1-x)*(1+x))) },
		ir.Acos:  func(x, _ float64) float64 { return math.Atan2(math.Sqrt((1-x)*(1+x)), x) },
		ir.Sin:   unary(math.Sin), ir.Cos: unary(math.Cos), ir.Atan: unary(math.Atan), ir.Atan2: math.Atan2,
		ir.Tan:  func(x, _ float64) float64 { return math.Sin(x) / math.Cos(x) },
		ir.Sinh: unary(math.Sinh), ir.Cosh: unary(math.Cosh), ir.Tanh: unary(math.Tanh),
		ir.Asinh: unary(math.Asinh), ir.Acosh: unary(math.Acosh), ir.Atanh: unary(math.Atanh),
	}
	random := rand.New(rand.NewPCG(1, 2))
	inputs := []float64{0, 1, -1, 2, -3, 0.5, 0.25, 700, -700, 5e-324, 1e-300, 1e300, math.MaxFloat64, math.Inf(1), math.Inf(-1), math.NaN()}
	for range 50 {
		inputs = append(inputs, random.NormFloat64(), random.NormFloat64()*math.Exp2(random.Float64()*50-25))
	}
	for op, reference := range references {
		m := ir.NewModule(8)
		m.PerThread, m.Target = true, ir.HLSL
		double := m.Type(ir.F64)
		d := doubleBuilder{ir.AtEnd(m.NewFunc("caller", m.FuncType(double)).NewBody()), map[string]*ir.Inst{}}
		for _, x := range inputs {
			y, tolerance := inputs[random.IntN(len(inputs))], 2e-15
			args := []*ir.Inst{m.Float(double, x)}
			switch op {
			case ir.Pow:
				if tolerance = 3e-13; x-x != 0 || y-y != 0 || x == 5e-324 {
					continue
				}
				fallthrough
			case ir.Atan2:
				args = append(args, m.Float(double, y))
			case ir.Sin, ir.Cos, ir.Tan:
				if math.Abs(x) > 1e8 && !math.IsInf(x, 0) {
					continue
				}
			}
			actual, expected := math.Float64frombits(evaluateFunction(t, d.call(op, args...).Arg(0), args).Bits), reference(x, y)
			if actual != expected && !(math.IsNaN(actual) && math.IsNaN(expected)) && !(math.Abs(actual-expected) <= tolerance*math.Abs(expected)+1e-320) {
				t.Errorf("%s(%v, %v) is %v, expected %v", op, x, y, actual, expected)
			}
		}
	}
}
