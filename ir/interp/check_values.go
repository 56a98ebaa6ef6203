package interp

// This file assigns tags to the results of operations that only compute.

import (
	"slices"

	"github.com/lanewise/lanewise/ir"
)

// at returns lane n of a value, or the value itself if it is a scalar.
func at(lanes []uint64, n int) uint64 { return lanes[min(n, len(lanes)-1)] }

func (t *translator) tagLanewise(i *ir.Inst, result register) func(*frame) {
	c, args := t.vm.checker, t.operands(i, 0)
	// Copying a struct converts its bools, so that does not count as computing with them.
	onlyCopies := i.Op == ir.Select || i.Op == ir.Ne || i.Op == ir.ZExt
	isAbsorbing := absorbingValue(i)
	return func(f *frame) {
		tags := f.shadow.lanes(result)
		if clear(tags); !slices.ContainsFunc(args, f.shadow.hasAny) {
			return
		}
		for n := range tags {
			var found tag
			if i.Op == ir.Offset {
				found = tag(at(f.shadow.lanes(args[0]), n))
			}
			for k, arg := range args {
				switch from := tag(at(f.shadow.lanes(arg), n)); {
				case i.Op == ir.Select && k > 0:
					if chosen := (at(f.lanes(args[0]), n) != 0) == (k == 1); chosen && !found.isUnset() {
						found = from
					}
				case from.isUnset():
					found = from
				}
			}
			for _, arg := range args {
				if found.isUnset() && isAbsorbing != nil && !tag(at(f.shadow.lanes(arg), n)).isUnset() && isAbsorbing(at(f.lanes(arg), n)) {
					found = 0
				}
			}
			if found.isUnset() && !onlyCopies {
				found = c.computed(found)
			}
			tags[n] = uint64(found)
		}
	}
}

func (f *frame) hasAny(r register) bool {
	var all uint64
	for _, word := range f.lanes(r) {
		all |= word
	}
	return all != 0
}

// absorbingValue returns a test for an operand that makes the other one not matter, or nil.
func absorbingValue(i *ir.Inst) func(uint64) bool {
	switch user := i.OnlyUser(); {
	case i.Op == ir.And && i.Arg(1).Op == ir.Const && user != nil && user.Op == ir.Or:
		return func(uint64) bool { return true } // a bit field is being set in a word, whose other bits may be unset
	case i.Op == ir.And:
		return func(x uint64) bool { return x == 0 }
	case i.Op == ir.Or:
		ones := ir.Truncate(^uint64(0), i.Type().Width())
		return func(x uint64) bool { return x == ones }
	}
	return nil
}

func (t *translator) tagBitcast(i *ir.Inst, result register) func(*frame) {
	x := t.operand(i, 0)
	return func(f *frame) {
		from, to := f.shadow.lanes(x), f.shadow.lanes(result)
		fill(to, func(n int) uint64 { return from[n*len(from)/len(to)] })
	}
}

func (t *translator) tagAcrossLanes(i *ir.Inst, result register) func(*frame) {
	vm, args := t.vm, t.operands(i, 0)
	switch i.Op {
	case ir.Splat, ir.Field:
		same := t.acrossLanes(i, result)
		return func(f *frame) { same(f.shadow) }
	case ir.Extract:
		return func(f *frame) {
			tags := f.shadow.lanes(args[0])
			f.shadow.words[result.start] = tags[f.scalar(args[1])%uint64(len(tags))]
		}
	case ir.Insert:
		return func(f *frame) {
			tags := f.shadow.lanes(result)
			copy(tags, f.shadow.lanes(args[0]))
			tags[f.scalar(args[1])%uint64(len(tags))] = f.shadow.scalar(args[2])
		}
	case ir.Shuffle:
		return func(f *frame) { shuffle(f.shadow.lanes(result), f.shadow.collect(vm, args[:2]), f.lanes(args[2])) }
	case ir.Any, ir.All, ir.Bitmask:
		return func(f *frame) {
			f.shadow.words[result.start] = 0
			for n, from := range f.shadow.lanes(args[0]) {
				if tag(from).isUnset() && f.active.has(n) {
					f.shadow.words[result.start] = uint64(vm.computed(tag(from)))
				}
			}
		}
	}
	return nil
}
