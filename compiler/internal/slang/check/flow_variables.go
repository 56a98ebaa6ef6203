// This file finds the variables that are read, and the outputs that are returned, before they are
// assigned. As in slangc, assigning any component assigns the whole variable, and a loop that
// assigns a variable is assumed to run that assignment.

package check

import (
	"slices"

	"github.com/lanewise/lanewise/source"
	"github.com/lanewise/lanewise/types/slang"
)

// maxTrackedVariables bounds the variables that are checked at one time. It gives a flowState a
// fixed size, and so keeps the analysis linear.
const maxTrackedVariables = 512

// A variableSet has a bit for each index in variableTracker.tracked.
type variableSet [maxTrackedVariables / 64]uint64

func (s *variableSet) has(index int) bool { return s[index/64]>>(index%64)&1 != 0 }
func (s *variableSet) add(index int)      { s[index/64] |= 1 << (index % 64) }
func (s *variableSet) remove(index int)   { s[index/64] &^= 1 << (index % 64) }

func (s *variableSet) addAll(other variableSet) {
	for n, word := range other {
		s[n] |= word
	}
}

type variableTracker struct {
	// tracked lists the variables in scope that start without a value. The first outputCount are the
	// out parameters and, in a constructor, the fields.
	tracked     []*Variable
	indices     map[*Variable]int
	outputCount int
	// assignedInLoop has what the innermost loop assigns.
	assignedInLoop variableSet
	uses           []unassignedUse
}

// An unassignedUse is a read or a return that some path reaches without assigning the variable.
type unassignedUse struct {
	pos      source.Pos
	variable *Variable
	index    int
	isReturn bool
	// isCertain reports that no path assigns it.
	isCertain bool
}

// globalUses gathers, over the whole program, the uses of static variables without an initializer.
type globalUses struct {
	reads     []*VariableLValue
	isWritten map[*Variable]bool
}

// needsValue reports whether a value of type t is known to contain any data.
func (c *checker) needsValue(t *slang.Type) bool {
	switch t.Kind {
	case slang.Array:
		length, isKnown := t.Args[1].Int()
		return (length > 0 || !isKnown) && c.needsValue(t.Args[0])
	case slang.Struct:
		d := t.Decl.(*Struct)
		if _, isKnown := c.hasData[d]; !isKnown {
			c.hasData[d] = false // ends the recursion for a generic struct that contains itself
			c.fields(d.entity)
			c.hasData[d] = slices.ContainsFunc(d.Fields, func(field *Variable) bool { return c.needsValue(field.Type) })
		}
		return c.hasData[d]
	}
	return slices.Contains([]slang.Kind{slang.Scalar, slang.Vector, slang.Matrix, slang.Enum, slang.Pointer, slang.Tuple}, t.Kind)
}

func (a *flowAnalyzer) track(v *Variable) {
	if index := len(a.tracked); index < maxTrackedVariables {
		a.tracked, a.indices[v] = append(a.tracked, v), index
		a.state.unassigned.add(index)
		a.state.assigned.remove(index)
	}
}

func (a *flowAnalyzer) endScope(outerCount int) {
	for _, v := range a.tracked[outerCount:] {
		delete(a.indices, v)
	}
	a.tracked = a.tracked[:outerCount]
}

func (a *flowAnalyzer) trackOutputs() {
	a.indices = map[*Variable]int{}
	for _, p := range a.analyzed.function.Parameters {
		if p.Mode == Out && (a.needsValue(p.Type) || p.Type.Kind != slang.Struct && p.Type.Kind != slang.Array) {
			a.track(p)
		}
	}
	if made := a.analyzed.made; made != nil && made.Type.Kind == slang.Struct {
		for _, field := range a.fields(entityOf(made.Type)) {
			if !hasInitializer(field) && a.needsValue(field.typ) && !a.hasInitialValue(field.typ) && field.slot.width == 0 && field.slot.index >= 0 {
				a.track(field.variable)
			}
		}
	}
	a.outputCount = len(a.tracked)
}

// beginLoop returns the function to call once the state is that after the loop.
func (a *flowAnalyzer) beginLoop() (endLoop func()) {
	outer, outerCount, useCount := a.assignedInLoop, len(a.tracked), len(a.uses)
	a.assignedInLoop = variableSet{}
	return func() {
		for n, use := range a.uses[useCount:] {
			if use.index < outerCount && a.assignedInLoop.has(use.index) { // by an earlier iteration
				a.uses[useCount+n].isCertain = false
			}
		}
		for n, word := range a.assignedInLoop {
			a.state.unassigned[n] &^= word
		}
		a.state.assigned.addAll(a.assignedInLoop)
		a.assignedInLoop.addAll(outer)
	}
}

// getBase returns the lvalue that p is a component or a view of, or nil.
func getBase(p LValue) LValue {
	switch p := p.(type) {
	case *FieldLValue:
		return p.Base
	case *ElementLValue:
		return p.Base
	case *SwizzleLValue:
		return p.Base
	case *BitsLValue:
		return p.Base
	case *AccessorLValue:
		return p.Receiver
	case *OpenedLValue:
		return p.Base
	case *ConvertedLValue:
		return p.Base
	}
	return nil
}

// visitOperands visits the expressions in an lvalue, and returns the innermost lvalue.
func (a *flowAnalyzer) visitOperands(p LValue) (root LValue) {
	if root = p; getBase(p) != nil {
		root = a.visitOperands(getBase(p))
	}
	switch p := p.(type) {
	case *Temporary:
		a.visitExpr(p.Value)
	case *Deref:
		a.visitExpr(p.Pointer)
	case *ElementLValue:
		a.visitExpr(p.Index)
	case *AccessorLValue:
		a.visitExprs(p.Indices...)
		// An accessor that takes the address of its receiver may assign it.
		if p.Ref != nil || p.Get != nil && p.Receiver != nil && p.Get.Function.Parameters[0].Mode != In {
			a.writeLValue(p.Receiver)
		}
	case *PackLValue:
		for _, element := range p.Elements {
			a.visitOperands(element)
		}
	}
	return root
}

func (a *flowAnalyzer) readLValue(p LValue) {
	root, isVariable := a.visitOperands(p).(*VariableLValue)
	if !isVariable || !a.state.isReachable {
		return
	}
	if index, isTracked := a.indices[root.Variable]; isTracked {
		a.checkAssigned(root.Pos(), index, false)
		a.state.unassigned.remove(index) // one warning is enough for this path
	} else if v := root.Variable; (v.Storage == Private || v.Storage == Shared) && v.Initializer == nil && v.Semantic == "" {
		a.reads = append(a.reads, root)
	}
}

func (a *flowAnalyzer) writeLValue(p LValue) {
	var parent LValue
	for getBase(p) != nil {
		p, parent = getBase(p), p
	}
	switch root := p.(type) {
	case *PackLValue:
		for _, element := range root.Elements {
			a.writeLValue(element)
		}
	case *VariableLValue:
		if a.assign(root.Variable); root.Variable != a.analyzed.made || root.Type().Kind != slang.Struct {
			return
		}
		fields := root.Type().Decl.(*Struct).Fields
		if field, ok := parent.(*FieldLValue); ok {
			fields = fields[field.Index.Bits:][:1]
		}
		for _, field := range fields {
			a.assign(field)
		}
	}
}

func (a *flowAnalyzer) assign(v *Variable) {
	if index, isTracked := a.indices[v]; isTracked {
		a.state.unassigned.remove(index)
		a.state.assigned.add(index)
		a.assignedInLoop.add(index)
	} else if v.Storage != Local {
		a.isWritten[v] = true
	}
}

// checkOutputs checks a return of result, which may be nil.
func (a *flowAnalyzer) checkOutputs(pos source.Pos, result Expr) {
	load, isLoad := result.(*Load)
	for index, v := range a.tracked[:a.outputCount] {
		if v.Mode == Out || isLoad && RootVariable(load.LValue) == a.analyzed.made && !a.state.assigned.has(index) {
			a.checkAssigned(pos, index, true)
		}
	}
}

func (a *flowAnalyzer) checkAssigned(pos source.Pos, index int, isReturn bool) {
	if a.state.isReachable && a.state.unassigned.has(index) && len(a.uses) < source.MaxDiagnostics {
		a.uses = append(a.uses, unassignedUse{pos, a.tracked[index], index, isReturn, !a.state.assigned.has(index)})
	}
}

func (a *flowAnalyzer) reportUses() {
	for _, use := range a.uses {
		v, kind, paths := use.variable, "variable", " on some paths"
		if v.Mode == Out {
			kind = "out parameter"
		}
		if use.isCertain {
			paths = ""
		}
		switch {
		case !use.isReturn:
			a.warnWithIDf(source.UninitializedVariable, use.pos, "the %s %q is used uninitialized%s", kind, v.Name, paths)
		case v.Mode == Out:
			a.warnWithIDf(source.UninitializedOutput, use.pos, "the function returns without assigning the out parameter %q%s", v.Name, paths)
		case use.isCertain:
			a.warnWithIDf(source.UninitializedField, use.pos, "the constructor returns without assigning the field %q", v.Name)
		}
	}
}

func (c *checker) reportUnassignedGlobals(globals *globalUses) {
	for _, read := range globals.reads {
		if v := read.Variable; !globals.isWritten[v] && !v.IsVarying && c.needsValue(v.Type) {
			c.warnWithIDf(source.UninitializedGlobal, read.Pos(), "the global variable %q is read, but never assigned", v.Name)
			globals.isWritten[v] = true // one warning is enough
		}
	}
}
