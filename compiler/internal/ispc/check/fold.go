// This file builds operator nodes, and works them out at once when their operands are constants.
// Array lengths, case labels and the initializers of globals all depend on that.

package check

import (
	"slices"
	"strconv"

	"github.com/lanewise/lanewise/compiler/internal/constant"
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/source"
	"github.com/lanewise/lanewise/types"
)

// typedOps has the typed operation of the IR for each Op.
var typedOps = [...]ir.Op{
	ir.Add, ir.Sub, ir.Mul, ir.Div, ir.Rem, ir.ShiftLeft, ir.ShiftRight, ir.And, ir.Or, ir.Xor,
	ir.Eq, ir.Ne, ir.Lt, ir.Le, ir.Gt, ir.Ge, ir.Neg, ir.Not,
}

// Instruction returns the operation that applies op to operands of that kind, and whether it takes
// them the other way round.
func (op Op) Instruction(kind types.Kind) (operation ir.Op, swapped bool) {
	return constant.Instruction(typedOps[op], kind)
}

// evaluate applies op to one lane of constants of that kind. The divisor of an integer is not 0.
func evaluate(op Op, kind types.Kind, a, b uint64) uint64 {
	bits, _ := constant.Apply(typedOps[op], kind, a, b)
	return bits
}

func newConst(pos source.Pos, t *types.Type, lanes ...uint64) *Const {
	if slices.Min(lanes) == slices.Max(lanes) {
		lanes = lanes[:1]
	}
	return &Const{valueAt(pos, t), lanes}
}

// isConstant reports whether e is a Const, or a vector of them.
func isConstant(e Expr) bool {
	if vector, ok := e.(*Aggregate); ok && vector.typ.Kind == types.Vector {
		return !slices.ContainsFunc(vector.Elements, func(e Expr) bool { return !isConstant(e) })
	}
	_, ok := e.(*Const)
	return ok
}

// movedTo returns a constant that is used at another position.
func movedTo(e Expr, pos source.Pos) Expr {
	if k, ok := e.(*Const); ok {
		return &Const{valueAt(pos, k.typ), k.Bits}
	}
	return &Aggregate{valueAt(pos, e.Type()), e.(*Aggregate).Elements}
}

func (k *Const) lane(i int) uint64 { return k.Bits[min(i, len(k.Bits)-1)] }

// integer returns the first lane of an integer constant.
func (k *Const) integer() int64 { return int64(constant.Convert(k.typ.Kind, types.Int64, k.Bits[0])) }

func (k *Const) format() string {
	if k.typ.Kind.IsSigned() {
		return strconv.FormatInt(k.integer(), 10)
	}
	return strconv.FormatUint(k.Bits[0], 10)
}

// eachLane builds a constant that has that many lanes.
func eachLane(pos source.Pos, t *types.Type, lanes int, compute func(lane int) uint64) *Const {
	bits := make([]uint64, lanes)
	for i := range bits {
		bits[i] = compute(i)
	}
	return newConst(pos, t, bits...)
}

func convertConst(k *Const, to *types.Type) *Const {
	return eachLane(k.pos, to, len(k.Bits), func(i int) uint64 { return constant.Convert(k.typ.Kind, to.Kind, k.Bits[i]) })
}

func newUnary(pos source.Pos, op Op, e Expr) Expr {
	t := e.Type()
	if !isConstant(e) {
		return &Unary{valueAt(pos, t), op, e}
	}
	k, ok := e.(*Const)
	if !ok {
		return newVector(e, t, func(i int) Expr { return newUnary(pos, op, extract(pos, e, i)) })
	}
	return eachLane(pos, t, len(k.Bits), func(i int) uint64 { return evaluate(op, t.Kind, k.Bits[i], 0) })
}

func newBinary(pos source.Pos, op Op, left, right Expr) Expr {
	t, kind := left.Type(), left.Type().Kind
	if op.IsComparison() {
		t = t.WithBase(types.Bool)
	}
	if kind == types.Vector && isConstant(left) && isConstant(right) {
		return newVector(left, t, func(i int) Expr { return newBinary(pos, op, extract(pos, left, i), extract(pos, right, i)) })
	}
	a, leftKnown := left.(*Const)
	b, rightKnown := right.(*Const)
	if !leftKnown || !rightKnown || (op == Divide || op == Remainder) && !kind.IsFloat() && slices.Contains(b.Bits, 0) {
		return &Binary{valueAt(pos, t), op, left, right}
	}
	return eachLane(pos, t, max(len(a.Bits), len(b.Bits)), func(i int) uint64 { return evaluate(op, kind, a.lane(i), b.lane(i)) })
}

func newConditional(pos source.Pos, condition, yes, no Expr) Expr {
	test, testKnown := condition.(*Const)
	a, yesKnown := yes.(*Const)
	b, noKnown := no.(*Const)
	switch {
	case testKnown && len(test.Bits) == 1 && test.Bits[0] == 1:
		return yes
	case testKnown && len(test.Bits) == 1:
		return no
	case testKnown && yesKnown && noKnown:
		return eachLane(pos, a.typ, len(test.Bits), func(i int) uint64 { return [...]*Const{b, a}[test.Bits[i]].lane(i) })
	}
	return &Conditional{valueAt(pos, yes.Type()), condition, yes, no}
}
