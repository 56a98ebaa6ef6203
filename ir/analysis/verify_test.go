package analysis

import (
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/source"
)

func parse(t *testing.T, text string) *ir.Module {
	t.Helper()
	var diags source.Diagnostics
	m := ir.Parse(source.NewFile("test.lir", text), &diags)
	if m == nil {
		t.Fatal(diags.List())
	}
	return m
}

// function returns a module around a body whose lines are parted by '|'.
func function(flags, body string) string {
	return "module lanes 4 " + flags + "\nfunc @f: (bool, boolx4, i32, i32x4, f32x4, ptr) -> void {\n" +
		"^entry(%b: bool, %m: boolx4, %i: i32, %v: i32x4, %x: f32x4, %p: ptr):\n" +
		strings.ReplaceAll(body, "|", "\n") + "\n}\n"
}

// expectError checks the message, and that the line at fault is the one marked ";!".
func expectError(t *testing.T, text, expected string) {
	t.Helper()
	var problem *VerifyError
	if err := Verify(parse(t, text)); !errors.As(err, &problem) || !strings.Contains(err.Error(), expected) {
		t.Errorf("%s\n got %v\nexpected %s", text, err, expected)
	} else if pos := problem.Inst.Pos; !strings.HasSuffix(pos.File.Line(int(pos.Line)), ";!") {
		t.Errorf("%s\n%v is placed at %s", text, err, pos)
	}
}

func TestVerifyTypes(t *testing.T) {
	for line, expected := range map[string]string{
		"%r: i32 = add %i":                      "wrong number of operands",
		"%r: i32 = add %i, %v":                  "operand 2 is i32x4, but must be i32",
		"%r: i64 = add %i, %i":                  "the result is i64, but must be i32",
		"add %i, %i":                            "the result is void",
		"%r: i32 = add %i, ^entry":              "operand 2 is not a scalar or lanes value",
		"%r: i32 = neg %r":                      "not defined on every path",
		"%r: f32x4 = sdiv %x, %x":               "sdiv does not apply to f32x4",
		"%r: i32 = uadd_sat %i, %i":             "does not apply",
		"%r: i32x4 = shl %v, 1:i64":             "operand 2 is i64",
		"%r: i32x4 = lt %x, %x":                 "must be boolx4",
		"%r: i16 = zext %i":                     "cannot convert",
		"%r: i8x4 = ftos %x":                    "cannot convert",
		"%r: i64x4 = bitcast %x":                "cannot convert",
		"%r: i32 = select %m, %i, %i":           "not a mask for i32",
		"%r: bool = any %v":                     "not a mask",
		"%r: i32x4 = splat 1.0":                 "must be i32",
		"%r: i32 = extract %i, 0":               "must have lanes",
		"%r: i32x4 = shuffle %v, %v, %x":        "indices",
		"%r: i32 = field poison:tuple<i32>, 1":  "tuple's fields",
		"%r: ptr = var void":                    "a var needs",
		"%r: ptr = var bytes<4, 3>":             "not a valid type",
		"%r: ptr = var tuple<%i>":               "not a valid type",
		"%r: ptr = offset %p, %v":               "must be i32",
		"store %p, 0:i32x8":                     "the gang's lanes",
		"%r: i32x4 = gather %p, %m":             "must be ptrx4",
		"masked_store %p, %v, true:boolx8":      "not a mask",
		"call @f, %b":                           "passes 1 values, but must pass 6",
		"call %i":                               "must be ptr",
		"call %p, @f":                           "not a scalar or lanes value",
		"%r: i32 = bitcast address<poison:ptr>": "not a valid type or constant",
	} {
		expectError(t, function("", line+";!|return"), expected)
	}
}

func TestVerifyFlow(t *testing.T) {
	const arms = "|^t:|br ^e|^f:|br ^e|^e:|return"
	for _, c := range [][2]string{
		{"br ^a|^a:;!|store %p, %i", "no terminator"},
		{"return;!|return", "must end its block"},
		{"return %i;!", "must pass 0"},
		{"return|^dead:;!|return", "nothing leads"},
		{"br %i;!", "expected a block"},
		{"br ^entry;!", "a br goes to"},
		{"br ^a;!|^a:|br ^a", "a br goes to"},
		{"br ^a, %v;!|^a(%n: i32):|return", "must be i32"},
		{"if %i, ^t, ^f merge ^e;!" + arms, "is a bool"},
		{"if %b, ^f, ^t merge ^e|^t:|br ^e|^f:;!|br ^e|^e:|return", "out of order"},
		{"if %b, ^t, ^e merge ^e;!|^t:|br ^e|^e:|return", "only one of"},
		{"if %b, ^t, ^f merge ^e|^t:|br ^f;!|^f:|br ^e|^e:|return", "a br goes to"},
		{"if %b, ^t, ^f merge ^e|^t:|%n: i32 = neg %i|br ^e|^f:|br ^e|^e:|store %p, %n;!|return", "every path"},
		{"switch %i, ^t, 1, ^f, 1, ^t merge ^e;!" + arms, "same value"},
		{"switch %i, ^t, %i, ^f merge ^e;!" + arms, "a case is a constant"},
		{"region ^a merge ^e|^a(%n: i32):;!|br ^e|^e:|return", "cannot have parameters"},
		{"region ^a merge ^e|^a:|region ^b merge ^e;!|^b:|br ^e|^e:|return", "only one of"},
		{"region ^a merge ^e|^a:|br ^e|^e:|br ^e;!", "a br goes to"},
		{"loop ^h merge ^e|^h:|region ^a merge ^l|^a:|br ^h;!|^l:|br ^h|^e:|return", "a br goes to"},
		{"unmasked ^a merge ^e|^a:|return;!|^e:|return", "unmasked is left only"},
		{"region ^a merge ^e|^a:|unmasked ^b merge ^u|^b:|br ^e;!|^u:|br ^e|^e:|return", "unmasked is left only"},
	} {
		expectError(t, function("", c[0]), c[1])
	}
	expectError(t, function("masked", "if %m, ^t, ^f merge ^e;!"+arms), "cannot branch on lanes")
	expectError(t, function("masked", "%r: boolx4 = active_mask;!|return"), "no implicit mask")
}

func TestVerifyDefinitions(t *testing.T) {
	for text, expected := range map[string]string{
		`global @g i8, "ab";!`:                    "fits",
		`global @g i32, "", 1, @g;!`:              "within the global",
		`global @g i32, "", 0, 5;!`:               "expected a global",
		`func @f: i32;!`:                          "function type",
		`func @f: (void) -> void;!`:               "not a valid type",
		`func @f: () -> void [export "f"];!`:      "a body",
		"func @f: (i32) -> void {|^e:;!|return|}": "entry block's parameters",

		`func @f: () -> void [export "f"] {|^e:|call @f;!|return|}`: "an export cannot be called",
	} {
		expectError(t, "module lanes 4\n"+strings.ReplaceAll(text, "|", "\n"), expected)
	}
}

func TestVerifyCatchesCarelessEdits(t *testing.T) {
	for expected, edit := range map[string]func(value, user *ir.Inst){
		"has been deleted":    func(value, _ *ir.Inst) { value.Delete() },
		"outside the program": func(_, user *ir.Inst) { user.Detach() },
		"another module":      func(_, user *ir.Inst) { user.SetArg(1, ir.NewModule(4).Int32(1)) },
		"is missing":          func(_, user *ir.Inst) { user.SetArg(1, nil) },
		"another function": func(value, user *ir.Inst) {
			user.SetArg(1, value.Module().NewFunc("g", value.Func().Type()).NewBody().Params()[2])
		},
	} {
		m := parse(t, function("", "%n: i32 = neg %i|store %p, %n|return"))
		value := m.Root.First().First().BodyStart()
		edit(value, value.Next())
		if err := Verify(m); err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("got %v, expected %s", err, expected)
		}
	}
}

func TestVerifyCapsNesting(t *testing.T) {
	for _, depth := range []int{MaxNesting, MaxNesting + 1} {
		m := ir.NewModule(4)
		f := m.NewFunc("f", m.FuncType(m.Type(ir.Void)))
		b := ir.AtEnd(f.NewBody())
		var nest func(left int)
		nest = func(left int) {
			if left > 0 {
				b.Region(ir.Region, "", func(*ir.Inst) { nest(left - 1) })
			}
		}
		nest(depth)
		b.Do(ir.Return)
		SortBlocks(f)
		if err := Verify(m); (err == nil) != (depth == MaxNesting) {
			t.Errorf("at depth %d: %v", depth, err)
		}
	}
}

// TestDamagedText moves words and lines about in good modules. Nothing may panic, and whatever
// still parses must print as text that reads back the same.
func TestDamagedText(t *testing.T) {
	paths, _ := filepath.Glob("../interp/testdata/*.lir")
	random, rejected := rand.New(rand.NewPCG(5, 6)), 0
	for _, path := range append(paths, "../testdata/forms.lir") {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		if err := Verify(parse(t, string(text))); err != nil {
			t.Fatalf("%s: %v", path, err)
		}
		for range 1000 {
			m := ir.Parse(source.NewFile(path, damage(random, string(text))), &source.Diagnostics{})
			if m == nil {
				continue
			}
			if err := Verify(m); err != nil && err.Error() != "" {
				rejected++
			}
			if printed := m.String(); parse(t, printed).String() != printed {
				t.Fatalf("this does not read back:\n%s", printed)
			}
		}
	}
	if rejected < 200 {
		t.Errorf("only %d damaged modules reached the verifier and were refused", rejected)
	}
}

func damage(random *rand.Rand, text string) string {
	separator := []string{" ", "\n"}[random.IntN(2)]
	parts := strings.Split(text, separator)
	at := random.IntN(len(parts))
	near := min(max(at+random.IntN(21)-10, 0), len(parts)-1)
	switch random.IntN(3) {
	case 0:
		parts = slices.Delete(parts, at, at+1)
	case 1:
		parts[at] = parts[near]
	default:
		parts[at], parts[near] = parts[near], parts[at]
	}
	return strings.Join(parts, separator)
}
