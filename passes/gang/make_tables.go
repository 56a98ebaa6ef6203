package gang

// The make-tables pass turns constant arrays and structs into read-only data. Otherwise they would
// be built by code, a store for each element, at every dispatch or in every thread.

import (
	"encoding/binary"
	"slices"
	"strings"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/passes/rewrite"
)

// These sizes are in bytes.
const (
	// A local that is smaller than minLocalTable is better left to become SSA values.
	minLocalTable = 4*maxComponents + 1
	// Any other value that is smaller than minCopiedTable is quicker to build than to copy.
	minCopiedTable = 4096
	// Past maxTable, a value is nearly all zeros that the program has left out.
	maxTable = 16 << 20
)

type tableMaker struct {
	*rewrite.Context
	layout *analysis.Layout
}

// MakeTables is the make-tables pass.
func MakeTables(c *rewrite.Context) {
	t := tableMaker{c, analysis.NewLayout(c.Module)}
	for global := range c.Module.Root.Children() {
		if ir.SpaceOf(global) != ir.ConstantSpace {
			continue
		}
		if value := ir.InitialValue(global); value != nil && t.fits(value, 1) {
			t.fill(global, value)
		}
	}
	for _, inst := range slices.Backward(rewrite.AllInsts(c.Module)) { // an aggregate comes before its elements
		if inst.Op == ir.Make && inst.IsUsed() && t.fits(inst, minLocalTable) {
			t.replace(inst)
		}
	}
}

// fits reports whether a value is a constant, of at least some size, that a table can store.
func (t tableMaker) fits(value *ir.Inst, least int) bool {
	size := t.layout.Size(value.Type())
	return least <= size && size <= maxTable && isConstant(value)
}

func isConstant(value *ir.Inst) bool {
	if value.Op == ir.Make || value.Op == ir.Fill {
		return !slices.ContainsFunc(value.Args(), func(element *ir.Inst) bool { return !isConstant(element) })
	}
	return value.Op == ir.Const || value.Op == ir.ZeroValue
}

// replace makes a table of a constant value in a function, if that is worth it. A local that only
// ever contains the value becomes the table itself.
func (t tableMaker) replace(value *ir.Inst) {
	users := value.Users()
	user := users[0]
	switch {
	case len(users) == 1 && user.Op == ir.Store && user.Arg(0).Op == ir.Var && isOnlyRead(user.Arg(0), user):
		local := user.Arg(0)
		user.Delete()
		clampIndices(local)
		local.Replace(t.newTable(local.Name(), value))
		deleteUnused(value)
	case t.fits(value, minCopiedTable):
		value.ReplaceUses(ir.Before(value).LoadVar(t.newTable("table", value)))
		deleteUnused(value)
	}
}

// isOnlyRead reports whether nothing but one store writes through an address, or keeps it.
func isOnlyRead(address, store *ir.Inst) bool {
	return !slices.ContainsFunc(address.Users(), func(user *ir.Inst) bool {
		return user != store && user.Op != ir.Load && (!rewrite.IsPartAddress(user) || !isOnlyRead(user, store))
	})
}

// clampIndices keeps the rule for a local array: an index past its end reaches the last element.
func clampIndices(address *ir.Inst) {
	for _, user := range address.Users() {
		if user.Op == ir.ElementAddress && user.Arg(1).Op != ir.Const {
			b := ir.Before(user)
			u32, last := b.Type(ir.U32), analysis.PartCount(address.Type().Arg(0))-1
			user.SetArg(1, b.Emit(ir.MinNum, u32, b.Emit(ir.Convert, u32, user.Arg(1)), b.Int(u32, last)))
		}
		if rewrite.IsPartAddress(user) {
			clampIndices(user)
		}
	}
}

// deleteUnused deletes a constant value that has no use left, and then its elements.
func deleteUnused(value *ir.Inst) {
	if value.Parent() != nil && !value.IsUsed() {
		elements := value.Args()
		value.Delete()
		for _, element := range elements {
			if element.Op == ir.Make || element.Op == ir.Fill {
				deleteUnused(element)
			}
		}
	}
}

func (t tableMaker) newTable(name string, value *ir.Inst) *ir.Inst {
	global := rewrite.NewTypedGlobal(t.Module, name, value.Type())
	global.Pos = value.Pos
	t.fill(global, value)
	return global
}

// fill gives a global the bytes of a value.
func (t tableMaker) fill(global, value *ir.Inst) {
	stored := t.layout.Pointee(global.Type()).As(global)
	data := make([]byte, t.layout.OfStored(stored).Size)
	t.write(data, stored, value)
	global.SetArgs(global.Arg(0), t.Module.StringConst(strings.TrimRight(string(data), "\x00")))
	global.Undecorate(ir.Space)
	global.Decorate(ir.ReadOnly)
}

func (t tableMaker) write(data []byte, stored analysis.Stored, value *ir.Inst) {
	switch {
	case value.Op == ir.ZeroValue:
	case rewrite.IsScalar(stored.Type):
		copy(data[:t.layout.OfStored(stored).Size], binary.LittleEndian.AppendUint64(nil, value.Bits))
	default:
		for n := range analysis.PartCount(stored.Type) {
			element, offset := t.layout.Part(stored, n)
			switch {
			case value.Op == ir.Make:
				t.write(data[offset:], element, value.Arg(n))
			case stored.Type.Op == ir.Matrix: // each row is filled too
				t.write(data[offset:], element, value)
			default:
				t.write(data[offset:], element, value.Arg(0))
			}
		}
	}
}
