package analysis

import (
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/source"
)

func readPerThread(t *testing.T) string {
	t.Helper()
	text, err := os.ReadFile("../testdata/per_thread.lir")
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestVerifyPerThread(t *testing.T) {
	text := readPerThread(t)
	if err := Verify(parse(t, text)); err != nil {
		t.Fatal(err)
	}
	for line, expected := range map[string]string{
		`%r: f32 = add %0`:                                  "wrong number of operands",
		`%r: f32 = add %0, %1`:                              "operand 2 is u32, but must be f32",
		`%r: u32 = neg %id`:                                 "does not have the shape of the result",
		`%r: f32 = call specialize<@twice, f32>, %0`:        "too few arguments",
		`%r: f32 = call specialize<@twice, @twice, %w>, %0`: "not a valid type or constant",
		`%r: f32 = call specialize<@twice, 7, %w>, %0`:      "not a valid type or constant",
		`%r: f32 = call specialize<@twice, f32, f32>, %0`:   "not a valid type or constant",
		`%r: f32 = call lookup<%w, 1>, %value`:              "not a valid type or constant",
		`%r: f32 = call @twice, %0`:                         "not a function",
		`%r: f32 = call @area, %0`:                          "operand 2 is f32, but must be @Empty",
		`%r: f32 = call lookup<%r, "area">`:                 "not a valid type or constant",
		`%r: witness<@IShape> = call lookup<%r, "base">`:    "not defined on every path",
		`%r: f32 = field zero:@Empty, 0`:                    "one of the fields",
		`%r: f32 = element %0, 0`:                           "f32 has no elements",
		`%r: vector<f32, 2> = make %0`:                      "an operand for each element",
		`%r: f32 = load %0`:                                 "load needs a pointer",
		`%r: witness<@IShape> = existential_witness %id`:    "is not an interface",
		`%r: f32x8 = splat %0`:                              "not a valid type or constant",
		`intrinsic "static_assert", true, 1`:                "not a string",
		`intrinsic "backward_derivative", @area, f32`:       "operand 3 is not a value",
		`store @scale, %1`:                                  "operand 2 is u32, but must be f32",
		`%r: i32 = neg const_expr<sizeof>:i32`:              "not a valid type or constant",
		`%r: pointer<u32> = element_address @scale, 0:u8`:   "f32 has no elements",
	} {
		expectError(t, strings.Replace(text, "  switch", line+" ;!\n  switch", 1), expected)
	}
	expectError(t, "module lanes 1 per_thread\ninterface @I\nwitness_table @w: witness<@I> ;!", `needs the member "This"`)
	expectError(t, "module lanes 1 per_thread\nstruct @S { ;!\n\"a\": array<@S, 2>\n}", "cannot hold itself")
	expectError(t, "module lanes 1\nstruct @S ;!", "only functions and globals")
	expectError(t, function("masked", `%r: i32 = convert %i ;!|return`), "only a per-thread module")
}

// Whatever words are swapped, the verifier terminates, and what it accepts can be printed and read back.
func TestVerifySurvivesPerThreadMutations(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	spaced := strings.NewReplacer(",", " , ", "<", " < ", "->", "->", ">", " > ", ":", " : ", "(", " ( ", ")", " ) ", "\n", " \n ")
	words := strings.Split(spaced.Replace(readPerThread(t)), " ")
	for range 2000 {
		at := random.IntN(len(words))
		was := words[at]
		words[at] = words[random.IntN(len(words))]
		if m := ir.Parse(source.NewFile("test.lir", strings.Join(words, " ")), &source.Diagnostics{}); m != nil {
			if err := Verify(m); err != nil {
				_ = err.Error()
			} else if text := m.String(); parse(t, text).String() != text {
				t.Fatalf("this does not read back:\n%s", text)
			}
		}
		words[at] = was
	}
}
