// Package preprocess turns source files into tokens, as C's preprocessor does: it follows
// #include, chooses among #if branches and expands macros. ISPC and Slang share it.
//
// Tokens are pulled through three layers. A lexer (lexer.go) reads one file. The directive layer
// (directive.go) acts on lines that start with # and passes the others on. The macro layer
// (expand.go) replaces names by their expansions and reads those again.
package preprocess

import (
	"slices"
	"strings"

	"github.com/lanewise/lanewise/source"
)

// Limits, past which Run reports an error and stops.
const (
	// MaxNesting bounds nested #includes, macro calls inside macro arguments, and #if expressions.
	MaxNesting = 200
	// MaxExpandedTokens bounds the tokens that all macro calls together take in and give out.
	MaxExpandedTokens = 2_000_000
	// MaxIncludedBytes bounds the text read through #include; a file counts each time it is read.
	MaxIncludedBytes = 32 << 20
)

// Options says where included files come from and which macros are defined at the start.
type Options struct {
	// Open returns the file at a cleaned, slash-separated path. It may be nil.
	Open func(path string) (*source.File, bool)
	// OpenIgnoringCase is tried for a file that is found nowhere else. It reports at pos, and may be nil.
	OpenIgnoringCase func(paths []string, pos source.Pos) *source.File
	// IncludeDirs are searched in order, after the including file's own folder.
	IncludeDirs []string
	// Builtin returns the headers that need no include directory. It is tried after Open, and may be nil.
	Builtin func(name string) (*source.File, bool)
	// Defines holds NAME, NAME=VALUE or NAME(PARAMETERS)=VALUE. A later one replaces an earlier one.
	Defines []string
	// UnicodeNames lets a name hold the letters of any script, as Slang does.
	UnicodeNames bool
	// Info, which may be nil, records macros and included files.
	Info *Info
}

type preprocessor struct {
	options Options
	diags   *source.Diagnostics

	inputs      []*input        // the main file, then the includes being read
	includeOnce map[string]bool // files that said #pragma once
	macros      map[string]*macro
	expansions  []expansion // innermost last
	isolation   int         // how many token lists are being expanded on their own

	counter         int            // the next value of __COUNTER__
	silenceNextLine source.Silence // set by #pragma ignore warning
	expandedTokens  int
	includedBytes   int
	stopped         bool
}

// Run preprocesses file. The result always ends with one EOF token.
func Run(file *source.File, options Options, diags *source.Diagnostics) []Token {
	p := &preprocessor{options: options, diags: diags, includeOnce: map[string]bool{}, macros: builtinMacros()}
	for _, definition := range options.Defines {
		p.predefine(definition)
	}
	options.Info.beginRun(p.macros)
	p.enter(file)
	main := p.inputs[0]
	tokens := make([]Token, 0, len(file.Text)/4+1)
	for t := p.next(); t.Kind != EOF; t = p.next() {
		if len(tokens) == cap(tokens) {
			tokens = slices.Grow(tokens, len(tokens)) // append alone grows long slices in small steps
		}
		tokens = p.emit(tokens, t)
	}
	return append(tokens, Token{Kind: EOF, Pos: main.pos()})
}

func (p *preprocessor) emit(tokens []Token, t rawToken) []Token {
	switch {
	case t.Kind == Invalid && t.Text == "$" && p.options.UnicodeNames: // Slang has it in spirv_asm
		t.Kind = Punctuation
	case t.Kind == Invalid:
		p.diags.Errorf(t.Pos, "%s", describeInvalid(t.Token))
		return tokens
	case t.Kind == Identifier && t.Text == "_Pragma":
		if pragma, ok := p.pragmaOperator(t.Pos); ok {
			return append(tokens, pragma.Token)
		}
		return tokens
	case p.silenceNextLine != 0 && t.Kind != Pragma:
		p.diags.Silence(t.Pos, p.silenceNextLine)
		p.silenceNextLine = 0
	}
	return append(tokens, t.Token)
}

// commandLine names the file that predefined macros seem to come from.
const commandLine = "<command line>"

func (p *preprocessor) predefine(definition string) {
	name, value, hasValue := strings.Cut(definition, "=")
	if !hasValue {
		value = "1"
	}
	l := newLexer(&source.File{Name: commandLine, Text: name + " " + value}, name+" "+value, p.diags)
	start := l.pos()
	l.startsLine = false
	if m, ok := p.parseMacro(start, l.restOfLine()); ok {
		p.macros[m.name] = m
	}
}

// stop reports an error after which reading on would be useless or too costly.
func (p *preprocessor) stop(pos source.Pos, format string, args ...any) {
	if !p.stopped {
		p.diags.Errorf(pos, format, args...)
	}
	p.stopped = true
}
