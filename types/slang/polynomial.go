// This file puts integer expressions in one form, so that N+N and 2*N are the same length.

package slang

import (
	"cmp"
	"maps"
	"slices"

	"github.com/lanewise/lanewise/ir"
)

// A polynomial maps each product of unknowns, a sorted Pack, to its coefficient.
type polynomial map[*Term]int64

// maxProducts keeps products of sums from growing without bound.
const maxProducts = 64

func bySerial(a, b *Term) int { return cmp.Compare(a.serial, b.serial) }

// polynomialOf multiplies out an operation that adds, subtracts, multiplies or negates.
func (u *Universe) polynomialOf(t *Term) polynomial {
	x, result := u.readPolynomial(u.Erase(t.Args[0])), polynomial{}
	if t.Op == ir.Neg {
		result.add(x, -1)
		return result
	}
	y := u.readPolynomial(u.Erase(t.Args[1]))
	switch {
	case t.Op == ir.Add:
		result.add(x, 1)
		result.add(y, 1)
	case t.Op == ir.Sub:
		result.add(x, 1)
		result.add(y, -1)
	case len(x)*len(y) > maxProducts || t.depth > maxProducts/4:
		result[u.Make(Pack, t)] = 1
	default:
		for _, a := range x.products() {
			for _, b := range y.products() {
				factors := slices.Concat(a.Args, b.Args)
				slices.SortFunc(factors, bySerial)
				result[u.Make(Pack, factors...)] += x[a] * y[b]
			}
		}
	}
	return result
}

func (p polynomial) add(other polynomial, sign int64) {
	for product, coefficient := range other {
		p[product] += sign * coefficient
	}
}

func (p polynomial) products() []*Term { return slices.SortedFunc(maps.Keys(p), bySerial) }

// term returns a constant, an unknown, or a "sum" of products each followed by its coefficient.
func (p polynomial) term(u *Universe) *Term {
	var args []*Term
	for _, product := range p.products() {
		if p[product] != 0 {
			args = append(args, product, u.Constant(u.Int, uint64(p[product])))
		}
	}
	switch {
	case len(args) == 0:
		return u.IntConstant(0)
	case len(args) == 2 && len(args[0].Args) == 0:
		return args[1]
	case len(args) == 2 && len(args[0].Args) == 1 && args[1].Bits == 1:
		return args[0].Args[0]
	}
	return u.intern(Term{Kind: Operation, Name: "sum", Type: u.Int, Args: args})
}

// readPolynomial undoes term.
func (u *Universe) readPolynomial(t *Term) polynomial {
	if t.Kind == Constant {
		return polynomial{u.Make(Pack): int64(t.Bits)}
	}
	if t.Kind != Operation || t.Name != "sum" {
		return polynomial{u.Make(Pack, t): 1}
	}
	p := polynomial{}
	for pair := range slices.Chunk(t.Args, 2) {
		p[pair[0]] = int64(pair[1].Bits)
	}
	return p
}
