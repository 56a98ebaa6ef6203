package generics

// The wrap-witnesses pass gives all the functions that one dynamic call may go to the same
// signature. Where the call passes a value of some conforming type, a wrapper unpacks it into the
// type that its function takes, and it packs what comes back.

import (
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/passes/rewrite"
)

// A dynamicCall is a call through a witness that is not known until run time.
type dynamicCall struct {
	*ir.Inst
	witness, of *ir.Inst
	key         string
}

func dynamicCalls(m *ir.Module) (calls []dynamicCall) {
	for f := range m.Funcs() {
		for inst := range f.Insts() {
			if inst.Op == ir.Call && inst.Arg(0).Op == ir.Lookup {
				witness := inst.Arg(0).Arg(0)
				calls = append(calls, dynamicCall{inst, witness, witness.Type().Arg(0), inst.Arg(0).Key()})
			}
		}
	}
	return calls
}

func WrapWitnesses(c *rewrite.Context) {
	marshalDirectCalls(c)
	tables := analysis.Conformances(c.Module)
	for _, call := range dynamicCalls(c.Module) {
		for _, table := range tables[call.of] {
			if entry := table.FindMember(call.key); entry.Arg(1).Type() != rewrite.SignatureOf(call.Inst) {
				c.Remark(entry.Arg(1).Pos, "wrapped %s for calls through %s", entry.Arg(1).Name(), call.of.Name())
				entry.SetArg(1, wrap(c, entry.Arg(1), call))
			}
		}
	}
}

func wrap(c *rewrite.Context, f *ir.Inst, call dynamicCall) *ir.Inst {
	wrapper := c.Module.NewFunc(f.Name()+".wrapper", rewrite.SignatureOf(call.Inst))
	wrapper.MoveAfter(f)
	b := ir.AtEnd(wrapper.NewBody())
	wrapper.Pos, b.Pos = call.Pos, call.Pos
	if result := callMarshalling(c, b, f, b.Block().Params(), call.Type()); rewrite.IsVoid(call.Type()) {
		b.Do(ir.Return)
	} else {
		b.Do(ir.Return, result)
	}
	return wrapper
}

// marshalDirectCalls fixes the calls whose callee is specialized for a type that their arguments
// have packed. That happens where one interface value is loaded, and so opened, twice.
func marshalDirectCalls(c *rewrite.Context) {
	for f := range c.Module.Funcs() {
		for call := range f.Insts() {
			if callee := analysis.Callee(call); callee != nil && callee.Type() != rewrite.SignatureOf(call) {
				call.Replace(callMarshalling(c, ir.Before(call), callee, call.Args()[1:], call.Type()))
			}
		}
	}
}

// callMarshalling calls f with args converted to the types that it takes, and converts its result.
func callMarshalling(c *rewrite.Context, b *ir.Builder, f *ir.Inst, args []*ir.Inst, result *ir.Inst) *ir.Inst {
	if f.Op != ir.Func || len(f.Type().ParamTypes()) != len(args) { // as only IR that was written by hand can have it
		c.Diagnostics.Errorf(b.Pos, "this call goes to %s, which is not a function of %d parameters", rewrite.FormatType(f), len(args))
		return b.Poison(result)
	}
	var copyBack []func()
	for n, expected := range f.Type().ParamTypes() {
		argument := args[n]
		switch {
		case expected.Op != ir.PointerTo || argument.Type().Op != ir.PointerTo:
			args[n] = marshal(c, b, argument, expected)
		case expected.Arg(0) != argument.Type().Arg(0): // an out or inout parameter
			local := b.Local(expected.Arg(0), "unpacked")
			b.Store(local, marshal(c, b, b.Load(argument.Type().Arg(0), argument), expected.Arg(0)))
			copyBack = append(copyBack, func() { b.Store(argument, marshal(c, b, b.LoadVar(local), argument.Type().Arg(0))) })
			args[n] = local
		}
	}
	value := b.Call(f, args...)
	for _, step := range copyBack {
		step()
	}
	return marshal(c, b, value, result)
}

// marshal converts between two forms of one type, in which different parts are polymorphic.
func marshal(c *rewrite.Context, b *ir.Builder, value, to *ir.Inst) *ir.Inst {
	from := value.Type()
	switch {
	case from == to, from.Op == ir.PointerTo && to.Op == ir.PointerTo && from.Arg(0) == to.Arg(0):
		return value
	case from.Op == ir.Lookup || to.Op == ir.Lookup:
		return b.Emit(ir.Reinterpret, to, value)
	case from.Op != to.Op || analysis.PartCount(from) != analysis.PartCount(to) || to.Op == ir.PointerTo || to.Op == ir.Interface:
		c.Diagnostics.Errorf(b.Pos, "a call through an interface value cannot pass %s as %s", rewrite.FormatType(from), rewrite.FormatType(to))
		return value
	}
	parts := make([]*ir.Inst, analysis.PartCount(to))
	for n := range parts {
		parts[n] = marshal(c, b, rewrite.PartOf(b, value, n), rewrite.PartType(to, n))
	}
	return b.Emit(ir.Make, to, parts...)
}
