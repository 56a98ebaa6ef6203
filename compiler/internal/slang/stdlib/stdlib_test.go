package stdlib

import (
	"flag"
	"slices"
	"strings"
	"testing"

	"github.com/lanewise/lanewise/compiler/internal/checktest"
	"github.com/lanewise/lanewise/compiler/internal/library"
	"github.com/lanewise/lanewise/compiler/internal/slang/syntax"
	"github.com/lanewise/lanewise/protocol"
	"github.com/lanewise/lanewise/source"
)

var update = flag.Bool("update", false, "rewrite index.txt")

func TestIndexIsCurrent(t *testing.T) {
	var diags source.Diagnostics
	text, err := library.FormatIndex(files, "library/*.slang", typeSets, func(d *library.Declaration) (s library.Summary) {
		for _, n := range syntax.Parse(d.AppendEOF(instantiate(d, "")), 0, &diags).Decls {
			addToSummary(&s, n)
		}
		return s
	})
	checktest.CompareIndex(t, text, err, &diags, *update)
}

func addToSummary(s *library.Summary, declaration syntax.Decl) {
	name := declaration.Head().Name
	switch s.Kind = protocol.TypeSymbol; n := declaration.(type) {
	case *syntax.FuncDecl:
		s.Kind = protocol.FunctionSymbol
	case *syntax.VarDecl:
		s.Kind = protocol.ConstantSymbol
	case *syntax.AggregateDecl:
		if n.Kind == syntax.Extension {
			s.Kind, name = library.ExtensionKind, getTypeName(n.Target)
		} else if n.Kind != syntax.Interface {
			break
		}
		for _, base := range n.Bases {
			s.Bases = append(s.Bases, getTypeName(base))
		}
		for _, member := range n.Members {
			s.Members = append(s.Members, member.Head().Name)
		}
		if n.Generic != nil && slices.ContainsFunc(n.Generic.Params, func(p *syntax.GenericParam) bool { return p.Name == name }) {
			return // it extends every type
		}
	}
	s.Names = append(s.Names, name)
}

func getTypeName(typ syntax.Expr) string {
	if specialized, ok := typ.(*syntax.Specialize); ok {
		typ = specialized.X
	}
	return typ.(*syntax.Name).Name
}

func TestEveryNameParsesToItsOwnDeclarations(t *testing.T) {
	for _, name := range Names() {
		decls := Declarations(name)
		if len(decls) == 0 {
			t.Errorf("%s has no declarations", name)
		}
		for _, d := range decls {
			if d.Head().Name != name || !d.Pos().InLibrary() {
				t.Errorf("%s: requested %s, got %s", d.Pos(), name, d.Head().Name)
			}
		}
		if !strings.HasPrefix(name, "__") && !strings.HasPrefix(name, "operator") && Doc(name) == "" {
			t.Errorf("%s has no comment for hover to show", name)
		}
	}
}

func TestEveryExtensionIsFoundByItsMembers(t *testing.T) {
	for _, e := range Extensions() {
		d := e.Parse()
		if name := getTypeName(d.Target); e.Target != "" && name != e.Target {
			t.Errorf("%s: the extension of %s extends %s", d.Pos(), e.Target, name)
		}
		for _, member := range d.Members {
			if name := member.Head().Name; !slices.Contains(ExtensionsWithMember(name), e) {
				t.Errorf("%s: %s is not in the index", member.Pos(), name)
			}
		}
	}
}

func joinTargets(extensions []*Extension) string {
	var names []string
	for _, e := range extensions {
		names = append(names, e.Target)
	}
	return strings.Join(names, ",")
}

func TestExtensionsAreFoundThroughInheritance(t *testing.T) {
	if got := joinTargets(ExtensionsConformingTo("__BuiltinRealType")); got != "half,float,double" {
		t.Errorf("__BuiltinRealType is declared for %s", got)
	}
	if got := joinTargets(ExtensionsWithMember("toFloat")); got != ",vector,matrix" {
		t.Errorf("toFloat is declared for %s", got)
	}
}

func TestShapes(t *testing.T) {
	for text, expected := range map[string]string{
		`[a("b")] V<int> f(V<bool> x);`: `[a("b")]intf(boolx);[a("b")]vector<int,N>f<letN:int>(vector<bool,N>x);` +
			`[a("b")]matrix<int,N,M>f<letN:int,letM:int>(matrix<bool,N,M>x);`,
		`V<T> f<T>();`: `Tf<T>();vector<T,N>f<T,letN:int>();matrix<T,N,M>f<T,letN:int,letM:int>();`,
	} {
		got := ""
		declarations, err := library.Split(source.NewFile("test", text))
		if err != nil {
			t.Fatal(err)
		}
		for _, token := range instantiate(declarations[0], "") {
			got += token.Text
		}
		if got != expected {
			t.Errorf("%s:\n     got %s\nexpected %s", text, got, expected)
		}
	}
}
