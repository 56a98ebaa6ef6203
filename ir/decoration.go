package ir

// This file has decorations and the types of their values. decoration_kinds.go lists the kinds.

import "slices"

// A Decoration is a fact about an instruction that is neither its type nor an operand.
type Decoration struct {
	Kind DecorationKind
	// Value is nil, or has the Go type of Kind's ValueType. It is immutable, since clones share it.
	Value any
}

// A ValueType is the type of the values of a DecorationKind.
type ValueType uint8

// The value types, each with its Go type.
const (
	NoValue            ValueType = iota
	StringValue                  // string
	IntValue                     // int
	GroupSizeValue               // [3]int
	StageValue                   // Stage
	SpaceValue                   // AddressSpace
	EntryValue                   // EntryKey
	InterpolationValue           // InterpolationMode
	BindingValue                 // Binding
	BindingListValue             // see BindingAt
	LocationListValue            // see LocationAt
	AttributeValue               // Attribute
)

func valueTypeOf(value any) ValueType {
	switch value.(type) {
	case string:
		return StringValue
	case int:
		return IntValue
	case [3]int:
		return GroupSizeValue
	case Stage:
		return StageValue
	case AddressSpace:
		return SpaceValue
	case EntryKey:
		return EntryValue
	case InterpolationMode:
		return InterpolationValue
	case Binding:
		return BindingValue
	case []pathBinding:
		return BindingListValue
	case []pathLocation:
		return LocationListValue
	case Attribute:
		return AttributeValue
	}
	return NoValue
}

// Decorate adds a decoration with no value to i, replacing any of that kind.
func (i *Inst) Decorate(kind DecorationKind) { i.DecorateWith(kind, nil) }

// DecorateWith adds a decoration to i, replacing any of that kind; only a SourceAttribute may repeat.
// It panics if value is not of the kind's ValueType.
func (i *Inst) DecorateWith(kind DecorationKind, value any) {
	isValid := kind.ValueType() == NoValue || decorationTable[kind].isOptional
	if value != nil {
		isValid = kind.ValueType() != NoValue && kind.ValueType() == valueTypeOf(value)
	}
	if !isValid {
		panic("ir: the value of the decoration " + kind.String() + " has the wrong type")
	}
	if kind != SourceAttribute {
		i.Undecorate(kind)
	}
	i.ensureDetails().decorations = append(i.Decorations(), Decoration{kind, value})
}

// Undecorate removes i's decoration of a kind, if it has one.
func (i *Inst) Undecorate(kind DecorationKind) {
	if i.details != nil {
		i.details.decorations = slices.DeleteFunc(i.details.decorations, func(d Decoration) bool { return d.Kind == kind })
	}
}

// Decoration returns the value of i's decoration of a kind, and whether there is such a value.
// It panics if the value is not a T.
func (i *Inst) Decoration[T any](kind DecorationKind) (value T, ok bool) {
	if d := i.findDecoration(kind); d != nil && d.Value != nil {
		return d.Value.(T), true
	}
	return value, false
}

// Has reports whether i has a decoration of a kind, with or without a value.
func (i *Inst) Has(kind DecorationKind) bool { return i.findDecoration(kind) != nil }

func (i *Inst) findDecoration(kind DecorationKind) *Decoration {
	decorations := i.Decorations()
	for n := range decorations {
		if decorations[n].Kind == kind {
			return &decorations[n]
		}
	}
	return nil
}

// Decorations returns i's decorations in the order they were added.
func (i *Inst) Decorations() []Decoration {
	if i.details == nil {
		return nil
	}
	return i.details.decorations
}

func (i *Inst) copyDecorations(from *Inst) {
	if decorations := from.Decorations(); len(decorations) > 0 {
		i.ensureDetails().decorations = slices.Clone(decorations)
	}
}

// An Attribute is a source attribute that only reflection and run plans read.
type Attribute struct {
	// Name has "_" in place of "::", as in "playground_ZEROS".
	Name string
	// Arguments has a Number, a string or a bool for each argument.
	Arguments []any
}

// A Number is a numeric argument of an Attribute.
type Number struct {
	Value float64
	// Literal is the number in JSON's syntax. Unlike Value, it is exact for 64-bit integers.
	Literal string
}

// MarshalJSON returns the literal.
func (n Number) MarshalJSON() ([]byte, error) { return []byte(n.Literal), nil }
