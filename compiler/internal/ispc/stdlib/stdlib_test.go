package stdlib

import (
	"flag"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/lanewise/lanewise/compiler/internal/checktest"
	"github.com/lanewise/lanewise/compiler/internal/ispc/syntax"
	"github.com/lanewise/lanewise/compiler/internal/library"
	"github.com/lanewise/lanewise/compiler/internal/preprocess"
	"github.com/lanewise/lanewise/protocol"
	"github.com/lanewise/lanewise/source"
)

var update = flag.Bool("update", false, "rewrite index.txt")

func joined(tokens []preprocess.Token) string {
	var joinWords []string
	for _, t := range tokens {
		joinWords = append(joinWords, t.Text)
	}
	return strings.TrimSpace(strings.Join(joinWords, " "))
}

func TestInstantiate(t *testing.T) {
	for _, c := range []struct{ text, expected string }{
		{"V int f(V int x);", "uniform int f ( uniform int x ) ; varying int f ( varying int x ) ;"},
		{"#pragma each T: floats\nT_UNSIGNED f();", "uint16 f ( ) ; uint32 f ( ) ; uint64 f ( ) ;"},
		{"#pragma each A: a b\n#pragma each B: 1 2\nA f[B];", "a f [ 1 ] ; b f [ 1 ] ; a f [ 2 ] ; b f [ 2 ] ;"},
		{"#pragma each NAME, X: (f, 1) (g, h(2, -3))\nint NAME = X;", "int f = 1 ; int g = h ( 2 , - 3 ) ;"},
		{"#pragma each T: double\nint f = T_BIAS + T_FRACTION;", "int f = 1023 + 52 ;"},
		{"#pragma each T: int8\nint f = T_LOWEST;", "int f = ( ( uniform int8 ) ( ( uniform uint8 ) 0x80ull ) ) ;"},
		{"#pragma each T: float\nint f = T_HIGHEST;", "int f = __floatbits ( ( uniform uint32 ) 0x7f800000ull ) ;"},
		{"int f() {\n    return 'ab' + TARGET_WIDTH;\n}\n", "int f ( ) { return 25185ull + 16 ; }"},
	} {
		declarations, err := library.Split(source.NewFile("test.ispc", c.text))
		if err != nil {
			t.Fatal(err)
		}
		if got := joined(instantiate(declarations[0], "", 16)); got != c.expected {
			t.Errorf("%q:\n     got %s\nexpected %s", c.text, got, c.expected)
		}
	}
}

func TestIndexIsCurrent(t *testing.T) {
	// The parser must know which names are types, and a type may be used before it is declared.
	typeNames := map[string]bool{}
	var diags source.Diagnostics
	summarize := func(d *library.Declaration) (s library.Summary) {
		file := syntax.Parse(d.AppendEOF(instantiate(d, "", 8)), func(name string) bool { return typeNames[name] }, &diags)
		for _, n := range file.Declarations {
			name := ""
			switch s.Kind = protocol.TypeSymbol; {
			case len(n.Declarators) == 0:
				name = n.Specifiers.Struct.Name
			case n.Specifiers.Qualifiers.Has(syntax.Typedef):
				name = n.Declarators[0].Name
			case n.Declarators[0].IsFunction():
				name, s.Kind = n.Declarators[0].Name, protocol.FunctionSymbol
			default:
				name, s.Kind = n.Declarators[0].Name, protocol.ConstantSymbol
			}
			s.Names, typeNames[name] = append(s.Names, name), s.Kind == protocol.TypeSymbol
		}
		return s
	}
	for _, isLastPass := range []bool{false, true} {
		diags = source.Diagnostics{}
		text, err := library.FormatIndex(files, "library/*.ispc", typeSets, summarize)
		if isLastPass {
			checktest.CompareIndex(t, text, err, &diags, *update)
		}
	}
}

func TestEveryNameIsInstantiatedCompletely(t *testing.T) {
	for _, name := range slices.Sorted(maps.Keys(index())) {
		var tokens []preprocess.Token
		for _, d := range index()[name] {
			tokens = append(tokens, instantiate(d, name, 8)...)
		}
		if !slices.ContainsFunc(tokens, func(t preprocess.Token) bool { return t.Text == name }) {
			t.Errorf("%s is not declared by its own tokens", name)
		}
		for _, token := range tokens {
			word := token.Text
			isPlaceholder := token.Kind == preprocess.Identifier && word == strings.ToUpper(word) && word != "NULL"
			if isPlaceholder || strings.HasPrefix(word, "__") && !Has(word) || !token.Pos.InLibrary() {
				t.Errorf("%s: nothing defines %s", token.Pos, word)
			}
		}
		if slices.ContainsFunc(Declarations(name, 8), func(d *syntax.Declaration) bool { return d.Template != nil }) {
			t.Errorf("%s is a template, whose instances concurrent compilations would share", name)
		}
		if !strings.HasPrefix(name, "__") && Doc(name) == "" {
			t.Errorf("%s has no comment for hover to show", name)
		}
	}
}

func TestLookup(t *testing.T) {
	if !IsType("RNGState") || !IsType("size_t") || IsType("sin") || !Has("atomic_add_global") || Has("NAME") || IsType("nothing") {
		t.Error("a name is missing, or of the wrong kind")
	}
	if doc := Doc("sin"); !strings.Contains(doc, "sine") {
		t.Errorf("the comment of sin is %q", doc)
	}
}

func TestHeadersAndDefines(t *testing.T) {
	var diags source.Diagnostics
	file := source.NewFile("main.ispc", "#include <short_vec.isph>\n#include <stdlib.isph>\nTARGET_WIDTH ISPC")
	got := joined(preprocess.Run(file, preprocess.Options{Builtin: Header, Defines: Defines(16)}, &diags))
	if !strings.Contains(got, "varying bool < N > isnan ( varying T < N > a )") || !strings.HasSuffix(got, "} 16 1") || len(diags.List()) > 0 {
		t.Errorf("got %.200s...; diagnostics: %v", got, diags.List())
	}
	if _, ok := Header("../library/basic.ispc"); ok {
		t.Error("a library file can be included")
	}
}
