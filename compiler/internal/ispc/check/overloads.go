// This file chooses among the functions that share a name.

package check

import (
	"slices"
	"strings"

	"github.com/lanewise/lanewise/source"
	"github.com/lanewise/lanewise/types"
)

// overloads are what the name of a function may mean at one position.
type overloads struct {
	name      string
	functions []*Function
	templates []*template
	arguments []templateArgument // those written after the name
}

// overloadsOf gathers the program's functions and the library's that they do not hide.
func (c *checker) overloadsOf(name string, s *symbol) *overloads {
	set := c.libraryOverloads(name)
	if s == c.library.symbols[name] {
		return set
	}
	visible := slices.DeleteFunc(slices.Clone(set.functions), func(library *Function) bool {
		return slices.ContainsFunc(s.functions, func(f *Function) bool {
			return slices.EqualFunc(f.signature().Parameters, library.signature().Parameters,
				func(p, q types.Parameter) bool { return types.EqualIgnoringConst(p.Type, q.Type) })
		})
	})
	return &overloads{name: name, functions: slices.Concat(s.functions, visible), templates: slices.Concat(s.templates, set.templates)}
}

// What it costs to pass one argument. The manual gives the order. The sizes are such that sums of
// them choose as ispc does.
const (
	unsuitable          = -1
	costExact           = 0
	costConst           = 1
	costReference       = 2
	costConstReference  = 4
	costWiden           = 8
	costBroadcast       = 16
	costConvert         = 32
	costWidenBroadcast  = 64
	costConvertBoth     = 96
	weightOfNonConstant = 512 // converting a constant is free, so it only breaks ties
)

// bestOverloads returns the cheapest candidates for a call, and all that were considered.
func (c *checker) bestOverloads(set *overloads, arguments []operand) (best, considered []*Function) {
	considered = c.candidates(set, operandTypes(arguments))
	lowest := 0
	for _, f := range considered {
		switch cost := callCost(f, arguments); {
		case cost == unsuitable:
		case best == nil || cost < lowest || cost == lowest && preference(f) > preference(best[0]):
			best, lowest = []*Function{f}, cost
		case cost == lowest && preference(f) == preference(best[0]):
			best = append(best, f)
		}
	}
	return best, considered
}

func operandTypes(operands []operand) []*types.Type {
	list := make([]*types.Type, len(operands))
	for i, x := range operands {
		list[i] = x.typ
	}
	return list
}

func (c *checker) candidates(set *overloads, supplied []*types.Type) []*Function {
	list := slices.Clip(set.functions)
	for _, t := range set.templates {
		if f := c.deduce(t, set.arguments, supplied); f != nil {
			list = append(list, f)
		}
	}
	return list
}

// preference breaks ties: a non-template function beats a template, the program's template beats the
// library's, and a template beats one that says less about its parameters.
func preference(f *Function) int {
	switch {
	case !f.Instance:
		return 1 << 30
	case f.Library:
		return f.declared.template.specificity()
	}
	return 1<<20 + f.declared.template.specificity()
}

func callCost(f *Function, arguments []operand) int {
	parameters := f.signature().Parameters
	if len(arguments) > len(parameters) || slices.Contains(f.declared.defaults[len(arguments):], nil) {
		return unsuitable
	}
	total := 0
	for i, x := range arguments {
		cost := argumentCost(x, parameters[i].Type)
		if cost == unsuitable {
			return unsuitable
		}
		if x.constant() == nil {
			cost *= weightOfNonConstant
		}
		total += cost
	}
	return total
}

func argumentCost(x operand, parameter *types.Type) int {
	switch {
	case x.overloads != nil && parameter.IsPointerTo(types.Function) && x.overloads.withType(parameter.Elem) != nil:
		return broadcastCost(uniform(types.Bool), parameter, costExact, costBroadcast)
	case parameter.Kind == types.Reference && !canRefer(parameter.Elem, x.typ):
		return unsuitable
	case parameter.Kind == types.Reference && parameter.Const != x.typ.Const:
		return costConstReference
	case parameter.Kind == types.Reference && x.isReference:
		return costExact
	case parameter.Kind == types.Reference:
		return costReference
	}
	cost := conversionCost(x, parameter)
	if x.isReference && cost != unsuitable {
		cost += costReference
	}
	return cost
}

func conversionCost(x operand, parameter *types.Type) int {
	from, to := x.valueType(), parameter.AsNonConst()
	switch {
	case to.Kind == types.Pointer && isNull(x.constant()) && (from.IsUniform() || to.IsVarying()):
		// NULL suits any pointer, but 0 is an integer first.
		if from.Kind == types.Pointer {
			return broadcastCost(from, to, costExact, costBroadcast)
		}
		return broadcastCost(from, to, costConvert, costConvertBoth)
	case !convertible(from, to):
		return unsuitable
	case types.Equal(from, to) && (x.typ.Const == parameter.Const || x.typ.Kind == types.Array):
		return costExact
	case types.EqualIgnoringConst(from.AsVarying(), to.AsVarying()) && !dropsConst(from, to):
		if from.Kind == types.Pointer && !types.Equal(from.Elem, to.Elem) {
			return costConst + broadcastCost(from, to, costConst, costBroadcast)
		}
		return broadcastCost(from, to, costConst, costBroadcast)
	case widens(from.Kind, to.Kind):
		return broadcastCost(from, to, costWiden, costWidenBroadcast)
	}
	return broadcastCost(from, to, costConvert, costConvertBoth)
}

// broadcastCost returns the first cost, or the second if the value must also become varying.
func broadcastCost(from, to *types.Type, same, broadcast int) int {
	if from.Variability == to.Variability {
		return same
	}
	return broadcast
}

// widens reports whether ISPC counts a conversion as safe, as it does a change of sign.
func widens(from, to types.Kind) bool {
	switch {
	case !from.IsAtomic() || !to.IsAtomic() || to.Bits() < from.Bits():
		return false
	case from.Bits() <= 16:
		return true
	}
	return from.IsFloat() == to.IsFloat()
}

// withType returns the overload of exactly that type, or nil.
func (set *overloads) withType(t *types.Type) *Function {
	for _, f := range set.functions {
		if types.EqualIgnoringConst(f.Type, t) {
			return f
		}
	}
	return nil
}

// maxCandidateNotes is how many overloads a failed call lists.
const maxCandidateNotes = 8

// resolve returns the overload that a call means, or reports why there is none.
func (c *checker) resolve(pos source.Pos, set *overloads, arguments []operand) *Function {
	best, considered := c.bestOverloads(set, arguments)
	switch {
	case len(best) == 1:
		if len(considered) > 1 {
			c.warnOfLostFractions(best[0], considered, arguments)
		}
		return best[0]
	case len(set.functions) == 1 && len(set.templates) == 0 && !strings.HasPrefix(set.name, "operator"):
		// With one candidate, trying the call says exactly what is wrong with it.
		errors := c.diags.ErrorCount()
		if c.arguments(pos, set.functions[0].Type, set.functions[0], arguments); c.diags.ErrorCount() > errors {
			c.noteCandidates(pos, "it is declared as", considered)
			return nil
		}
	case len(best) > 1:
		c.errorf(pos, "the call %s(%s) is ambiguous: it matches several overloads equally well", set.name, formatTypes(arguments))
		c.noteCandidates(pos, "a match is", best)
		return nil
	}
	c.errorf(pos, "no overload of %q takes (%s)", set.name, formatTypes(arguments))
	c.noteCandidates(pos, "a candidate is", considered)
	for _, t := range set.templates {
		if !t.inLibrary && !slices.ContainsFunc(considered, func(f *Function) bool { return f.declared.template == t }) {
			c.notef(t.declarator().Pos, "no arguments for this template fit the call")
		}
	}
	return nil
}

// warnOfLostFractions catches max(i, 0.5), where the cheapest overload is the one for integers.
func (c *checker) warnOfLostFractions(chosen *Function, considered []*Function, arguments []operand) {
	for i, x := range arguments {
		to := chosen.signature().Parameters[i].Type.Kind
		if !x.typ.Kind.IsFloat() || !to.IsInteger() {
			continue
		}
		takesFloat := func(f *Function) bool {
			return callCost(f, arguments) != unsuitable && f.signature().Parameters[i].Type.Kind.IsFloat()
		}
		switch k, isConst := x.constant().(*Const); {
		case isConst && !slices.Equal(k.Bits, coerce(withKind(k, to), k.typ).(*Const).Bits):
			c.warnf(x.pos, "this constant changes its value, as the call chooses %q; cast the other arguments", chosen.format())
		case !isConst && slices.ContainsFunc(considered, takesFloat):
			c.warnf(x.pos, "this argument is truncated to an integer, as the call chooses %q; cast the other arguments", chosen.format())
		}
	}
}

func (c *checker) noteCandidates(call source.Pos, lead string, candidates []*Function) {
	for i, f := range candidates {
		switch {
		case i == maxCandidateNotes:
			c.notef(call, "and %d more", len(candidates)-i)
			return
		case f.Library:
			c.notef(call, "%s %q, in the standard library", lead, f.format())
		default:
			c.notef(f.Pos, "%s %q", lead, f.format())
		}
	}
}

func formatTypes(operands []operand) string {
	formatted := make([]string, len(operands))
	for i, x := range operands {
		formatted[i] = x.typ.AsNonConst().String()
	}
	return strings.Join(formatted, ", ")
}
