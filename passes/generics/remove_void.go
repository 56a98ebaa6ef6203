package generics

// The remove-void pass takes out the fields, parameters and arguments of type void that
// legalize-empty-arrays leaves, and that specializing a generic for void can.

import (
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/passes/rewrite"
)

func hasVoidType(value *ir.Inst) bool { return rewrite.IsVoid(value.Type()) }

func RemoveVoid(c *rewrite.Context) {
	m := c.Module
	for f := range m.Funcs() {
		for inst := range f.Insts() {
			dropVoidOperands(inst)
		}
		for block := range f.Children() {
			for _, param := range block.Params() {
				if hasVoidType(param) {
					param.Delete()
				}
			}
		}
	}
	for symbol := range m.Root.Children() {
		switch symbol.Op {
		case ir.Func:
			symbol.SetType(m.FuncType(symbol.Type().ResultType(), slices.DeleteFunc(symbol.Type().ParamTypes(), rewrite.IsVoid)...))
		case ir.Struct:
			for member := range symbol.Children() {
				if rewrite.IsVoid(member.Arg(1)) {
					c.Remark(member.Pos, "removed the field %s.%s", symbol.Name(), member.Key())
					member.Delete()
				}
			}
		}
	}
	for _, tuple := range m.Interned(ir.Tuple) {
		if tuple.IsUsed() {
			tuple.ReplaceUses(m.TupleType(slices.DeleteFunc(tuple.Args(), rewrite.IsVoid)...))
		}
	}
}

func dropVoidOperands(inst *ir.Inst) {
	m := inst.Module()
	switch inst.Op {
	case ir.Call, ir.Make, ir.Return, ir.Br, ir.Loop:
		if args := inst.Args(); slices.ContainsFunc(args, hasVoidType) {
			inst.SetArgs(slices.DeleteFunc(args, hasVoidType)...)
		}
	case ir.Store:
		if hasVoidType(inst.Arg(1)) {
			inst.Delete()
		}
	case ir.Load, ir.Select, ir.Element:
		if hasVoidType(inst) {
			inst.Replace(m.Poison(inst.Type()))
		}
	case ir.Field, ir.FieldAddress:
		record := inst.Arg(0).Type()
		if inst.Op == ir.FieldAddress {
			record = record.Arg(0)
		}
		fields, index := record.FieldTypes(), inst.Arg(1).Bits
		if rewrite.IsVoid(fields[index]) {
			inst.Replace(m.Poison(inst.Type()))
		} else {
			inst.SetArg(1, m.Int32(len(slices.DeleteFunc(fields[:index], rewrite.IsVoid))))
		}
	}
}
