package analysis

// This file finds which functions call which.

import "github.com/lanewise/lanewise/ir"

// A CallGraph orders a module's functions by the direct calls between them.
type CallGraph struct {
	// BottomUp has the functions with bodies, each after those it calls, recursion aside.
	BottomUp []*ir.Inst
	// Recursive contains at least one function of every cycle of calls.
	Recursive map[*ir.Inst]bool
}

// NewCallGraph finds the call graph of m.
func NewCallGraph(m *ir.Module) *CallGraph {
	g := &CallGraph{Recursive: map[*ir.Inst]bool{}}
	type visit struct {
		f       *ir.Inst
		callees []*ir.Inst
	}
	started, finished := map[*ir.Inst]bool{}, map[*ir.Inst]bool{}
	var path []visit // explicit, since a chain of calls can be longer than a browser's stack
	enter := func(f *ir.Inst) {
		if !started[f] {
			started[f] = true
			path = append(path, visit{f, callees(f)})
		} else if !finished[f] {
			g.Recursive[f] = true
		}
	}
	for f := range m.Funcs() {
		for enter(f); len(path) > 0; {
			top := &path[len(path)-1]
			if len(top.callees) > 0 {
				next := top.callees[0]
				top.callees = top.callees[1:]
				enter(next)
				continue
			}
			finished[top.f] = true
			g.BottomUp = append(g.BottomUp, top.f)
			path = path[:len(path)-1]
		}
	}
	return g
}

func callees(f *ir.Inst) []*ir.Inst {
	var found []*ir.Inst
	for inst := range f.Insts() {
		if callee := Callee(inst); callee != nil {
			found = append(found, callee)
		}
	}
	return found
}

// Callee returns the function that inst calls, if it is a direct call to one with a body.
func Callee(inst *ir.Inst) *ir.Inst {
	if inst.Op == ir.Call && inst.Arg(0).Op == ir.Func && inst.Arg(0).First() != nil {
		return inst.Arg(0)
	}
	return nil
}
