package lower

// This file tells the SPIR-V emitter which group sizes and array lengths depend on specialization
// constants. The types and decorations keep the defaults, so no pass needs to know.

import (
	"slices"

	"github.com/lanewise/lanewise/compiler/internal/slang/check"
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/intrinsic"
)

// A sizedSymbol is an entry point or a groupshared array, with an entry in sizes for each axis or dimension.
type sizedSymbol struct {
	symbol *ir.Inst
	sizes  []*check.SpecializedSize
}

func (l *lowerer) addSizedSymbol(symbol *ir.Inst, sizes []*check.SpecializedSize) {
	if slices.ContainsFunc(sizes, func(size *check.SpecializedSize) bool { return size != nil }) {
		l.sizedSymbols = append(l.sizedSymbols, sizedSymbol{symbol, sizes})
	}
}

func (l *lowerer) lowerSpecializedSizes() {
	if l.failed() {
		return
	}
	for count := -1; count != len(l.sizedSymbols); {
		count, l.sizedSymbols = len(l.sizedSymbols), slices.DeleteFunc(l.sizedSymbols, l.fixConstantsIfNeeded)
	}
	for entry := range l.module.Funcs() {
		if len(l.sizedSymbols) == 0 || !entry.Has(ir.Entry) {
			continue
		}
		reached := findReachable([]*ir.Inst{entry})
		g := &generator{scope: l.newScope(), Builder: ir.Before(entry.First().BodyStart())}
		g.Pos = entry.Pos
		for _, sized := range l.sizedSymbols {
			for index, size := range sized.sizes {
				switch {
				case size == nil:
				case sized.symbol == entry:
					g.EmitIntrinsic(intrinsic.SpecializedGroupSize, g.Type(ir.Void), g.Int32(index), g.expr(size.Value))
				case sized.symbol.Op == ir.Global && (reached[sized.symbol] || ir.GroupStages.Contains(ir.StageOf(entry)) && len(l.program.Conformances) > 0):
					g.EmitIntrinsic(intrinsic.SpecializedLength, g.Type(ir.Void), sized.symbol, g.Int32(index), g.expr(size.Value))
				}
			}
		}
	}
}

// fixConstantsIfNeeded fixes the constants of a symbol at their defaults if the program relies on its
// default size, and reports whether it did.
func (l *lowerer) fixConstantsIfNeeded(sized sizedSymbol) bool {
	var constants []*ir.Inst
	for _, size := range sized.sizes {
		for index := 0; size != nil && index < len(size.Constants); index++ {
			constants = append(constants, l.global(size.Constants[index]))
		}
	}
	isNeeded := l.readsGroupSize
	if !sized.symbol.Has(ir.Entry) {
		isNeeded = sized.symbol.Op != ir.Global || sized.symbol.NumArgs() > 1 || !isOnlyIndexed(sized.symbol, len(sized.sizes))
	}
	if !isNeeded && !slices.ContainsFunc(constants, func(constant *ir.Inst) bool { return constant.Has(ir.Fixed) }) {
		return false
	}
	for _, constant := range constants {
		constant.Decorate(ir.Fixed)
	}
	return true
}

// isOnlyIndexed reports whether every use of the address of an array indexes all its dimensions.
func isOnlyIndexed(address *ir.Inst, dimensionCount int) bool {
	return dimensionCount == 0 || !slices.ContainsFunc(address.Users(), func(user *ir.Inst) bool {
		return user.Op != ir.ElementAddress || !isOnlyIndexed(user, dimensionCount-1)
	})
}
