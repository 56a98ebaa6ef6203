// This file holds a typed tree to the promises that tree.go makes to lowering.

package check

import (
	"reflect"
	"slices"
	"testing"

	"github.com/lanewise/lanewise/compiler/internal/ispc/syntax"
	"github.com/lanewise/lanewise/types"
)

type verifier struct {
	t        *testing.T
	program  *Program
	function *Function
	bound    map[*Bound]bool
	deepest  int
}

// verify checks every function and global of a program, and returns the depth of the deepest tree.
func verify(t *testing.T, program *Program, functions []*Function) int {
	v := &verifier{t: t, program: program, bound: map[*Bound]bool{}}
	for _, v.function = range functions {
		v.walk(reflect.ValueOf(v.function.Body), 0)
	}
	for _, global := range program.Globals {
		if global.Initial != nil && program.checker.static(global.Initial) == nil {
			t.Errorf("%s has an initializer that is not static", global.Name)
		}
		v.walk(reflect.ValueOf(global.Initial), 0)
	}
	return v.deepest
}

func (v *verifier) walk(node reflect.Value, depth int) {
	v.deepest = max(v.deepest, depth)
	switch node.Kind() {
	case reflect.Interface:
		v.walk(node.Elem(), depth)
	case reflect.Slice:
		for i := range node.Len() {
			v.walk(node.Index(i), depth)
		}
	case reflect.Struct:
		for field, child := range node.Fields() {
			if field.IsExported() {
				v.walk(child, depth)
			}
		}
	case reflect.Pointer:
		switch n := node.Interface(); n.(type) {
		case Expr, LValue, Stmt:
			if !node.IsNil() {
				v.visit(n)
				v.walk(node.Elem(), depth+1)
			}
		}
	}
}

func (v *verifier) visit(node any) {
	ok := false
	switch n := node.(type) {
	case Expr:
		t := n.Type()
		ok = t.Kind != types.Invalid && t.Kind <= types.Struct && !t.Const && (t.IsUniform() || t.IsVarying()) &&
			v.isValidValue(n, t) && isValidOperator(n, t)
	case LValue:
		ok = isValidLValue(n)
	case Stmt:
		ok = v.isValidStatement(n)
	}
	if !ok {
		v.t.Errorf("%v: unsound %T", node.(syntax.Node).Pos(), node)
	}
}

func has(e Expr, t *types.Type) bool { return types.EqualIgnoringConst(e.Type(), stored(t)) }

func isKind(e Expr, kind types.Kind) bool { return e.Type().Kind == kind }

func (v *verifier) isValidValue(e Expr, t *types.Type) bool {
	switch e := e.(type) {
	case *Const:
		return t.Kind.IsScalar() && !t.IsSlice() && (len(e.Bits) == 1 || t.IsVarying() && len(e.Bits) == v.program.checker.Lanes) &&
			(t.Kind == types.Pointer || slices.Max(e.Bits)>>t.Kind.Bits() == 0)
	case *Aggregate:
		for i, element := range e.Elements {
			if t.Kind == types.Struct && !has(element, t.Member(i)) || t.Kind != types.Struct && !has(element, t.Elem) {
				return false
			}
		}
		return t.Kind != types.Vector || len(e.Elements) == t.Len
	case *Load:
		return has(e, lvalue(e.LValue).typ)
	case *AddressOf:
		return t.Kind == types.Pointer && t.IsVarying() == e.LValue.Varying() && (t.IsSlice() || !e.LValue.Sliced())
	case *Assign:
		v.bound[e.Previous] = true
		return has(e.Value, lvalue(e.LValue).typ) && has(e.Value, t)
	case *Let:
		for _, name := range e.Names {
			v.bound[name] = true
		}
		return has(e.Body, t) && slices.EqualFunc(e.Names, e.Values, func(name *Bound, value Expr) bool { return has(value, name.typ) })
	case *Bound:
		return v.bound[e]
	case *Call:
		return has(e, e.signature().Result) &&
			slices.EqualFunc(e.Arguments, e.signature().Parameters, func(a Expr, p types.Parameter) bool { return has(a, p.Type) })
	}
	return true
}

func isValidOperator(e Expr, t *types.Type) bool {
	switch e := e.(type) {
	case *Convert:
		from := e.Operand.Type()
		return from.Variability == t.Variability && from.Len == t.Len && from.Base().Kind.IsScalar() && t.Base().Kind.IsScalar() &&
			(!from.IsSlice() || t.IsSlice() || t.Kind == types.Uint64) && (!t.IsSlice() || from.Kind == types.Pointer)
	case *Broadcast:
		return t.IsVarying() && has(e.Operand, t.AsUniform())
	case *Unary:
		return has(e.Operand, t)
	case *Binary:
		left := e.Left.Type()
		if e.Op.IsComparison() {
			return has(e.Right, left) && has(e, left.WithBase(types.Bool)) && !left.IsSlice()
		}
		isScalarShift := (e.Op == ShiftLeft || e.Op == ShiftRight) && t.Kind.IsInteger()
		return has(e.Left, t) && (has(e.Right, t) || isScalarShift && has(e.Right, t.AsUniform())) && (t.Base().Kind != types.Bool || e.Op >= And)
	case *PointerAdd:
		return isKind(e.Count, types.Int32) && t.IsVarying() == (e.Pointer.Type().IsVarying() || e.Count.Type().IsVarying())
	case *Logical:
		return t.Kind == types.Bool && has(e.Right, t) && isKind(e.Left, types.Bool) && canConvertVariability(e.Left.Type(), t)
	case *Conditional:
		return has(e.Then, t) && has(e.Else, t) && e.Condition.Type().Base().Kind == types.Bool &&
			(t.Kind == types.Void || canConvertVariability(e.Condition.Type(), t))
	}
	return true
}

func isValidLValue(p LValue) bool {
	if element, ok := p.(*Element); ok && !isKind(element.Index, types.Int32) {
		return false
	}
	t := p.Type()
	return !isInvalid(t) && t.Kind <= types.Struct && t.Variability != types.Unbound && (!p.Sliced() || t.IsSOA())
}

func (v *verifier) isValidStatement(s Stmt) bool {
	switch s := s.(type) {
	case *Declare:
		return s.Initial == nil || has(s.Initial, s.Variable.Type)
	case *Return:
		result := v.function.signature().Result
		return s.Value == nil && result.Kind == types.Void || s.Value != nil && has(s.Value, result)
	case *If:
		return !slices.ContainsFunc(s.Arms, func(arm Arm) bool { return !isKind(arm.Condition, types.Bool) })
	case *Goto:
		return s.Label != nil && v.function.HasGoto
	}
	return true
}
