// This file follows the control flow of each function body, to find a missing return and to drive
// the definite-assignment analysis in flow_variables.go. It visits each node of the typed tree once.

package check

import (
	"slices"
	"strings"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/source"
	"github.com/lanewise/lanewise/types/slang"
)

// A flowState is what is known at one point of a function. The zero value is an unreachable point.
type flowState struct {
	isReachable bool
	// unassigned has the variables that some path to this point does not assign, and assigned those
	// that some path does.
	unassigned, assigned variableSet
}

// merge adds the paths that lead to other.
func (s *flowState) merge(other flowState) {
	if !s.isReachable {
		*s = other
	} else if other.isReachable {
		s.unassigned.addAll(other.unassigned)
		s.assigned.addAll(other.assigned)
	}
}

// A flowAnalyzer walks one function.
type flowAnalyzer struct {
	*checker
	*globalUses
	variableTracker
	analyzed *body
	state    flowState
	// exits has the state at the end of each loop or switch and at each handler, and continues that
	// at the end of each loop's body, from the jumps so far.
	exits, continues map[Stmt]flowState
	returnCount      int
	// returnsInUnrolledLoop reports that unrolling may prove the end of the function unreachable.
	returnsInUnrolledLoop bool
}

// recordBody adds the function being checked to those that checkFlow analyzes.
func (c *checker) recordBody() {
	if c.failed == nil && c.body.function.Pos.InProgram() {
		c.bodies = append(c.bodies, c.body)
	}
}

// checkFlow analyzes the functions that the program defines. It needs a tree without errors.
func (c *checker) checkFlow() {
	if c.diags.ErrorCount() > 0 || c.Info != nil {
		return
	}
	c.hasData = map[*Struct]bool{}
	globals := &globalUses{isWritten: map[*Variable]bool{}}
	for _, b := range c.bodies {
		a := &flowAnalyzer{
			checker: c, globalUses: globals, analyzed: b, state: flowState{isReachable: true},
			exits: map[Stmt]flowState{}, continues: map[Stmt]flowState{},
		}
		a.visitFunction(b.function)
	}
	c.reportUnassignedGlobals(globals)
}

func (a *flowAnalyzer) visitFunction(f *Function) {
	a.trackOutputs()
	a.visitStmt(f.Body)
	if a.state.isReachable && f.Result != a.u.Void {
		f.IsMissingReturn = !a.returnsInUnrolledLoop
		a.warnWithIDf(source.MissingReturn, f.Pos, "the function %q does not return a value on all paths", f.Name)
	}
	a.checkOutputs(f.Pos, nil)
	a.reportUses()
}

// jumpTo ends the current path at a loop, a switch or a handler.
func (a *flowAnalyzer) jumpTo(targets map[Stmt]flowState, target Stmt) {
	a.state.merge(targets[target])
	targets[target], a.state = a.state, flowState{}
}

func (a *flowAnalyzer) visitStmts(list []Stmt) {
	for _, s := range list {
		a.visitStmt(s)
	}
}

func (a *flowAnalyzer) visitStmt(s Stmt) {
	switch s := s.(type) {
	case *Block:
		defer a.endScope(len(a.tracked))
		a.visitStmts(s.Statements)
	case *Declare:
		if a.visitExpr(s.Value); s.Value == nil && s.Variable.Name != "" && a.needsValue(s.Variable.Type) {
			a.track(s.Variable)
		}
	case *Evaluate:
		a.visitExpr(s.Value)
	case *If:
		a.visitIf(s)
	case *Loop:
		a.visitLoop(s)
	case *Switch:
		a.visitSwitch(s)
	case *Break:
		a.jumpTo(a.exits, s.Target)
	case *Continue:
		a.jumpTo(a.continues, s.Target)
	case *Return:
		a.visitExpr(s.Value)
		a.checkOutputs(s.Pos(), s.Value)
		a.state, a.returnCount = flowState{}, a.returnCount+1
	case *Discard:
		a.state = flowState{}
	case *Diagnostic:
		if !s.IsWarning {
			a.state = flowState{}
		}
	case *Defer:
		// The body runs at each exit of the block: its assignments count, and its reads are not checked.
		useCount, before := len(a.uses), a.state
		if a.visitStmt(s.Body); !a.state.isReachable {
			a.state = before
		}
		a.uses = a.uses[:useCount]
	case *Throw:
		a.visitExpr(s.Value)
		a.jumpTo(a.exits, s.Handler)
	case *Catch:
		a.visitStmt(s.Body)
		end := a.state
		a.state = a.exits[s]
		a.visitStmt(s.Handling)
		a.state.merge(end)
	}
}

func (a *flowAnalyzer) visitIf(s *If) {
	var end flowState
	for _, arm := range s.Arms {
		ifFalse := a.visitCondition(arm.Condition)
		a.visitStmt(arm.Body)
		end.merge(a.state)
		a.state = ifFalse
	}
	if s.Else != nil {
		a.visitStmt(s.Else)
	}
	a.state.merge(end)
}

// visitLoop needs no fixed point, since a back edge cannot make a variable unassigned.
func (a *flowAnalyzer) visitLoop(s *Loop) {
	endLoop, returnCount := a.beginLoop(), a.returnCount
	var exit flowState
	if s.Condition != nil && !s.TestsLast {
		exit = a.visitCondition(s.Condition)
	}
	a.visitStmt(s.Body)
	a.state.merge(a.continues[s])
	a.visitExpr(s.Step)
	if s.Condition != nil && s.TestsLast {
		exit = a.visitCondition(s.Condition)
	}
	a.state = exit
	a.state.merge(a.exits[s])
	endLoop()
	if a.returnCount > returnCount && slices.ContainsFunc(s.Attributes, func(attribute Attribute) bool { return attribute.Name == "ForceUnroll" }) {
		a.returnsInUnrolledLoop = true
	}
}

func (a *flowAnalyzer) visitSwitch(s *Switch) {
	defer a.endScope(len(a.tracked))
	a.visitExpr(s.Value)
	selector := getConstant(s.Value)
	mayMatch := func(c Case) bool {
		return slices.ContainsFunc(c.Values, func(v *slang.Term) bool { return selector == nil || v == selector || v.Kind != slang.Constant })
	}
	dispatch, unmatched := a.state, a.state
	if slices.ContainsFunc(s.Cases, func(c Case) bool { return slices.Contains(c.Values, selector) }) {
		unmatched = flowState{}
	}
	a.state = flowState{}
	for _, c := range s.Cases {
		if mayMatch(c) {
			a.state.merge(dispatch)
		}
		if c.IsDefault {
			a.state.merge(unmatched)
			unmatched = flowState{}
		}
		a.visitStmts(c.Body.Statements)
	}
	a.state.merge(unmatched)
	a.state.merge(a.exits[s])
}

// getConstant returns the value of e if it is known before specialization, and otherwise nil.
func getConstant(e Expr) *slang.Term {
	if known, ok := e.(*Const); ok && known.Value.Kind == slang.Constant {
		return known.Value
	}
	return nil
}

// visitCondition continues with the state in which e is true, and returns that in which it is false.
func (a *flowAnalyzer) visitCondition(e Expr) (ifFalse flowState) {
	switch e := e.(type) {
	case *Conditional:
		otherwise := a.visitCondition(e.Condition)
		ifFalse = a.visitCondition(e.Then)
		a.state, otherwise = otherwise, a.state
		ifFalse.merge(a.visitCondition(e.Else))
		a.state.merge(otherwise)
		return ifFalse
	case *Math:
		if e.Op == ir.Not && e.Type() == a.u.Bool {
			ifFalse = a.visitCondition(e.Operands[0])
			a.state, ifFalse = ifFalse, a.state
			return ifFalse
		}
	}
	a.visitExpr(e)
	if value := getConstant(e); value == nil {
		ifFalse = a.state
	} else if value.Bits == 0 {
		a.state, ifFalse = ifFalse, a.state
	}
	return ifFalse
}

func (a *flowAnalyzer) visitExprs(list ...Expr) {
	for _, e := range list {
		a.visitExpr(e)
	}
}

// visitExpr does nothing if e is nil.
func (a *flowAnalyzer) visitExpr(e Expr) {
	switch e := e.(type) {
	case *Make:
		a.visitExprs(e.Elements...)
	case *Fill:
		a.visitExpr(e.Element)
	case *Concat:
		a.visitExprs(e.Parts...)
	case *Math:
		a.visitExprs(e.Operands...)
	case *InlineCode:
		a.visitExprs(e.Operands...)
	case *Reinterpret:
		a.visitExpr(e.Operand)
	case *PointerAdd:
		a.visitExprs(e.Pointer, e.Count)
	case *Conditional:
		ifFalse := a.visitCondition(e)
		a.state.merge(ifFalse)
	case *Load:
		a.readLValue(e.LValue)
	case *AddressOf:
		a.visitOperands(e.LValue)
		a.writeLValue(e.LValue)
	case *Assign:
		if e.Previous != nil {
			a.readLValue(e.LValue)
		} else {
			a.visitOperands(e.LValue)
		}
		a.visitExpr(e.Value)
		a.writeLValue(e.LValue)
	case *Sequence:
		a.visitStmts(e.Before)
		a.visitExpr(e.Result)
	case *Call:
		a.visitCall(e)
	case *MakeExistential:
		a.visitForType(e.Operand)
	case *Expand:
		a.visitExpr(e.Body)
	case *Detach:
		a.visitExpr(e.Operand)
	}
}

// visitForType visits an expression of which only the type may matter, so that a variable needs no value.
func (a *flowAnalyzer) visitForType(e Expr) {
	if load, ok := e.(*Load); ok {
		a.visitOperands(load.LValue)
	} else {
		a.visitExpr(e)
	}
}

// visitCall counts an argument that the callee may change as assigned, and not as read.
func (a *flowAnalyzer) visitCall(e *Call) {
	f := e.Callee.Function
	var outputs []LValue
	for n, argument := range e.Arguments {
		switch {
		case f.Pos.InLibrary() && (f.Name == "unused" || strings.HasSuffix(f.Name, "].getCount")):
			a.visitForType(argument.Value)
		case argument.LValue == nil:
			a.visitExpr(argument.Value)
		case f.Parameters[n].Mode == ConstRef:
			a.readLValue(argument.LValue)
		default:
			a.visitOperands(argument.LValue)
			outputs = append(outputs, argument.LValue)
		}
	}
	for _, p := range outputs {
		a.writeLValue(p)
	}
	if returned := a.state; e.Handler != nil {
		a.jumpTo(a.exits, e.Handler)
		a.state = returned
	}
}
