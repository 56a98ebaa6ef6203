package syntax

import (
	"fmt"
	"math/rand/v2"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/lanewise/lanewise/compiler/internal/checktest"
	"github.com/lanewise/lanewise/compiler/internal/preprocess"
	"github.com/lanewise/lanewise/source"
)

func parseText(text string) (*File, *source.Diagnostics) {
	diags := &source.Diagnostics{}
	return Parse(preprocess.Run(source.NewFile("test.slang", text), preprocess.Options{UnicodeNames: true}, diags), 0, diags), diags
}

// sketch writes a node as Kind(fields), leaving out positions and whatever is zero, and a Name as itself.
// The one type is T.
func sketch(v reflect.Value) string {
	if name, ok := v.Interface().(*Name); ok {
		return name.Name
	}
	if a, ok := v.Interface().(*Ambiguous); ok {
		return sketch(reflect.ValueOf(a.Resolve(func(x Expr) bool { return sketch(reflect.ValueOf(x)) == "T" })))
	}
	var parts []string
	switch v.Kind() {
	case reflect.Interface:
		return sketch(v.Elem())
	case reflect.Pointer:
		return v.Elem().Type().Name() + "(" + sketch(v.Elem()) + ")"
	case reflect.Slice:
		for i := range v.Len() {
			parts = append(parts, sketch(v.Index(i)))
		}
	case reflect.Struct:
		for _, field := range v.Fields() {
			if field := field; !field.IsZero() && field.Type().Name() != "At" && field.Type().Name() != "Pos" {
				parts = append(parts, sketch(field))
			}
		}
	default:
		return fmt.Sprint(v.Interface())
	}
	return strings.Join(parts, " ")
}

// checkStatements compares the last statement of each piece of a function's body with a sketch.
func checkStatements(t *testing.T, cases map[string]string) {
	t.Helper()
	for text, expected := range cases {
		file, diags := parseText("void test() {" + text + "}")
		if diags.ErrorCount() > 0 {
			t.Errorf("%s: %v", text, diags.List())
			continue
		}
		stmts := file.Decls[0].(*FuncDecl).Body.Stmts
		var node any = stmts[len(stmts)-1]
		switch s := node.(type) {
		case *ExprStmt:
			node = s.X
		case *DeclStmt:
			node = s.Decls
		}
		if got := sketch(reflect.ValueOf(node)); got != expected {
			t.Errorf("%s\n got %s\nwant %s", text, got, expected)
		}
	}
}

func TestAmbiguities(t *testing.T) {
	checkStatements(t, map[string]string{
		"f<a>(b);":                     "Call(Specialize(f a) b)",
		"f(a < b, c > d);":             "Call(f Binary(< a b) Binary(> c d))",
		"int a; f(a < b, c > (d));":    "Call(f Binary(< a b) Binary(> c Paren(d)))",
		"x = a < b || c > (d);":        "Assign(x Binary(|| Binary(< a b) Binary(> c Paren(d))))",
		"x = i < n >> k;":              "Assign(x Binary(< i Binary(>> n k)))",
		"A<B<c>>.d;":                   "Member(Specialize(A Specialize(B c)) . d)",
		"A<(b > c), d*> x;":            "VarDecl(x Specialize(A Paren(Binary(> b c)) PointerType(d)))",
		"let x : A<b>= c;":             "VarDecl(x Specialize(A b) c true)",
		"größe * π2;":                  "VarDecl(π2 PointerType(größe))",
		"a * b;":                       "VarDecl(b PointerType(a))",
		"a * b + c;":                   "Binary(+ Binary(* a b) c)",
		"a[i] = b;":                    "Assign(Index(a i) b)",
		"T[n] a[i][j], *b;":            "VarDecl(a Index(Index(Index(T n) j) i)) VarDecl(b PointerType(Index(T n)))",
		"(a) - b;":                     "Binary(- Paren(a) b)",
		"a * (T)-b / c;":               "Binary(/ Binary(* a Cast(T Unary(- b))) c)",
		"(T)(T)(a) - b;":               "Binary(- Cast(T Cast(T Paren(a))) b)",
		"(f)(a).b;":                    "Member(Call(Paren(f) a) . b)",
		"(T)++a - (b)++;":              "Binary(- Cast(T Unary(++ a)) Unary(++ Paren(b) true))",
		"{ int a; } f(a<b, c>(d));":    "Call(f Call(Specialize(a b c) d))",
		"A<b == c> x;":                 "VarDecl(x Specialize(A Binary(== b c)))",
		"int a; x = a < b == c > (d);": "Assign(x Binary(== Binary(< a b) Binary(> c Paren(d))))",
		"(T)x as U;":                   "Binary(as Cast(T x) U)",
		"(x) is U;":                    "Binary(is Paren(x) U)",
		"(T a) => a;":                  "Lambda(VarDecl(a T) Block(Return(a)) a)",
		"expand s += each x * y;":      "Unary(expand Assign(+ s Binary(* Unary(each x) y)))",
		"out[each] = in + expand;":     "Assign(Index(out each) Binary(+ in expand))",
		"a = b ? c : d ? e : f = g;":   "Assign(a Conditional(b c Conditional(d e Assign(f g))))",
	})
}

func TestLiterals(t *testing.T) {
	checkStatements(t, map[string]string{
		"2147483648;":          "IntLiteral(2147483648 int64_t)",
		"-2147483648;":         "Unary(- IntLiteral(2147483648 int))",
		"0x80000000;":          "IntLiteral(2147483648 uint)",
		"5000000000u;":         "IntLiteral(5000000000 uint64_t)",
		"0b11LL;":              "IntLiteral(3 int64_t)",
		"017lu;":               "IntLiteral(15 uint)",
		"'é';":                 "IntLiteral(233 uint)",
		"1.5hf;":               "FloatLiteral(1.5 half)",
		"0x1.8p1L;":            "FloatLiteral(3 double)",
		"1.#INF;":              "FloatLiteral(+Inf float)",
		"2.0f.xx;":             "Member(FloatLiteral(2 float) . xx)",
		`"\x41" "\u{e9}\101";`: "StringLiteral(AéA)",
		`R"end(a\n")" b)end";`: `StringLiteral(a\n")" b)`,
	})
}

func TestTargetSwitchGroupsLabels(t *testing.T) {
	checkStatements(t, map[string]string{
		"__target_switch { case cpp: a; case wgsl: case glsl: b; c; }": "TargetSwitch(TargetCase(cpp ExprStmt(a)) TargetCase(wgsl glsl ExprStmt(b) ExprStmt(c)))",
	})
}

func TestFiles(t *testing.T) {
	checktest.Run(t, "testdata/*.slang", func(_ *testing.T, file *source.File, diags *source.Diagnostics) {
		Parse(preprocess.Run(file, preprocess.Options{}, diags), 0, diags)
	})
}

func TestDeepNestingIsRefused(t *testing.T) {
	for _, c := range [][3]string{
		{"int x = ", "(", ""}, {"int x = ", "-", ""}, {"int x = ", "{", ""}, {"int x = a", ".b", ";"},
		{"int x = ", "a ? b : ", "c;"}, {"int x = ", "a = ", "c;"}, {"", "A<", ""}, {"int", "*", " x;"},
		{"int x", "[1]", ";"}, {"namespace a", ".a", "{}"}, {"", "struct S {", ""}, {"void f() ", "{", ""},
		{"void f() {", "if (a) ", ";}"}, {"int x = ", "() => ", "1;"},
	} {
		_, diags := parseText(c[0] + strings.Repeat(c[1], 20000) + c[2])
		if list := diags.List(); len(list) == 0 || !strings.Contains(list[0].Message, "nested more than") {
			t.Errorf("%q: got %.200v", c, fmt.Sprint(list))
		}
	}
}

func TestLongChainsAreNotDeep(t *testing.T) {
	for _, link := range []string{"+ a", "< a", "; else if (a) a", ", a < a"} {
		if _, diags := parseText("void f() { if (a) x = a" + strings.Repeat(link, 10000) + "; }"); diags.ErrorCount() > 0 {
			t.Errorf("%q: %v", link, diags.List()[0])
		}
	}
}

func TestDamagedInputNeverPanics(t *testing.T) {
	text, err := os.ReadFile("testdata/spellings.slang")
	if err != nil {
		t.Fatal(err)
	}
	whole := preprocess.Run(source.NewFile("test.slang", string(text)), preprocess.Options{}, &source.Diagnostics{})
	random, rejected := rand.New(rand.NewPCG(1, 2)), 0
	for range 3000 {
		tokens := append([]preprocess.Token(nil), whole[:1+random.IntN(len(whole)-1)]...)
		for range 3 {
			tokens[random.IntN(len(tokens))] = whole[random.IntN(len(whole)-1)]
		}
		var diags source.Diagnostics
		Parse(append(tokens, whole[len(whole)-1]), 0, &diags)
		rejected += min(diags.ErrorCount(), 1)
	}
	if rejected < 2900 {
		t.Errorf("only %d of 3000 damaged files were refused", rejected)
	}
}
