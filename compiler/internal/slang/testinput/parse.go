package testinput

// This file parses one directive by recursive descent. It stops at the first error.

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/lanewise/lanewise/compiler/internal/preprocess"
	"github.com/lanewise/lanewise/source"
)

const (
	maxNesting = 200
	// maxCount bounds every count, size and index in a directive.
	maxCount = 1<<31 - 1
)

type parser struct {
	*Directives
	diags  *source.Diagnostics
	text   string
	tokens []preprocess.Token // those not yet read, and then an EOF
	depth  int
	failed bool
}

func parseLine(file *source.File, line int, text string, into *Directives, diags *source.Diagnostics) {
	// Any text may follow a directive, so a character that starts no token only ends the tokens.
	tokens := preprocess.Lex(file, text, line)
	end := source.Pos{File: file, Line: int32(line), Column: int32(len(text) + 1)}
	if n := slices.IndexFunc(tokens, func(t preprocess.Token) bool { return t.Kind == preprocess.Invalid }); n >= 0 {
		tokens, end = tokens[:n], tokens[n].Pos
	}
	p := &parser{Directives: into, diags: diags, text: text, tokens: append(tokens, preprocess.Token{Pos: end})}
	p.parseDirective()
}

func (p *parser) peek() preprocess.Token { return p.tokens[0] }

func (p *parser) next() preprocess.Token {
	t := p.tokens[0]
	if t.Kind != preprocess.EOF {
		p.tokens = p.tokens[1:]
	}
	return t
}

func (p *parser) accept(text string) bool {
	found := p.peek().Text == text
	if found {
		p.next()
	}
	return found
}

// fail reports an error and skips the rest of the line, which ends every loop of the parser.
func (p *parser) fail(pos source.Pos, format string, args ...any) {
	if !p.failed {
		p.diags.Errorf(pos, "in TEST_INPUT: "+format, args...)
	}
	p.failed, p.tokens = true, p.tokens[len(p.tokens)-1:]
}

func (p *parser) expected(what string) { p.fail(p.peek().Pos, "expected %s here", what) }

func (p *parser) expect(text string) {
	if !p.accept(text) {
		p.expected(strconv.Quote(text))
	}
}

// continuesList reports whether a list goes on, and reads its closing token if not.
func (p *parser) continuesList(closing string) bool {
	if p.peek().Kind == preprocess.EOF {
		p.expect(closing)
		return false
	}
	return !p.accept(closing)
}

func (p *parser) name(what string) string {
	if p.peek().Kind != preprocess.Identifier {
		p.expected(what)
	}
	return p.next().Text
}

// parseDirective = "set" path "=" value | "type_conformance" type ":" type ["=" count]
//
//	| argument-keyword type | value [":" item {"," item}]
func (p *parser) parseDirective() {
	switch {
	case p.accept("set"):
		path := p.path()
		p.expect("=")
		p.bind(Binding{path, p.value()})
	case p.accept("type_conformance"):
		p.parseConformance()
	case p.accept("globalExistentialType"), p.accept("globalSpecializationArg"):
		p.GlobalArguments = append(p.GlobalArguments, p.parseTypeName())
	case p.accept("entryPointExistentialType"), p.accept("entryPointSpecializationArg"):
		p.EntryArguments = append(p.EntryArguments, p.parseTypeName())
	default:
		p.parseItems(Binding{Value: p.value()})
	}
}

func (p *parser) bind(binding Binding) {
	if !p.failed {
		p.Bindings = append(p.Bindings, binding)
	}
}

func (p *parser) parseConformance() {
	c := Conformance{Type: p.parseTypeName()}
	p.expect(":")
	c.Interface = p.parseTypeName()
	if p.accept("=") {
		c.ID = new(p.count())
	}
	if !p.failed {
		p.Conformances = append(p.Conformances, c)
	}
}

// item = "out" | "name" ["="] path
func (p *parser) parseItems(binding Binding) {
	for more := p.accept(":") || p.accept(","); more; more = p.accept(",") {
		switch {
		case p.accept("out"):
			binding.Value.Out = true
		case p.accept("name"):
			p.accept("=")
			binding.Path = p.path()
		default:
			p.expected(`"out" or "name"`)
		}
	}
	p.bind(binding)
}

// path = name {"." name | "[" count "]"}
func (p *parser) path() []Step {
	var steps []Step
	for {
		step := Step{Pos: p.peek().Pos}
		switch {
		case steps == nil:
			step.Name = p.name("the name of a parameter")
		case p.accept("."):
			step.Pos = p.peek().Pos
			step.Name = p.name("the name of a field")
		case p.accept("["):
			step.Index = p.count()
			p.expect("]")
		default:
			return steps
		}
		steps = append(steps, step)
	}
}

// type = name ["<" ... ">"] {("." | "::") type}
func (p *parser) parseTypeName() Type {
	first := p.peek()
	last := first
	for more := true; more; more = p.accept(".") || p.accept("::") {
		last = p.peek()
		p.name("a type")
		for depth := 0; depth > 0 || p.peek().Text == "<"; {
			if p.peek().Kind == preprocess.EOF {
				p.expect(">")
				break
			}
			last = p.next()
			depth += strings.Count(last.Text, "<") - strings.Count(last.Text, ">")
		}
	}
	if p.failed {
		return Type{Pos: first.Pos}
	}
	return Type{p.text[first.Pos.Column-1 : int(last.Pos.Column)-1+len(last.Text)], first.Pos}
}

// value = number | "out" value | "new" [type] value | list | resource
func (p *parser) value() *Value {
	v := &Value{Pos: p.peek().Pos}
	if p.depth++; p.depth > maxNesting {
		p.fail(v.Pos, "values are nested more than %d deep", maxNesting)
	}
	defer func() { p.depth-- }()
	switch t := p.peek(); {
	case p.accept("out"):
		v = p.value()
		v.Out = true
	case p.accept("new"):
		var constructed Type
		if p.peek().Kind == preprocess.Identifier {
			constructed = p.parseTypeName()
			p.Constructed = append(p.Constructed, constructed)
		}
		v = p.value()
		v.New = constructed
	case p.accept("{"):
		v.Kind, v.Elements = List, p.elements("}")
	case p.accept("["):
		v.Kind, v.Elements = List, p.elements("]")
	case t.Kind == preprocess.Number || t.Text == "-" || t.Text == "true" || t.Text == "false":
		v.Kind, v.Word = Number, p.number()
	default:
		p.resource(v)
	}
	return v
}

// elements = [name ":"] value {"," [name ":"] value}
func (p *parser) elements(closing string) []*Value {
	var elements []*Value
	for p.continuesList(closing) {
		field := ""
		if p.peek().Kind == preprocess.Identifier && p.tokens[1].Text == ":" {
			field = p.next().Text
			p.next()
		}
		element := p.value()
		element.Field = field
		elements = append(elements, element)
		if p.peek().Text != closing {
			p.expect(",")
		}
	}
	return elements
}

// number = ["-"] (integer | float) | "true" | "false"
func (p *parser) number() Word {
	word := Word{Pos: p.peek().Pos}
	switch {
	case p.accept("true"):
		return Word{Integer: 1, Float: 1, Pos: word.Pos}
	case p.accept("false"):
		return word
	}
	sign := int64(1)
	if p.accept("-") {
		sign = -1
	}
	text, base := strings.ToLower(p.peek().Text), 10
	digits, isHex := strings.CutPrefix(text, "0x")
	if isHex {
		base = 16
	}
	if integer, err := strconv.ParseUint(strings.TrimRight(digits, "ul"), base, 64); err == nil {
		word.Integer, word.Float = sign*int64(integer), float64(sign)*float64(integer)
	} else if float, err := strconv.ParseFloat(strings.TrimRight(text, "fhl"), 64); err == nil && p.peek().Kind == preprocess.Number {
		word.IsFloat, word.Float = true, float64(sign)*float
		word.Integer = int64(max(min(word.Float, 1<<62), -1<<62))
	} else {
		p.expected("a number")
	}
	p.next()
	return word
}

func (p *parser) count() int {
	word := p.number()
	if word.IsFloat || word.Integer < 0 || word.Integer > maxCount {
		p.fail(word.Pos, "expected an integer from 0 to %d here", maxCount)
	}
	return int(word.Integer)
}

// resource = name ["(" option {"," option} ")"]
func (p *parser) resource(v *Value) {
	name := p.name("a value")
	shape, isTexture := strings.CutPrefix(strings.TrimPrefix(name, "RW"), "Texture")
	shape = strings.TrimPrefix(shape, "Sampler") // a combined sampler is its texture alone
	var allowed []string
	switch {
	case name == "ubuffer":
		v.Kind, v.Count, allowed = Buffer, 1, []string{"data", "stride", "count", "counter", "format"}
	case name == "cbuffer", name == "uniform":
		v.Kind, allowed = Uniform, []string{"data"}
	case name == "Sampler":
		v.Kind, allowed = Sampler, []string{"filteringMode", "depthCompare"}
	case isTexture && slices.Contains([]string{"1D", "2D", "3D", "Cube"}, shape):
		v.Kind, allowed = Texture, []string{"size", "content", "arrayLength", "mipMaps", "format"}
		v.Texture = TextureOptions{Shape: shape, Size: 4}
	default:
		p.fail(v.Pos, "%q is not supported: the resources are ubuffer, cbuffer, uniform, Sampler, and "+
			"Texture1D, 2D, 3D and Cube with their RW forms", name)
	}
	if !p.accept("(") {
		return
	}
	for p.continuesList(")") {
		at := p.peek().Pos
		option := p.name("an option")
		if !slices.Contains(allowed, option) {
			p.fail(at, "%s has no option %q; it has %s", name, option, strings.Join(allowed, ", "))
		}
		if option != "depthCompare" { // it has no value, and the parameter's type already implies it
			p.expect("=")
			p.option(v, option)
		}
		p.accept(",")
	}
}

func (p *parser) option(v *Value, name string) {
	switch name {
	case "data":
		v.Words = p.words()
	case "stride":
		v.Stride = p.count()
	case "count":
		v.Count = p.count()
	case "counter":
		v.Counter = p.count()
	case "size":
		v.Texture.Size = cmp.Or(p.count(), v.Texture.Size)
	case "arrayLength":
		v.Texture.Layers = p.count()
	case "mipMaps":
		v.Texture.Levels = p.count()
	case "format":
		v.Texture.Format = p.name("a format")
	case "content":
		v.Texture.Zero = p.parseChoice("zero", "one")
	case "filteringMode":
		v.Nearest = p.parseChoice("point", "linear")
	}
}

// parseChoice reads one of two words, and reports whether it is the first.
func (p *parser) parseChoice(first, second string) bool {
	isFirst := p.accept(first)
	if !isFirst && !p.accept(second) {
		p.expected(first + " or " + second)
	}
	return isFirst
}

// words = "[" {number | name} "]"
func (p *parser) words() []Word {
	var words []Word
	for p.expect("["); p.continuesList("]"); p.accept(",") {
		if t := p.peek(); t.Kind == preprocess.Identifier {
			words = append(words, Word{Buffer: p.next().Text, Pos: t.Pos})
		} else {
			words = append(words, p.number())
		}
	}
	return words
}
