package lower

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/lanewise/lanewise/compiler/internal/slang/check"
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/source"
)

// What lowered programs compute is tested by running them, in wazero_test. These tests are of what
// a run cannot show.

func tryLower(text string, options check.Options) (*ir.Module, *source.Diagnostics) {
	m, diags := ir.NewModule(4), &source.Diagnostics{}
	if program := check.File(source.NewFile("test.slang", text), options, diags); diags.ErrorCount() == 0 {
		Program(m, program, diags)
	}
	return m, diags
}

// mustLower also checks that the IR is sound, and that its text reads back.
func mustLower(t *testing.T, text string, options check.Options) *ir.Module {
	t.Helper()
	m, diags := tryLower(text, options)
	if diags.ErrorCount() > 0 {
		t.Fatal(diags.List())
	}
	if err := analysis.Verify(m); err != nil {
		t.Fatal(err)
	}
	if parsed := ir.Parse(source.NewFile("test.lir", m.String()), diags); parsed == nil || parsed.String() != m.String() {
		t.Fatalf("this does not read back: %v\n%s", diags.List(), m)
	}
	return m
}

// expectListed compares the definitions of one kind, each as show spells it.
func expectListed(t *testing.T, m *ir.Module, op ir.Op, show func(*ir.Inst) string, expected ...string) {
	t.Helper()
	var got []string
	for i := range m.Root.Children() {
		if i.Op == op {
			got = append(got, show(i))
		}
	}
	if !slices.Equal(got, expected) {
		t.Errorf("got  %q\nwant %q", got, expected)
	}
}

func name(i *ir.Inst) string { return i.Name() }

const shapes = `
interface IShape { int sides(); int unasked(); }
struct Square : IShape { int sides() { return 4; } int unasked() { return 0; } }
struct Polygon<let N : int> : IShape { int sides() { return N; } int unasked() { return 0; } }
int unused() { return 1; }
`

func describeTable(table *ir.Inst) string {
	words := []string{table.Name()}
	if id, hasID := table.Decoration[int](ir.Conformance); hasID {
		words = append(words, "#"+strconv.Itoa(id))
	} else if table.Has(ir.Conformance) {
		words = append(words, "#")
	}
	for member := range table.Children() {
		words = append(words, member.Key())
	}
	return strings.Join(words, " ")
}

func TestOnlyWhatIsUsedIsLowered(t *testing.T) {
	m := mustLower(t, shapes+`
		int count<S : IShape>(S s) { return s.sides(); }
		[numthreads(1, 1, 1)] void main() { count(Square()); }`, check.Options{})
	expectListed(t, m, ir.Func, name, "main", "Square.sides")
	expectListed(t, m, ir.Generic, name, "count")
	expectListed(t, m, ir.WitnessTable, describeTable, "Square : IShape This sides")
}

func TestConformancesAreKeptForTheHost(t *testing.T) {
	m := mustLower(t, shapes+`[numthreads(1, 1, 1)] void main(uniform IShape s) { s.sides(); }`,
		check.Options{Conformances: []string{"Polygon<5>:IShape=7"}})
	expectListed(t, m, ir.WitnessTable, describeTable, "Polygon<5> : IShape #7 This sides", "Square : IShape # This sides")
}

func TestWithNoEntryPointAllIsLowered(t *testing.T) {
	m := mustLower(t, `int f(int) { return 1; } int f(float) { return 2; } T g<T>(T x) { return x; }`, check.Options{})
	expectListed(t, m, ir.Func, name, "f", "f")
	expectListed(t, m, ir.Generic, name)
}

func TestOrderOfGlobals(t *testing.T) {
	m := mustLower(t, `
		uniform int first; uniform float unread; uniform int last;
		static int early = viaCall() + 1;
		static int late = last;
		static int unused = 3;
		struct Tally<T> { static int count = 2; }
		int viaCall() { return late + Tally<float>.count; }
		[numthreads(1, 1, 1)] void main() { early += first; }`, check.Options{})
	expectListed(t, m, ir.Global, name, "first", "unread", "last", "late", "early")
}

func TestNestedDefersAreRefusedBeforeTheyExplode(t *testing.T) {
	const depth = 40
	text := "void f(int n) {" + strings.Repeat("for (;;) { defer {", depth) + strings.Repeat("} if (n > 0) break; }", depth) + "}"
	if _, diags := tryLower(text, check.Options{}); diags.ErrorCount() != 1 || !strings.Contains(diags.List()[0].Message, `"defer"`) {
		t.Errorf("got %v", diags.List())
	}
}

func TestLongChainsStayShallow(t *testing.T) {
	mustLower(t, "int f(int n) { if (n == 0) return 0;"+strings.Repeat(" else if (n == 1) return n;", 2000)+
		" return n"+strings.Repeat(" + n", 5000)+"; }", check.Options{})
}
