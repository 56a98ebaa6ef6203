package gpu

// The legalize-records pass leaves only the records that shading languages have. A tuple becomes a
// struct, and a struct with no fields goes the way of an array with no elements.

import (
	"slices"
	"strconv"
	"strings"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/passes/generics"
	"github.com/lanewise/lanewise/passes/optimize"
	"github.com/lanewise/lanewise/passes/rewrite"
)

func LegalizeRecords(c *rewrite.Context) {
	nameTuples(c)
	for again := true; again; {
		again = replaceEmptyStructs(c)
		removeEmptyValues(c)
	}
	optimize.Prune(c)
}

func nameTuples(c *rewrite.Context) {
	m := c.Module
	for _, inst := range rewrite.AllInsts(m) {
		if inst.Op != ir.Concat {
			continue
		}
		var fields []*ir.Inst
		for _, tuple := range inst.Args() {
			for n := range tuple.Type().FieldTypes() {
				fields = append(fields, rewrite.PartOf(ir.Before(inst), tuple, n))
			}
		}
		inst.Op = ir.Make
		inst.SetArgs(fields...)
	}
	for _, tuple := range m.Interned(ir.Tuple) {
		if !tuple.IsUsed() || tuple.IsOpen() || slices.ContainsFunc(tuple.Args(), func(t *ir.Inst) bool { return !t.StandsForType() }) {
			continue
		}
		record := m.Declare(ir.Struct, nil, "Tuple<"+strings.Join(rewrite.MapSlice(tuple.Args(), rewrite.FormatType), ", ")+">")
		for n, t := range tuple.Args() {
			record.AddMember("_"+strconv.Itoa(n), t)
		}
		tuple.ReplaceUses(record)
	}
}

func replaceEmptyStructs(c *rewrite.Context) (found bool) {
	m := c.Module
	for t := range m.Root.Children() {
		if t.Op == ir.Struct && t.First() == nil && !isResourceType(t) && !t.Has(ir.LayoutRule) {
			c.Remark(t.Pos, "%s has no fields, and is removed", t.Name())
			t.ReplaceUses(m.Compound(ir.Array, m.Type(ir.U32), m.Int32(0)))
			t.Delete()
			found = true
		}
	}
	return found
}

// removeEmptyValues also removes the pointers to them.
func removeEmptyValues(c *rewrite.Context) {
	m, quiet := c.Module, *c
	generics.LegalizeEmptyArrays(&quiet)
	generics.RemoveVoid(&quiet)
	for _, global := range globalsOf(m) {
		if rewrite.IsVoid(global.Arg(0)) {
			global.Replace(m.Poison(global.Type()))
		}
	}
	for f := range m.Funcs() {
		for _, param := range f.First().Params() {
			if t := param.Type(); t.Op == ir.PointerTo && rewrite.IsVoid(t.Arg(0)) {
				param.ReplaceUses(m.Poison(t))
				dropParameter(f, param)
			}
		}
	}
}

// dropParameter removes a parameter that a function does not use, and what calls pass for it.
func dropParameter(f, param *ir.Inst) {
	n := slices.Index(f.First().Params(), param)
	for _, call := range f.Users() {
		call.SetArgs(slices.Delete(call.Args(), n+1, n+2)...)
	}
	param.Delete()
	updateSignature(f)
}

// updateSignature makes the type of f match its parameters.
func updateSignature(f *ir.Inst) {
	f.SetType(f.Module().FuncType(f.Type().ResultType(), rewrite.MapSlice(f.First().Params(), (*ir.Inst).Type)...))
}
