package ir

// This file converts decorations to and from the text form, where every value is a quoted string.

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// String returns the decoration in the text form, such as [binding "0,1"].
func (d Decoration) String() string {
	name, text := d.Kind.String(), formatValue(d.Value)
	if attribute, ok := d.Value.(Attribute); ok {
		name += attribute.Name
	}
	if text == "" {
		return "[" + name + "]"
	}
	return "[" + name + " " + strconv.QuoteToASCII(text) + "]"
}

func formatValue(value any) string {
	var elements []string
	switch value := value.(type) {
	case nil:
	case [3]int:
		return fmt.Sprintf("%d,%d,%d", value[0], value[1], value[2])
	case EntryKey:
		return strings.TrimSuffix(value.Name+" "+value.Stage.String(), " ")
	case Binding:
		if value.IsShaderRecord {
			return "record"
		} else if value.Push {
			return "push"
		}
		return fmt.Sprintf("%d,%d", value.Set, value.Index)
	case []pathBinding:
		for _, element := range value {
			elements = append(elements, element.path+"="+formatValue(element.binding))
		}
	case []pathLocation:
		for _, element := range value {
			direction := "in"
			if element.isOutput {
				direction = "out"
			}
			elements = append(elements, fmt.Sprintf("%s:%s=%d", direction, element.path, element.location))
		}
	case Attribute:
		for _, argument := range value.Arguments {
			if text, isString := argument.(string); isString {
				argument = quoteJSON(text)
			}
			elements = append(elements, formatValue(argument))
		}
		return "[" + strings.Join(elements, ",") + "]"
	case Number:
		return value.Literal
	case string:
		return value
	default:
		return fmt.Sprint(value)
	}
	return strings.Join(elements, " ")
}

// quoteJSON escapes the same characters as encoding/json, which this package must not import.
func quoteJSON(text string) string {
	quoted := []byte{'"'}
	for _, r := range text {
		if index := strings.IndexRune("\"\\\b\f\n\r\t", r); index >= 0 {
			quoted = append(quoted, '\\', `"\bfnrt`[index])
		} else if r < ' ' || strings.ContainsRune("<>&\u2028\u2029", r) {
			quoted = fmt.Appendf(quoted, `\u%04x`, r)
		} else {
			quoted = append(quoted, string(r)...)
		}
	}
	return string(quoted) + `"`
}

// decorations = {"[" word [string] "]"}
func (p *parser) decorations(i *Inst) {
	for p.accept("[") {
		if !p.token.startsWith("abcdefghijklmnopqrstuvwxyz") {
			p.expected("a decoration")
		}
		name, text := p.advance(), ""
		valueToken := p.token
		if valueToken.startsWith(`"`) {
			text = p.quoted()
		}
		p.expect("]")
		kind, isKnown := parseDecorationKind(name.text)
		switch {
		case !isKnown:
			p.diags.Warnf(name.pos, "the unknown decoration %q is ignored", name.text)
		case text == "" && (kind.ValueType() == NoValue || decorationTable[kind].isOptional):
			i.Decorate(kind)
		case kind.ValueType() == NoValue:
			p.diags.Warnf(valueToken.pos, "the decoration %q takes no value, so %q is ignored", name.text, text)
			i.Decorate(kind)
		default:
			value, syntax, ok := parseValue(kind, name.text, text)
			if !ok {
				p.fail(valueToken, "the value of the decoration %q must be %s, not %q", name.text, syntax, text)
			}
			i.DecorateWith(kind, value)
		}
	}
}

func parseDecorationKind(name string) (DecorationKind, bool) {
	if strings.HasPrefix(name, SourceAttribute.String()) {
		return SourceAttribute, true
	}
	for kind := range decorationKindCount {
		if kind.String() == name {
			return kind, true
		}
	}
	return 0, false
}

// parseValue converts the text of a decoration's value. It also returns a description of the
// expected syntax, for the error message if text is malformed.
func parseValue(kind DecorationKind, name, text string) (value any, syntax string, ok bool) {
	switch kind.ValueType() {
	case NoValue:
	case StringValue:
		keywords := decorationTable[kind].keywords
		return text, "one of " + strings.Join(keywords, ", "), keywords == nil || slices.Contains(keywords, text)
	case IntValue:
		var number [1]int
		ok = parseIntegers(text, number[:])
		return number[0], "an integer", ok
	case GroupSizeValue:
		var size [3]int
		ok = parseIntegers(text, size[:])
		return size, "three integers X,Y,Z", ok
	case StageValue:
		stage := ParseStage(text)
		return stage, "a stage such as compute, vertex or fragment", stage != NoStage
	case SpaceValue:
		index := slices.Index(addressSpaceNames[:], text)
		return AddressSpace(index), "one of " + strings.Join(addressSpaceNames[1:], ", "), index > 0
	case EntryValue:
		entryName, stageName, hasStage := strings.Cut(text, " ")
		key := EntryKey{entryName, ParseStage(stageName)}
		return key, "NAME or NAME STAGE", entryName != "" && hasStage == (key.Stage != NoStage)
	case InterpolationValue:
		value, ok = parseInterpolation(text)
		return value, "a list of " + strings.Join(interpolationNames[:], ", "), ok
	case BindingValue:
		binding, ok := parseBinding(text)
		return binding, "SET,INDEX", ok && !binding.Push
	case BindingListValue:
		value, ok = parseBindingList(text)
		return value, "a list of PATH=SET,INDEX or PATH=push", ok
	case LocationListValue:
		value, ok = parseLocationList(text)
		return value, "a list of in:PATH=LOCATION or out:PATH=LOCATION", ok
	case AttributeValue:
		arguments, ok := parseArguments(text)
		return Attribute{strings.TrimPrefix(name, kind.String()), arguments}, "a JSON array of numbers, strings and booleans", ok
	}
	return nil, "absent", false
}

// parseIntegers fills numbers from text, which must have exactly that many, separated by commas.
func parseIntegers(text string, numbers []int) bool {
	fields := strings.Split(text, ",")
	if len(fields) != len(numbers) {
		return false
	}
	for n, field := range fields {
		var err error
		if numbers[n], err = strconv.Atoi(field); err != nil {
			return false
		}
	}
	return true
}

func parseInterpolation(text string) (mode InterpolationMode, ok bool) {
	for keyword := range strings.FieldsSeq(text) {
		bit := slices.Index(interpolationNames[:], keyword)
		if bit < 0 {
			return 0, false
		}
		mode |= 1 << bit
	}
	return mode, mode != 0
}

func parseBinding(text string) (Binding, bool) {
	var numbers [2]int
	isPushed := text == "push" || text == "record"
	ok := isPushed || parseIntegers(text, numbers[:])
	return Binding{numbers[0], numbers[1], isPushed, text == "record"}, ok
}

func parseBindingList(text string) (list []pathBinding, ok bool) {
	for field := range strings.FieldsSeq(text) {
		path, value, _ := strings.Cut(field, "=")
		binding, ok := parseBinding(value)
		if !ok {
			return nil, false
		}
		list = append(list, pathBinding{path, binding})
	}
	return list, true
}

func parseLocationList(text string) (list []pathLocation, ok bool) {
	for field := range strings.FieldsSeq(text) {
		direction, assignment, _ := strings.Cut(field, ":")
		path, value, _ := strings.Cut(assignment, "=")
		location, err := strconv.Atoi(value)
		if err != nil || direction != "in" && direction != "out" {
			return nil, false
		}
		list = append(list, pathLocation{path, direction == "out", location})
	}
	return list, true
}

func parseArguments(text string) (arguments []any, ok bool) {
	rest, hasOpen := strings.CutPrefix(text, "[")
	rest, hasClose := strings.CutSuffix(rest, "]")
	arguments, ok = []any{}, hasOpen && hasClose
	for hasMore := strings.TrimSpace(rest) != ""; ok && hasMore; {
		var argument any
		var literal string
		if rest = strings.TrimSpace(rest); strings.HasPrefix(rest, `"`) {
			length := stringLength(rest)
			unquoted, err := strconv.Unquote(rest[:length])
			literal, rest, hasMore = strings.Cut(rest[length:], ",")
			argument, ok = unquoted, err == nil && strings.TrimSpace(literal) == ""
		} else {
			literal, rest, hasMore = strings.Cut(rest, ",")
			argument, ok = ParseLiteral(strings.TrimSpace(literal))
		}
		arguments = append(arguments, argument)
	}
	return arguments, ok
}

// ParseLiteral returns the argument of an Attribute for a boolean or a finite decimal literal.
func ParseLiteral(literal string) (argument any, ok bool) {
	if literal == "true" || literal == "false" {
		return literal == "true", true
	}
	value, err := strconv.ParseFloat(literal, 64)
	return Number{value, literal}, err == nil && isJSONNumber(literal)
}

// isJSONNumber reports whether a literal that strconv.ParseFloat accepts is also valid in JSON.
func isJSONNumber(literal string) bool {
	mantissa, _, _ := strings.Cut(strings.ToLower(strings.TrimPrefix(literal, "-")), "e")
	integer, fraction, hasPoint := strings.Cut(mantissa, ".")
	return integer != "" && (integer == "0" || integer[0] != '0') && hasPoint == (fraction != "") &&
		strings.Trim(integer+fraction, "0123456789") == ""
}
