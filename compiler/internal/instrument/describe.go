package instrument

// This file gives each noted variable a type that the debugger can show it by.

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/ir/noted"
	"github.com/lanewise/lanewise/passes/rewrite"
	"github.com/lanewise/lanewise/types/debuginfo"
)

// A describer numbers types, which are *debuginfo.Type or analysis.Stored, and builds each in turn.
type describer struct {
	numbers map[any]int
	pending []any
}

func (d *describer) number(t any) int {
	if _, known := d.numbers[t]; !known {
		d.numbers[t] = len(d.pending)
		d.pending = append(d.pending, t)
	}
	return d.numbers[t]
}

// describe notes the globals that each function uses, and adds its type to every variable's note.
func (t *Instrumenter) describe(typeOf func(address *ir.Inst) any, isShown func(global *ir.Inst) bool, build func(*describer, any) noted.Type) {
	for f := range t.module.Funcs() {
		var globals []*ir.Inst
		for i := range f.Insts() {
			for _, arg := range i.Args() {
				if arg.Op == ir.Global && f.Pos.InProgram() && isShown(arg) && !slices.Contains(globals, arg) {
					globals = append(globals, arg)
				}
			}
		}
		for _, global := range slices.Backward(globals) {
			ir.Before(f.First().BodyStart()).Note(ir.VariableNote, noted.GlobalSlot, global, t.module.StringConst(global.Name()))
		}
	}
	d := &describer{numbers: map[any]int{}}
	for _, note := range t.notes() {
		if note.NoteKind() != ir.VariableNote {
			continue
		}
		if described := typeOf(note.NoteValue(0)); described != nil {
			note.AppendArgs(t.module.Int32(d.number(described)))
		} else {
			note.Delete()
		}
	}
	for n := 0; n < len(d.pending); n++ {
		t.program.Types = append(t.program.Types, build(d, d.pending[n]))
	}
}

func (t *Instrumenter) describeISPC(symbols *debuginfo.Program) {
	typeOf := func(address *ir.Inst) any {
		if n, ok := address.Decoration[int](ir.Described); ok {
			return symbols.Symbols[n].Type
		}
		return nil
	}
	t.describe(typeOf, func(global *ir.Inst) bool { return global.Has(ir.Described) }, buildISPC)
}

var ispcKinds = [...]noted.Kind{
	debuginfo.Bool: noted.Bool, debuginfo.Signed: noted.Signed, debuginfo.Unsigned: noted.Unsigned, debuginfo.Float: noted.Float,
	debuginfo.Enum: noted.Enum, debuginfo.Pointer: noted.Pointer, debuginfo.Reference: noted.Reference,
	debuginfo.Array: noted.Array, debuginfo.Vector: noted.Vector, debuginfo.Struct: noted.Struct, debuginfo.Function: noted.Opaque,
}

func buildISPC(d *describer, described any) noted.Type {
	t := described.(*debuginfo.Type)
	if t == nil {
		return noted.Type{Name: "void"}
	}
	name := formatISPCType(t)
	for t.Kind == debuginfo.Const || t.Kind == debuginfo.Alias {
		t = t.Elem
	}
	built := noted.Type{Kind: ispcKinds[t.Kind], Name: name, Size: int(t.Size), Elem: d.number(t.Elem), Len: t.Len}
	if t.Elem != nil {
		built.Stride = int(t.Elem.Size)
	}
	if t.PerLane {
		built.Kind = noted.Lanes
	} else if t.Kind == debuginfo.Array && strings.HasSuffix(name, ">") {
		built.Kind = noted.Vector // a short vector of varying elements
	}
	for _, member := range t.Members {
		built.Parts = append(built.Parts, noted.Part{Name: member.Name, Type: d.number(member.Type), Offset: int(member.Offset)})
	}
	for _, enumerator := range t.Enumerators {
		built.Parts = append(built.Parts, noted.Part{Name: enumerator.Name, Value: uint64(uint32(enumerator.Value))})
	}
	return built
}

func formatISPCType(t *debuginfo.Type) string {
	switch {
	case t == nil:
		return "void"
	case t.Kind == debuginfo.Const:
		return formatISPCType(t.Elem)
	case t.Kind == debuginfo.Pointer:
		return formatISPCType(t.Elem) + " *"
	case t.Kind == debuginfo.Reference:
		return formatISPCType(t.Elem) + " &"
	case t.Kind == debuginfo.Array:
		element, inner, _ := strings.Cut(formatISPCType(t.Elem), "[")
		if inner != "" {
			inner = "[" + inner
		}
		return element + "[" + strconv.Itoa(t.Len) + "]" + inner
	case t.Kind == debuginfo.Function:
		return "function"
	}
	return cmp.Or(t.Name, "struct")
}

func (t *Instrumenter) describeSlang() {
	layout := analysis.NewLayout(t.module)
	typeOf := func(address *ir.Inst) any {
		if pointer := address.Type(); pointer != nil && pointer.Op == ir.PointerTo && address.Op != ir.Poison {
			if stored := layout.Pointee(pointer).As(address); layout.OfStored(stored).Size > 0 {
				return stored
			}
		}
		return nil
	}
	isShown := func(global *ir.Inst) bool {
		return global.Pos.InProgram() && global.Name() != "" && !strings.Contains(global.Name(), ".")
	}
	t.describe(typeOf, isShown, func(d *describer, stored any) noted.Type { return buildSlang(d, layout, stored.(analysis.Stored)) })
}

func buildSlang(d *describer, layout *analysis.Layout, stored analysis.Stored) noted.Type {
	t := stored.Type
	built := noted.Type{Name: rewrite.FormatType(t), Size: int(layout.OfStored(stored).Size)}
	if resource, ok := t.Decoration[string](ir.Resource); ok {
		if built.Name = resource; t.First() == nil || t.First().Key() != "__data" {
			return built
		}
		t = t.First().Arg(1) // a buffer is shown as its pointer
	}
	switch {
	case t.Op == ir.Bool:
		built.Kind = noted.Bool
	case t.IsUnsigned():
		built.Kind = noted.Unsigned
	case t.IsInteger():
		built.Kind = noted.Signed
	case t.IsFloat():
		built.Kind = noted.Float
	case t.Op == ir.PointerTo:
		built.Kind, built.Elem, built.Stride = noted.Pointer, d.number(layout.Pointee(t)), layout.Stride(layout.Pointee(t))
	case t.Op == ir.Vector || t.Op == ir.Matrix || t.Op == ir.Array:
		element, stride := layout.Element(stored)
		built.Kind, built.Elem, built.Len, built.Stride = noted.Array, d.number(element), t.Length(), stride
		if t.Op == ir.Vector {
			built.Kind = noted.Vector
		}
	case t.Has(ir.Existential):
		built.Kind, built.Stride = noted.Interface, analysis.ExistentialHeader/2
		for _, table := range t.Module().Compound(ir.WitnessType, t).Users() {
			if id, ok := table.Decoration[int](ir.Conformance); ok {
				held := layout.Stored(table.FindMember(ir.ThisKey).Arg(1), analysis.Packed)
				built.Parts = append(built.Parts, noted.Part{Name: rewrite.FormatType(held.Type), Type: d.number(held), Offset: analysis.ExistentialHeader, Value: uint64(id)})
			}
		}
		slices.SortFunc(built.Parts, func(a, b noted.Part) int { return cmp.Compare(a.Value, b.Value) })
	case t.Op == ir.Struct || t.Op == ir.Tuple:
		built.Kind = noted.Struct
		for n, member := 0, t.First(); n < analysis.PartCount(t); n++ {
			field, offset := layout.Part(stored, n)
			name := "_" + strconv.Itoa(n)
			if member != nil {
				name, member = member.Key(), member.Next()
			}
			built.Parts = append(built.Parts, noted.Part{Name: name, Type: d.number(field), Offset: offset})
		}
	}
	return built
}
