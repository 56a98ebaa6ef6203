package lower

// This file lowers interfaces and conformances. A requirement is lowered only once something looks
// it up, and then in every witness table of its interface, since any of them may be the one that is queried.

import (
	"slices"

	"github.com/lanewise/lanewise/compiler/internal/slang/check"
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/types/slang"
)

// An interfaceUse is what the program has been found to need of an interface.
type interfaceUse struct {
	keys []string
	// owners each add the member for a key: one to the interface, and the rest to its witness tables.
	owners []func(key string)
	// isValueType reports that there are values of the interface's own type.
	isValueType bool
}

func (l *lowerer) use(d *check.Interface) *interfaceUse {
	if l.interfaces[d] != nil {
		return l.interfaces[d]
	}
	use := &interfaceUse{}
	l.interfaces[d] = use
	inner, s := l.declare(d, ir.Interface, &d.Declaration)
	s.bound[d.Self] = l.module.Compound(ir.AnyWitness, withOwnParameters(l.declared[d], l.declared[d]))
	s.bound[d.This] = l.module.Lookup(s.bound[d.Self], ir.ThisKey)
	use.addOwner(func(key string) { l.whenComplete(d, func() { s.requirement(inner, d, key) }) })
	return use
}

func (u *interfaceUse) addOwner(addMember func(key string)) {
	u.owners = append(u.owners, addMember)
	for _, key := range u.keys {
		addMember(key)
	}
}

func (u *interfaceUse) addKey(key string) {
	if !slices.Contains(u.keys, key) {
		u.keys = append(u.keys, key)
		for _, addMember := range u.owners {
			addMember(key)
		}
	}
}

func (s *scope) interfaceType(t *slang.Type) *ir.Inst {
	s.use(t.Decl.(*check.Interface))
	return s.specialize(s.declared[t.Decl], t.Args)
}

func (s *scope) witnessType(t *slang.Type) *ir.Inst {
	return s.module.Compound(ir.WitnessType, s.interfaceType(t))
}

func (s *scope) lookup(witness *slang.Term, key string) *ir.Inst {
	if key != slang.ThisName {
		s.use(witness.Type.Decl.(*check.Interface)).addKey(key)
	}
	return s.module.Lookup(s.term(witness), key)
}

// requirement adds a member to an interface: the type of what a witness table has under that key.
// A generic method has no one type, and so has AnyType.
func (s *scope) requirement(owner *ir.Inst, d *check.Interface, key string) {
	r := d.Requirements[slices.IndexFunc(d.Requirements, func(r *check.Requirement) bool { return r.Key == key })]
	switch f := r.Function; {
	case f == nil:
		owner.AddMember(key, s.typeOfTerm(r.Term)).Pos = d.Pos
	case f.Generics[len(f.Generics)-1] == d.Self:
		owner.AddMember(key, s.signature(f)).Pos = f.Pos
	default:
		owner.AddMember(key, s.module.Type(ir.AnyType)).Pos = f.Pos
	}
}

func (l *lowerer) conformance(d *check.Conformance) *ir.Inst {
	if l.declared[d] == nil {
		table, s := l.declare(d, ir.WitnessTable, &d.Declaration)
		table.SetName(d.Type.String() + " : " + d.Interface.String())
		l.declared[d].SetName(table.Name())
		s.fillTable(table, d)
	}
	return l.declared[d]
}

func (s *scope) fillTable(table *ir.Inst, d *check.Conformance) {
	table.SetType(s.witnessType(d.Interface))
	if t, isStruct := d.Type.Decl.(*check.Struct); isStruct && t.Pos.InProgram() {
		table.Pos = t.Pos
	}
	table.AddMember(ir.ThisKey, s.term(d.Type)).Pos = table.Pos
	s.use(d.Interface.Decl.(*check.Interface)).addOwner(func(key string) {
		s.whenComplete(d, func() {
			entry := d.Entries[slices.IndexFunc(d.Entries, func(e check.Entry) bool { return e.Key == key })]
			if entry.Function != nil {
				table.AddMember(key, s.callee(entry.Function)).Pos = entry.Function.Function.Pos
			} else {
				table.AddMember(key, s.term(entry.Term)).Pos = d.Pos
			}
		})
	})
}

func (s *scope) callee(c *check.Callee) *ir.Inst {
	if c.Witness != nil {
		return s.specialize(s.lookup(c.Witness, c.Key), c.Arguments)
	}
	return s.specialize(s.function(c.Function), c.Arguments)
}

// useAsValue notes that an interface is the type of a value, which may come from the host and contain
// any of the program's types.
func (l *lowerer) useAsValue(d *check.Interface) {
	use := l.use(d)
	if use.isValueType {
		return
	}
	use.isValueType = true
	for _, linked := range l.program.Conformances {
		if linked.Witness.Type.Decl == d && !linked.Requested {
			l.enqueue(func() { l.link(linked) })
		}
	}
}

// link keeps a conformance for the host to use.
func (l *lowerer) link(linked check.Linked) {
	witness := linked.Witness
	d := witness.Decl.(*check.Conformance)
	if len(d.Generics) > 0 && (l.closed[witness] == nil || l.closed[witness].Op != ir.WitnessTable) {
		// Only a table that is not generic can have an ID.
		table := l.module.Declare(ir.WitnessTable, nil, witness.String())
		table.Pos, l.closed[witness] = d.Pos, table
		l.instance(d.Generics, witness.Args).fillTable(table, d)
	}
	table := l.newScope().term(witness)
	if linked.ID >= 0 {
		table.DecorateWith(ir.Conformance, linked.ID)
	} else if !table.Has(ir.Conformance) {
		table.Decorate(ir.Conformance)
	}
}
