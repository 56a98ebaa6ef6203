package generics

// The generate-dispatch pass numbers each interface's conformances, and turns each dynamic call
// into the call of a function that switches on that number. Lanes with different numbers need
// nothing special: the switch is masked like any other.

import (
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/passes/rewrite"
)

func GenerateDispatch(c *rewrite.Context) {
	tables := numberConformances(c)
	checkInterfaceUses(c, tables)
	type requirement struct {
		of  *ir.Inst
		key string
	}
	dispatchers := map[requirement]*ir.Inst{}
	for _, call := range dynamicCalls(c.Module) {
		targets := tables[call.of]
		if len(targets) == 0 {
			reportNoConformance(c, call.Inst, call.of)
			continue
		}
		if call.of.Has(ir.StaticOnly) && len(targets) > 1 {
			c.Diagnostics.Errorf(analysis.UserPos(call.Inst), "this call needs dynamic dispatch, but %s is marked [Specialize]", call.of.Name())
		}
		c.Remark(call.Pos, "dispatches on %s among %d types", call.of.Name(), len(targets))
		r := requirement{call.of, call.key}
		if dispatchers[r] == nil {
			dispatchers[r] = makeDispatcher(call, targets)
		}
		call.SetArgs(append([]*ir.Inst{dispatchers[r], call.witness}, call.Args()[1:]...)...)
	}
}

func reportNoConformance(c *rewrite.Context, inst, of *ir.Inst) {
	if !c.Failed() {
		c.Diagnostics.Errorf(analysis.UserPos(inst), "this needs the type inside a value of %s, but no type conforms to %[1]s", of.Name())
		c.Diagnostics.Notef(of.Pos, "%s is declared here; a generic type is linked in by using it, or with --conformance", of.Name())
	}
}

// checkInterfaceUses rejects values made from an ID that nothing has, and references to values
// whose type is unresolved: the type inside has no address of its own while it is packed.
func checkInterfaceUses(c *rewrite.Context, tables map[*ir.Inst][]*ir.Inst) {
	isUnresolved := func(t *ir.Inst) bool { return t.Op == ir.Interface && !t.Has(ir.COM) && len(tables[t]) > 0 }
	for f := range c.Module.Funcs() {
		for inst := range f.Insts() {
			if inst.Op == ir.ExistentialFromID && len(tables[inst.Type()]) == 0 {
				reportNoConformance(c, inst, inst.Type())
			}
			if !inst.Has(ir.ByReference) || inst.Pos.InLibrary() || inst.Type().Op != ir.PointerTo {
				continue
			}
			if contained := rewrite.FindContainedType(inst.Type().Arg(0), isUnresolved); contained != nil {
				c.Diagnostics.Errorf(inst.Pos, "%s cannot be passed by reference, since a value of %s is packed; pass it as inout", inst.Name(), contained.Name())
			}
		}
	}
}

// numberConformances gives each witness table that has no ID the lowest that is free, and returns
// the tables of each interface.
func numberConformances(c *rewrite.Context) map[*ir.Inst][]*ir.Inst {
	tables := analysis.Conformances(c.Module)
	for of := range c.Module.Root.Children() {
		taken := map[int]*ir.Inst{}
		for _, table := range tables[of] {
			id, chosen := conformanceID(table)
			if other := taken[id]; chosen && other != nil {
				c.Diagnostics.Errorf(table.Pos, "%s and %s both have the ID %d for %s", rewrite.FormatType(conformingType(other)), rewrite.FormatType(conformingType(table)), id, of.Name())
			} else if chosen {
				taken[id] = table
			}
		}
		next := 0
		for _, table := range tables[of] {
			if _, chosen := conformanceID(table); !chosen {
				for taken[next] != nil {
					next++
				}
				taken[next] = table
				table.DecorateWith(ir.Conformance, next)
			}
		}
	}
	return tables
}

func conformanceID(table *ir.Inst) (id int, chosen bool) {
	return table.Decoration[int](ir.Conformance)
}

func conformanceTag(table *ir.Inst) *ir.Inst {
	id, _ := conformanceID(table)
	return table.Module().Int(table.Module().Type(ir.U32), id)
}

// makeDispatcher returns a function that takes a witness and then the call's arguments. An ID that
// names no conformance goes to the first.
func makeDispatcher(call dynamicCall, tables []*ir.Inst) *ir.Inst {
	m := call.Module()
	paramTypes := append([]*ir.Inst{call.witness.Type()}, rewrite.SignatureOf(call.Inst).ParamTypes()...)
	f := m.NewFunc(call.of.Name()+"."+call.key+".dispatch", m.FuncType(call.Type(), paramTypes...))
	b := ir.AtEnd(f.NewBody())
	f.Pos, b.Pos = call.Pos, call.Pos
	params := b.Block().Params()
	params[0].SetName("witness")
	branch := b.Do(ir.Switch, b.NewBlock("done"), b.Emit(ir.Convert, m.Type(ir.U32), params[0]))
	merge, operands := branch.Merge(), branch.Args()
	for n, table := range tables {
		b.SetBlock(b.NewBlock(rewrite.FormatType(conformingType(table))))
		if n > 0 {
			operands = append(operands, conformanceTag(table))
		}
		operands = append(operands, b.Block())
		if result := b.Call(table.FindMember(call.key).Arg(1), params[1:]...); result.Type().Op == ir.Void {
			b.Br(merge)
		} else {
			b.Br(merge, result)
		}
	}
	branch.SetArgs(operands...)
	if call.Type().Op != ir.Void {
		merge.AddParam(call.Type(), "result")
	}
	b.SetBlock(merge)
	b.Do(ir.Return, merge.Params()...)
	analysis.SortBlocks(f)
	return f
}
