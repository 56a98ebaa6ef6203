// This file tests the shape of parsed code, literals, and recovery from errors.

package syntax

import (
	"fmt"
	"strings"
	"testing"

	"github.com/lanewise/lanewise/compiler/internal/checktest"
	"github.com/lanewise/lanewise/compiler/internal/preprocess"
	"github.com/lanewise/lanewise/source"
)

func parseText(file *source.File, diags *source.Diagnostics) *File {
	return Parse(preprocess.Run(file, preprocess.Options{}, diags), func(name string) bool { return name == "size_t" }, diags)
}

func lastDeclarator(t *testing.T, text string) *Declarator {
	t.Helper()
	diags := &source.Diagnostics{}
	declarations := parseText(source.NewFile("test.ispc", text), diags).Declarations
	if diags.ErrorCount() > 0 {
		t.Fatalf("%s: %v", text, diags.List())
	}
	return declarations[len(declarations)-1].Declarators[0]
}

func TestErrors(t *testing.T) {
	checktest.Run(t, "testdata/*.ispc", func(_ *testing.T, file *source.File, diags *source.Diagnostics) { parseText(file, diags) })
}

func show(e Expr) string {
	switch e := e.(type) {
	case *Name:
		return e.Name + strings.Repeat("<>", len(e.TemplateArguments))
	case *Literal:
		if e.Kind.IsFloat() {
			return fmt.Sprint(e.Kind, " ", e.Float)
		}
		return fmt.Sprint(e.Kind, " ", e.Integer)
	case *String:
		return e.Text
	case *Unary:
		if e.Postfix {
			return "(" + show(e.Operand) + e.Op + ")"
		}
		return "(" + e.Op + show(e.Operand) + ")"
	case *Binary:
		return "(" + show(e.Left) + e.Op + show(e.Right) + ")"
	case *Assign:
		return "(" + show(e.Left) + e.Op + show(e.Right) + ")"
	case *Conditional:
		return "(" + show(e.Condition) + "?" + show(e.Then) + ":" + show(e.Else) + ")"
	case *Cast:
		return "cast" + show(e.Operand)
	case *Call:
		return show(e.Callee) + "()"
	case *Launch:
		return show(e.Counts[0]) + show(e.Counts[1]) + show(e.Call)
	}
	return fmt.Sprintf("%T", e)
}

func TestExpressions(t *testing.T) {
	for text, expected := range map[string]string{
		"a - b - c * d":              "((a-b)-(c*d))",
		"a || b && c | d ^ e":        "(a||(b&&(c|(d^e))))",
		"a & b == c < d << e":        "(a&(b==(c<(d<<e))))",
		"a = b += c ? d : e ? f : g": "(a=(b+=(c?d:(e?f:g))))",
		"-*p++":                      "(-(*(p++)))",
		"(size_t) - a":               "cast(-a)",
		"(b) - a":                    "(b-a)",
		"t<int, float<3>>(a)":        "t<><>()",
		"u<b>(a)":                    "((u<b)>a)",
		"launch[x, y] f()":           "xyf()",
		"launch[y][x] f()":           "xyf()",
		"2147483647":                 "int 2147483647",
		"0x80000000":                 "uint 2147483648",
		"4294967296":                 "int64 4294967296",
		"0xffffffffffffffff":         "uint64 18446744073709551615",
		"0b101u":                     "uint 5",
		"3k":                         "int 3072",
		"5GuLL":                      "uint64 5368709120",
		"7ll":                        "int64 7",
		".5":                         "float 0.5",
		"2f":                         "float 2",
		"1e2d":                       "double 100",
		"2.5d+2":                     "double 250",
		"2.5d + 2":                   "(double 2.5+int 2)",
		"0x1.8p1f16":                 "float16 3",
		`R"(a\n)"`:                   `a\n`,
		"1e39":                       "float +Inf",
		`"a\x41\101\n" "\"\\"`:       "aAA\n\"\\",
	} {
		got := show(lastDeclarator(t, "template <typename T> void t(); int x = "+text+";").Initializer)
		if got != expected {
			t.Errorf("%s: got %s, expected %s", text, got, expected)
		}
	}
}

func TestDeclaratorsReadInsideOut(t *testing.T) {
	for text, expected := range map[string]string{
		"int *a[2];":           "[pointer array]",
		"int (*a)[2];":         "[array pointer]",
		"int *(*a[2])(float);": "[pointer function pointer array]",
		"int &a(void);":        "[reference function]",
	} {
		var kinds []string
		for _, step := range lastDeclarator(t, text).Derivations {
			kinds = append(kinds, step.Kind.String())
		}
		if got := fmt.Sprint(kinds); got != expected {
			t.Errorf("%s: got %s, expected %s", text, got, expected)
		}
	}
}
