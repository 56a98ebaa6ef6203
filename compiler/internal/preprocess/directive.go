// This file reads files line by line and acts on directives.

package preprocess

import (
	"strconv"
	"strings"

	"github.com/lanewise/lanewise/source"
)

// An input is a file that is being read.
type input struct {
	*lexer
	conditionals []conditional // the open #ifs, innermost last

	// What #line has set. It changes __FILE__ and __LINE__ alone: diagnostics keep the true position,
	// which is the one an editor can underline.
	presumedName string
	lineShift    int
}

// A conditional is an #if whose #endif has not come yet.
type conditional struct {
	pos            source.Pos
	active         bool // the current branch is being kept
	hasTakenBranch bool // no later branch may be kept
	sawElse        bool
}

func (in *input) skipping() bool {
	return len(in.conditionals) > 0 && !in.conditionals[len(in.conditionals)-1].active
}

func (p *preprocessor) current() *input { return p.inputs[len(p.inputs)-1] }

func (p *preprocessor) enter(file *source.File) {
	l := newLexer(file, file.Text, p.diags)
	l.unicodeNames = p.options.UnicodeNames
	p.inputs = append(p.inputs, &input{lexer: l, presumedName: file.Name})
}

// nextFromFile returns the next token that is neither part of a directive nor skipped.
func (p *preprocessor) nextFromFile() rawToken {
	for !p.stopped {
		in := p.current()
		switch t := in.next(); {
		case t.Kind == EOF:
			for _, open := range in.conditionals {
				p.diags.Errorf(open.pos, "this conditional has no #endif")
			}
			in.conditionals = nil
			if len(p.inputs) == 1 {
				return t
			}
			p.inputs = p.inputs[:len(p.inputs)-1]
		case t.startsLine && t.is("#"):
			line := in.restOfLine()
			if !in.skipping() {
				line = p.dropLookalikes(line)
			}
			pragma, ok := p.directive(t.Pos, line)
			if p.options.Info.recordTokens(line...); ok {
				return pragma
			}
		case !in.skipping():
			p.options.Info.recordTokens(t)
			return t
		}
	}
	return rawToken{}
}

// directive acts on the line after a #. Only a #pragma or a #language can leave a token behind.
func (p *preprocessor) directive(hash source.Pos, line []rawToken) (rawToken, bool) {
	if len(line) == 0 {
		return rawToken{}, false
	}
	name, rest := line[0].Token, line[1:]
	if p.conditional(name, rest) || p.current().skipping() {
		return rawToken{}, false
	}
	switch name.Text {
	case "define":
		p.define(name.Pos, rest)
	case "undef":
		if macroName, ok := p.parseMacroName(name, rest); ok {
			delete(p.macros, macroName)
			p.options.Info.recordMacro(macroName, nil)
		}
	case "include":
		p.include(name.Pos, rest)
	case "line":
		p.setLine(name.Pos, p.expandAll(rest))
	case "error":
		p.diags.Errorf(name.Pos, "%s", "#"+formatTokens(line))
	case "warning":
		p.diags.WarnWithIDf(source.UserDefinedWarning, name.Pos, "%s", "#"+formatTokens(line))
	case "pragma":
		return p.pragma(hash, rest)
	case "language", "lang": // Slang's parser acts on it
		return rawToken{Kind: Pragma, Text: "language " + formatTokens(rest), Pos: name.Pos}, true
	case "version": // Slang's parser acts on it
		return rawToken{Kind: Pragma, Text: "version " + formatTokens(rest), Pos: name.Pos}, true
	default:
		if name.Kind == Number { // a line marker, as other preprocessors write them
			p.setLine(name.Pos, line)
		} else {
			p.diags.Errorf(name.Pos, "unknown directive #%s", name.Text)
		}
	}
	return rawToken{}, false
}

// conditional acts on a conditional directive, and reports whether the directive was one of them.
func (p *preprocessor) conditional(name Token, rest []rawToken) bool {
	in := p.current()
	switch name.Text {
	case "if", "ifdef", "ifndef":
		in.conditionals = append(in.conditionals, conditional{pos: name.Pos, hasTakenBranch: in.skipping()})
	case "elif", "elifdef", "elifndef", "else", "endif":
		if len(in.conditionals) == 0 {
			p.diags.Errorf(name.Pos, "#%s has no #if before it", name.Text)
			return true
		}
	default:
		return false
	}
	if name.Text == "endif" {
		in.conditionals = in.conditionals[:len(in.conditionals)-1]
		return true
	}
	c := &in.conditionals[len(in.conditionals)-1]
	if c.sawElse {
		p.diags.Errorf(name.Pos, "#%s comes after this conditional's #else", name.Text)
	}
	c.active = !c.hasTakenBranch && p.evaluateBranch(name, rest)
	c.hasTakenBranch = c.hasTakenBranch || c.active
	c.sawElse = c.sawElse || name.Text == "else"
	return true
}

// evaluateBranch reports whether the condition of a branch is true.
func (p *preprocessor) evaluateBranch(directive Token, rest []rawToken) bool {
	switch directive.Text {
	case "else":
		return true
	case "if", "elif":
		return p.evaluate(directive.Pos, rest)
	}
	name, ok := p.parseMacroName(directive, rest)
	return ok && p.isDefined(name) != strings.HasSuffix(directive.Text, "ndef")
}

func (p *preprocessor) parseMacroName(directive Token, rest []rawToken) (string, bool) {
	if len(rest) == 0 || rest[0].Kind != Identifier {
		p.diags.Errorf(directive.Pos, "#%s needs a macro name", directive.Text)
		return "", false
	}
	if len(rest) > 1 {
		p.diags.Warnf(rest[1].Pos, "#%s takes one name; the rest of the line is ignored", directive.Text)
	}
	return rest[0].Text, true
}

func (p *preprocessor) setLine(pos source.Pos, rest []rawToken) {
	number, err := strconv.ParseInt(formatTokens(rest[:min(1, len(rest))]), 10, 32)
	if err != nil || len(rest) > 1 && rest[1].Kind != String {
		p.diags.Errorf(pos, "#line needs a line number, and then at most a file name in quotes")
		return
	}
	in := p.current()
	in.lineShift = int(number) - int(pos.Line) - 1
	if len(rest) > 1 {
		in.presumedName = unquote(rest[1].Text)
	}
}

// pragma acts on the pragmas that belong to the preprocessor, and makes a token of any other.
func (p *preprocessor) pragma(pos source.Pos, words []rawToken) (rawToken, bool) {
	switch {
	case len(words) == 0:
	case words[0].Text == "once":
		p.includeOnce[cleanPath(p.current().file.Name)] = true
	case len(words) >= 2 && words[0].Text == "ignore" && words[1].Text == "warning":
		switch strings.ReplaceAll(formatTokens(words[2:]), " ", "") {
		case "", "(all)":
			p.silenceNextLine = source.SilenceAll
		case "(perf)":
			p.silenceNextLine = max(p.silenceNextLine, source.SilencePerformance)
		default:
			p.diags.Warnf(words[2].Pos, "#pragma ignore warning takes (all), (perf) or nothing")
		}
	default:
		text := formatTokens(append(words[:1:1], p.expandAll(words[1:])...))
		return rawToken{Kind: Pragma, Text: text, Pos: pos, SpaceBefore: true}, true
	}
	return rawToken{}, false
}

// pragmaOperator reads the ("...") after _Pragma and treats the string as a #pragma line.
func (p *preprocessor) pragmaOperator(pos source.Pos) (rawToken, bool) {
	open, text, closing := p.next(), p.next(), p.next()
	if !open.is("(") || text.Kind != String || !closing.is(")") {
		p.diags.Errorf(pos, "_Pragma needs one string in parentheses")
		return rawToken{}, false
	}
	l := newLexer(pos.File, strings.ReplaceAll(unquote(text.Text), "/*", "/ *"), p.diags)
	l.startsLine = false
	words := l.restOfLine()
	for i := range words {
		words[i].Pos = pos
	}
	return p.pragma(pos, words)
}

// escape protects quotes and backslashes, so that text can stand inside a string literal.
func escape(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, `\`, `\\`), `"`, `\"`)
}

// unquote takes the quotes off a string literal and undoes escape.
func unquote(literal string) string {
	return strings.NewReplacer(`\\`, `\`, `\"`, `"`).Replace(literal[1 : len(literal)-1])
}
