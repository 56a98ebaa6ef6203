package generics

// The lower-generic-types pass gives a concrete representation to the types that specialization left
// polymorphic. An interface becomes a struct of a type tag, a witness tag and a payload; This and
// associated types become an AnyValue big enough for every conformance; a witness becomes its ID.

import (
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/passes/rewrite"
)

// The fields of the struct that an interface becomes.
const (
	typeTagField = iota
	witnessTagField
	payloadField
)

type genericLowerer struct {
	*rewrite.Context
	tables map[*ir.Inst][]*ir.Inst
	// typeTags numbers from 1 the types that have a record.
	typeTags map[*ir.Inst]int
}

func LowerGenericTypes(c *rewrite.Context) {
	g := &genericLowerer{c, numberConformances(c), map[*ir.Inst]int{}}
	var interfaces []*ir.Inst
	for _, symbol := range slices.Collect(c.Module.Root.Children()) {
		switch symbol.Op {
		case ir.Interface:
			interfaces = append(interfaces, symbol)
		case ir.WitnessTable:
			g.addTypeRecord(conformingType(symbol))
		}
	}
	for f := range c.Module.Funcs() {
		for inst := range f.Insts() {
			if value := g.lowerInst(ir.Before(inst), inst); value != nil {
				inst.Replace(value)
			}
		}
	}
	for _, of := range interfaces {
		g.lowerAssociatedTypes(of)
	}
	for _, of := range interfaces {
		g.lowerInterface(of)
	}
}

// addTypeRecord describes t for run time: its tag, then its size.
func (g *genericLowerer) addTypeRecord(t *ir.Inst) {
	if g.typeTags[t] != 0 {
		return
	}
	m := g.Module
	g.typeTags[t] = len(g.typeTags) + 1
	words := []int{g.typeTags[t], analysis.NewLayout(m).PackedSize(t)}
	record := rewrite.NewTypedGlobal(m, rewrite.FormatType(t)+".type", tagType(m))
	record.DecorateWith(ir.Space, ir.ConstantSpace)
	record.DecorateWith(ir.TypeRecord, rewrite.FormatType(t))
	contents := m.NewFunc(record.Name()+".contents", m.FuncType(tagType(m)))
	b := ir.AtEnd(contents.NewBody())
	b.Do(ir.Return, b.Emit(ir.Make, tagType(m), rewrite.MapSlice(words, func(n int) *ir.Inst { return m.Int(m.Type(ir.U32), n) })...))
	record.AppendArgs(contents)
}

// tagType is two words, the size of a handle on any target. Only the first is used.
func tagType(m *ir.Module) *ir.Inst { return m.Compound(ir.Vector, m.Type(ir.U32), m.Int32(2)) }

func payloadType(m *ir.Module, size int) *ir.Inst {
	return m.Compound(ir.AnyValue, m.Int32((size+3)&^3))
}

func (g *genericLowerer) lowerInst(b *ir.Builder, inst *ir.Inst) *ir.Inst {
	u32 := b.Type(ir.U32)
	for n, arg := range inst.Args() {
		if arg.Op == ir.WitnessTable {
			inst.SetArg(n, conformanceTag(arg))
		}
	}
	switch inst.Op {
	case ir.MakeExistential:
		return g.makeExistential(b, inst.Type(), inst.Arg(1), inst.Arg(0))
	case ir.ExistentialFromID:
		return g.makeExistential(b, inst.Type(), inst.Arg(0), inst.Arg(1))
	case ir.ExistentialWitness:
		return b.Emit(ir.Element, u32, b.Emit(ir.Field, tagType(g.Module), inst.Arg(0), b.Int32(witnessTagField)), b.Int32(0))
	case ir.ExistentialValue:
		return b.Emit(ir.Field, inst.Type(), inst.Arg(0), b.Int32(payloadField))
	}
	return nil
}

func (g *genericLowerer) makeExistential(b *ir.Builder, of, id, value *ir.Inst) *ir.Inst {
	u32 := b.Type(ir.U32)
	typeTag := b.Zero(u32)
	for _, table := range g.tables[of] {
		tag := b.Int(u32, g.typeTags[conformingType(table)])
		if id.Op != ir.Const {
			typeTag = b.Select(b.Emit(ir.Eq, b.Type(ir.Bool), id, conformanceTag(table)), tag, typeTag)
		} else if id.Bits == conformanceTag(table).Bits {
			typeTag = tag
		}
	}
	tag := func(word *ir.Inst) *ir.Inst { return b.Emit(ir.Make, tagType(g.Module), word, b.Zero(u32)) }
	payload := b.Emit(ir.Reinterpret, payloadType(g.Module, analysis.PayloadSize(of)), value)
	return b.Emit(ir.Make, of, tag(typeTag), tag(id), payload)
}

// lowerAssociatedTypes replaces each type that is looked up in some conformance to an interface.
func (g *genericLowerer) lowerAssociatedTypes(of *ir.Inst) {
	m, l := g.Module, analysis.NewLayout(g.Module)
	for _, lookup := range m.Compound(ir.AnyWitness, of).Users() {
		if lookup.Op != ir.Lookup || !isMentioned(lookup) {
			continue
		}
		size := analysis.PayloadSize(of)
		if lookup.Key() != ir.ThisKey {
			size = 0
			for _, table := range g.tables[of] {
				size = max(size, l.PackedSize(table.FindMember(lookup.Key()).Arg(1)))
			}
		}
		g.Remark(of.Pos, "%s becomes %s", rewrite.FormatType(lookup), rewrite.FormatType(payloadType(m, size)))
		lookup.ReplaceUses(payloadType(m, size))
	}
}

// lowerInterface replaces an interface by a struct. Its witness tables stay, emptied of all but
// their types, to tell the host which ID is which.
func (g *genericLowerer) lowerInterface(of *ir.Inst) {
	m := g.Module
	lowered := m.Declare(ir.Struct, nil, of.Name())
	lowered.MoveBefore(of)
	lowered.Pos = of.Pos
	lowered.DecorateWith(ir.Existential, of.Name())
	lowered.AddMember("type", tagType(m))
	lowered.AddMember("witness", tagType(m))
	lowered.AddMember("payload", payloadType(m, analysis.PayloadSize(of)))
	if isValueType(of) {
		g.Remark(of.Pos, "%s becomes two tags and %s", of.Name(), rewrite.FormatType(payloadType(m, analysis.PayloadSize(of))))
	}
	m.Compound(ir.WitnessType, of).ReplaceUses(m.Type(ir.U32))
	of.Replace(lowered)
	for _, table := range g.tables[of] {
		table.SetType(m.Compound(ir.WitnessType, lowered))
		for member := range table.Children() {
			if member.Key() != ir.ThisKey {
				member.Delete()
			}
		}
	}
}
