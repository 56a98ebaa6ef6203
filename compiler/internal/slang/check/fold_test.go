package check

import (
	"math"
	"testing"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/source"
	"github.com/lanewise/lanewise/types"
	"github.com/lanewise/lanewise/types/slang"
)

func TestFolding(t *testing.T) {
	c := File(&source.File{Name: "empty.slang"}, Options{}, &source.Diagnostics{}).checker
	u, n := c.u, c.u.IntConstant
	int8Type, half, nan := u.Scalar(types.Int8), u.Scalar(types.Float16), c.real(u.Float, math.NaN())
	for _, test := range []struct {
		got      *slang.Term
		expected string
	}{
		{u.Operate(ir.Add, int8Type, u.Integer(int8Type, 127), u.Integer(int8Type, 1)), "-128"},
		{u.Operate(ir.Div, u.Int, n(-7), n(2)), "-3"},
		{u.Operate(ir.Div, u.Int, n(math.MinInt32), n(-1)), "-2147483648"},
		{u.Operate(ir.Rem, u.Int, n(-7), n(2)), "-1"},
		{u.Operate(ir.Div, u.Int, n(7), n(0)), "(7 / 0)"},
		{u.Operate(ir.ShiftRight, u.Int, n(-8), n(1)), "-4"},
		{u.Operate(ir.ShiftRight, u.Int, n(-8), n(32)), "-1"},
		{u.Operate(ir.ShiftLeft, u.Int, n(1), n(33)), "0"},
		{u.Operate(ir.Not, u.Bool, u.BoolConstant(true)), "false"},
		{u.Operate(ir.Convert, u.Uint, n(-1)), "4294967295"},
		{u.Operate(ir.Convert, u.Bool, n(256)), "true"},
		{u.Operate(ir.Lt, u.Bool, u.Integer(u.Uint, math.MaxUint32), u.Integer(u.Uint, 1)), "false"},
		{u.Operate(ir.Gt, u.Bool, n(1), n(-1)), "true"},
		{u.Operate(ir.Ne, u.Bool, nan, nan), "true"},
		{u.Operate(ir.Rem, u.Float, c.real(u.Float, -5.5), c.real(u.Float, 2)), "-1.5"},
		{u.Operate(ir.Convert, u.Int, c.real(u.Float, -2.75)), "-2"},
		{c.real(u.Float, 0.1), "0.1"},
		{c.real(half, 2049), "2048"},
		{c.real(half, 65520), "+Inf"},
	} {
		if test.got.String() != test.expected {
			t.Errorf("got %s, expected %s", test.got, test.expected)
		}
	}
}
