package lower

// This file lowers terms: types, witnesses, constants and packs.

import (
	"fmt"

	"github.com/lanewise/lanewise/compiler/internal/slang/check"
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/types"
	"github.com/lanewise/lanewise/types/slang"
)

// A scope says what the generic parameters of one declaration stand for.
type scope struct {
	*lowerer
	bound map[slang.Decl]*ir.Inst
	// open remembers the open terms lowered so far. Terms share their parts, so that a small one can
	// be a huge tree.
	open map[*slang.Term]*ir.Inst
	// witnessOf returns the witness of the value in a variable. Only a function's body has it.
	witnessOf func(*check.Variable) *ir.Inst
}

func (l *lowerer) newScope() *scope {
	return &scope{lowerer: l, bound: map[slang.Decl]*ir.Inst{}, open: map[*slang.Term]*ir.Inst{}}
}

// instance returns the scope in which generic parameters stand for arguments that are not open.
func (l *lowerer) instance(parameters []*check.GenericParameter, arguments []*slang.Term) *scope {
	s := l.newScope()
	for n, parameter := range parameters {
		s.bound[parameter] = s.term(arguments[n])
	}
	return s
}

func (s *scope) terms(list []*slang.Term) []*ir.Inst {
	lowered := make([]*ir.Inst, len(list))
	for n, t := range list {
		lowered[n] = s.term(t)
	}
	return lowered
}

func (s *scope) term(t *slang.Term) *ir.Inst {
	known := s.closed
	if t.IsOpen() {
		known = s.open
	}
	lowered := known[t]
	if lowered == nil {
		lowered = s.lowerTerm(t)
		known[t] = lowered
	}
	return lowered
}

var scalarOps = [...]ir.Op{
	types.Bool: ir.Bool, types.Int8: ir.I8, types.Int16: ir.I16, types.Int32: ir.I32, types.Int64: ir.I64,
	types.Uint8: ir.U8, types.Uint16: ir.U16, types.Uint32: ir.U32, types.Uint64: ir.U64,
	types.Float16: ir.F16, types.Float: ir.F32, types.Double: ir.F64,
}

func (s *scope) lowerTerm(t *slang.Term) *ir.Inst {
	m := s.module
	switch t.Kind {
	case slang.Void:
		return m.Type(ir.Void)
	case slang.Scalar:
		return m.Type(scalarOps[t.Atomic])
	case slang.String:
		return s.stringStruct()
	case slang.Vector:
		return m.Compound(ir.Vector, s.term(t.Args[0]), s.count(t.Args[1]))
	case slang.Matrix:
		return m.Compound(ir.Matrix, s.term(t.Args[0]), s.count(t.Args[1]), s.count(t.Args[2]))
	case slang.Array:
		return m.Compound(ir.Array, s.term(t.Args[0]), s.count(t.Args[1]))
	case slang.OpenArray:
		return m.Compound(ir.OpenArray, s.term(t.Args[0]))
	case slang.Pointer:
		return m.Compound(ir.PointerTo, s.terms(t.Args)...)
	case slang.Tuple:
		return s.term(t.Args[0])
	case slang.Struct:
		return s.specialize(s.structure(t.Decl.(*check.Struct)), t.Args)
	case slang.Enum:
		return s.term(t.Decl.(*check.Enum).Underlying)
	case slang.Interface:
		s.useAsValue(t.Decl.(*check.Interface))
		return s.interfaceType(t)
	case slang.Conformance:
		return s.specialize(s.conformance(t.Decl.(*check.Conformance)), t.Args)
	case slang.Opened:
		return s.witnessOf(t.Decl.(*check.Variable))
	case slang.NoWitness:
		return m.Poison(s.witnessType(t.Type))
	case slang.Constant:
		return s.constant(t)
	case slang.Operation:
		return s.operation(t)
	case slang.Pack:
		return m.TupleType(s.terms(t.Args)...)
	case slang.Expand:
		return m.Compound(ir.PackExpand, s.count(t.Args[0]), s.term(t.Args[1]))
	case slang.Index:
		return m.Compound(ir.PackIndex)
	case slang.Element:
		return m.Compound(ir.PackElement, s.term(t.Args[0]), s.count(t.Args[1]))
	case slang.Lookup:
		return s.lookup(t.Args[0], t.Name)
	case slang.Parameter:
		if argument := s.bound[t.Decl]; argument != nil {
			return argument
		}
	}
	panic(fmt.Sprintf("lower: %s is unbound in this scope", t))
}

func (s *scope) specialize(generic *ir.Inst, arguments []*slang.Term) *ir.Inst {
	if len(arguments) == 0 {
		return generic
	}
	return s.module.Compound(ir.Specialize, append([]*ir.Inst{generic}, s.terms(arguments)...)...)
}

// count lowers a length or an index, which in the IR is always an i32.
func (s *scope) count(t *slang.Term) *ir.Inst {
	if n, known := t.Int(); known {
		return s.module.Int32(n)
	}
	if t.Type == nil || t.Type.Is(types.Int32) {
		return s.term(t)
	}
	return s.module.ConstExpr(ir.Convert, s.module.Type(ir.I32), s.term(t))
}

func (s *scope) constant(c *slang.Term) *ir.Inst {
	m, t := s.module, s.term(c.Type)
	switch {
	case t.IsFloat():
		return m.Float(t, c.Float())
	case t.Width() > 0:
		return m.Const(t, c.Bits)
	case c.Bits == 0:
		return m.ZeroValue(t)
	}
	return m.ConstExpr(ir.Convert, t, m.Const(m.Type(ir.I64), c.Bits))
}

func (s *scope) operation(t *slang.Term) *ir.Inst {
	if t.Op == ir.Concat || t.Op == ir.Slice {
		return s.module.ConstExpr(t.Op, nil, s.terms(t.Args)...)
	}
	return s.module.ConstExpr(t.Op, s.term(t.Type), s.terms(t.Args)...)
}

// stringStruct returns the type String: the address of some bytes that end with a zero, and how
// many come before that.
func (l *lowerer) stringStruct() *ir.Inst {
	if l.stringType == nil {
		l.stringType = l.module.Declare(ir.Struct, nil, "String")
		l.stringType.DecorateWith(ir.Unpackable, "a string")
		l.stringType.AddMember("bytes", l.module.PointerType(l.module.Type(ir.U8)))
		l.stringType.AddMember("length", l.module.Type(ir.I32))
	}
	return l.stringType
}
