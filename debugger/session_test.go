package debugger

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/lanewise/lanewise/compiler/inspect"
	"github.com/lanewise/lanewise/protocol"
)

const (
	testWidth, testHeight = 37, 21
	// slangHeader takes two lines.
	slangHeader = "//TEST_INPUT: ubuffer(data=[0 0 0 0 0 0 0 0], stride=4):out, name=result\nRWStructuredBuffer<int> result;\n"
)

// build compiles for four lanes. A program is Slang if it has a kernel.
func build(t testing.TB, text string, instrument protocol.Instrument) protocol.Result {
	t.Helper()
	name := "test.ispc"
	if strings.Contains(text, "[numthreads") {
		name = "test.slang"
	}
	_, result := inspect.IR(protocol.Request{
		Files: map[string]string{name: text}, Main: name, Lanes: 4, Run: true, Instrument: instrument, Emit: []protocol.Kind{protocol.Wasm},
	}, nil)
	if !result.OK {
		t.Fatal(result.Diagnostics, result.Fault)
	}
	return result
}

// A user gives commands to a session, and sees its latest view.
type user struct {
	*testing.T
	View
	session *Session
	Command
}

func debug(t *testing.T, text string, pixel *Pixel) *user {
	t.Helper()
	result := build(t, text, protocol.Steps)
	session, err := Start(Launch{Program: result.Outputs.Instrumented, Plan: *result.Plan, Width: testWidth, Height: testHeight, Pixel: pixel})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(session.Close)
	return (&user{T: t, session: session}).do(Stay)
}

func (u *user) do(move Move) *user {
	u.Move = move
	for u.View = u.session.Do(u.Command); u.Running; u.View = u.session.Do(u.Command) {
		u.Move = Wait
	}
	return u
}

func (u *user) back(move Move) *user {
	u.Backward = true
	defer func() { u.Backward = false }()
	return u.do(move)
}

// runTo continues to a line.
func (u *user) runTo(line int) *user {
	u.Breakpoints = []protocol.Place{{File: u.Stack[0].Place.File, Line: line}}
	defer func() { u.Breakpoints = nil }()
	return u.do(Continue)
}

func (u *user) line() int { return u.Stack[0].Place.Line }

// lanes gives "on", or the reason and its line, for each lane.
func (u *user) lanes() string {
	states := slices.Repeat([]string{"on"}, u.Lanes)
	for _, reason := range u.Inactive {
		for _, lane := range reason.Lanes {
			states[lane] = fmt.Sprint(reason.Kind, reason.Place.Line)
		}
	}
	return strings.Join(states, " ")
}

// expect checks the line and the lanes, and rows given as "PATH = CELLS".
func (u *user) expect(line int, lanes string, rows ...string) *user {
	u.Helper()
	if u.line() != line || u.lanes() != lanes {
		u.Fatalf("at line %d with lanes %q, want line %d with %q", u.line(), u.lanes(), line, lanes)
	}
	var all []string
	for _, row := range u.Rows {
		all = append(all, row.Path+" = "+strings.Join(row.Cells, ","))
	}
	for _, expected := range rows {
		if !slices.Contains(all, expected) {
			u.Errorf("line %d has no row %q in %q", line, expected, all)
		}
	}
	return u
}

func (u *user) walk(move Move, count int) (lines []int) {
	for range count {
		lines = append(lines, u.do(move).line())
	}
	return lines
}

const allOn = "on on on on"

// The two programs are the same line for line.
var steppers = map[string]string{
	"ISPC": `

int halve(int n) {
    if (n == 1)
        return 0;
    return n / 2;
}
export void main() {
    int n = programIndex + 1, total = 0;
    for (int k = 0; k < n; k++) {
        if (k == 1) continue;
        if (k == 2 && n == 3)
            break;
        total += halve(n);
    }
    if (total > 1)
        total = -total;
    else
        total += 10;
    print("%\n", total);
}`,
	"Slang": slangHeader + `int halve(int n) {
    if (n == 1)
        return 0;
    return n / 2;
}
[shader("compute")] [numthreads(4, 1, 1)] void computeMain(uint id: SV_DispatchThreadID) {
    int n = id + 1, total = 0;
    for (int k = 0; k < n; k++) {
        if (k == 1) continue;
        if (k == 2 && n == 3)
            break;
        total += halve(n);
    }
    if (total > 1)
        total = -total;
    else
        total += 10;
    result[id] = total;
}`,
}

func TestStepping(t *testing.T) {
	for language, text := range steppers {
		t.Run(language, func(t *testing.T) {
			u := debug(t, text, nil).expect(9, allOn)
			if got, expected := u.walk(Into, 8), []int{10, 11, 12, 14, 4, 5, 6, 10}; !slices.Equal(got, expected) {
				t.Fatalf("stepping into went to %v, want %v", got, expected)
			}
			u.expect(10, allOn, "n = 1,2,3,4", "total = 0,1,1,2", "k = 0,0,0,0")
			u.back(Into).expect(6, "return5 on on on", "n = 1,2,3,4")
			u.back(Into).expect(5, "on if4 if4 if4")
			if u.Frame = 1; len(u.Stack) != 2 || u.Stack[0].Function != "halve" || u.Stack[1].Place.Line != 14 {
				t.Errorf("the stack is %v", u.Stack)
			}
			u.do(Stay).expect(5, "on if4 if4 if4", "total = 0,0,0,0")
			u.Frame = 0
			u.back(Out).expect(14, allOn, "total = 0,0,0,0")
			u.do(Over).expect(10, allOn).back(Over).expect(14, allOn).do(Into).do(Out).expect(10, allOn)

			u.runTo(13).expect(13, "loop10 loop10 on if12", "k = 1,2,2,2")
			u.do(Over).expect(14, "loop10 loop10 break13 on")
			u.runTo(17).expect(17, "if16 if16 if16 on", "total = 0,1,1,6")
			if slices.ContainsFunc(u.Rows, func(row Row) bool { return row.Path == "k" }) {
				t.Error("k is shown after its loop")
			}
			u.runTo(18).expect(19, "on on on if16", "total = 0,1,1,-6") // line 18 has no statement
			if u.do(Continue).expect(21, allOn, "total = 10,11,11,-6"); !u.Ended || u.Step != u.Last {
				t.Errorf("the program has not ended at step %d of %d", u.Step, u.Last)
			}
			u.Breakpoints = []protocol.Place{{File: u.Stack[0].Place.File, Line: 14}}
			u.back(Continue).expect(14, "loop10 loop10 break13 on", "total = 0,1,1,4", "k = 1,2,2,3")
			u.Breakpoints = nil
			u.back(Continue).expect(9, allOn)
		})
	}
}

func TestWhyLanesAreOff(t *testing.T) {
	debug(t, `export void main() {
    foreach (i = 0 ... 6) {
        if (i == 1) continue;
        int twice = 2 * i;
    }
    switch (programIndex) {
    case 0:
        print("a"); break;
    case 1:
        print("b"); break;
    }
    foreach_active (lane)
        print("c");
    if (programIndex == 2) {
        unmasked {
            print("d");
        }
        print("e");
    }
}`, nil).
		runTo(4).expect(4, "on continue3 on on", "i = 0,1,2,3").
		runTo(4).expect(4, "on on tail2 tail2", "i = 4,5,6,7").
		runTo(8).expect(8, "on switch6 switch6 switch6").
		runTo(10).expect(10, "break8 on switch6 switch6").
		runTo(13).runTo(13).expect(13, "turn12 on turn12 turn12", "lane = 1").
		runTo(16).expect(16, allOn).
		runTo(18).expect(18, "if14 if14 on if14")

	debug(t, slangHeader+`[shader("compute")] [numthreads(6, 1, 1)] void computeMain(uint id: SV_DispatchThreadID) {
    result[id] = 1;
}`, nil).expect(4, allOn, "id = 0,1,2,3").runTo(4).expect(4, "on on tail3 tail3", "id = 4,5,,")
}

func TestISPCVariables(t *testing.T) {
	u := debug(t, `enum Hue { Red, Green };
struct Dot { float<2> at; uniform int8 tag; Hue hue; };
static uniform double scale = 0.1d;
void grow(Dot &dot, uniform int list[]) {
    dot.at.y *= scale;
}
export void main() {
    uniform int list[40];
    foreach (i = 0 ... 39) list[i] = i * i;
    Dot dot;
    dot.at = programIndex * 10;
    dot.tag = -3;
    if (programIndex > 1) dot.hue = Green;
    uniform int * picked = &list[programIndex + 2];
    uint32 color = 0xFF000000 + programIndex;
    grow(dot, list);
}`, nil)
	u.Toggled = []string{"list", "list[32…39]", "picked"}
	u.runTo(16).expect(16, allOn, "dot.at.x = 0,10,20,30", "dot.tag = -3", "dot.hue = ?,?,Green,Green", "list[32…39][38] = 1444",
		"list[32…39][39] = ?", "picked.* = 4,9,16,25", "color = 0xFF000000,0xFF000001,0xFF000002,0xFF000003")
	u.runTo(6).expect(6, allOn, "dot.at.y = 0,1,2,3", "list = → list", "list[32…39][33] = 1089", "scale = 0.1")
}

func TestSlangVariables(t *testing.T) {
	u := debug(t, slangHeader+`interface IShape { float area(); }
struct Square : IShape { float side; float area() {
    return side * side; } }
struct Box : IShape { half2 sides; float area() { return sides.x * sides.y; } }
static int calls = 7;
void split<T : IArithmetic>(T whole, out T part) {
    part = whole; calls++;
}
[shader("compute")] [numthreads(4, 1, 1)] void computeMain(uint id: SV_DispatchThreadID) {
    IShape shape = Square(id);
    if (id == 1) shape = Box(half2(2, 3));
    float2x2 turn = float2x2(1, 2, 3, id);
    bool odd[2] = { id % 2 == 1, false };
    int part;
    split(int(id) - 1, part);
    result[id] = int(shape.area());
}`, nil)
	u.Toggled = []string{"shape as Square", "shape as Box", "result"}
	u.runTo(17).expect(17, allOn, "shape = Square,Box,Square,Square", "shape as Square.side = 0,,2,3", "shape as Box.sides.y = ,3,,",
		"turn[1].x = 3,3,3,3", "turn[1].y = 0,1,2,3", "odd[0] = false,true,false,true", "part = ?,?,?,?")
	u.runTo(10).expect(10, allOn, "whole = -1,0,1,2", "part = -1,0,1,2", "calls = 8,8,8,8")
	u.runTo(5).expect(5, "on type18 on on", "this.side = 0,,2,3")
	u.do(Continue).expect(19, allOn, "result[1] = 6", "result[3] = 9")
}

func TestStepsStayWithAGangAtABarrier(t *testing.T) {
	u := debug(t, slangHeader+`groupshared int passed[8];
[shader("compute")] [numthreads(8, 1, 1)] void computeMain(uint id: SV_DispatchThreadID) {
    int mine = id * 10;
    passed[id] = mine;
    GroupMemoryBarrierWithGroupSync();
    int theirs = passed[7 - id];
    result[id] = mine + theirs;
}`, nil)
	u.runTo(7).do(Over).do(Into).expect(9, allOn, "mine = 0,10,20,30", "theirs = 70,60,50,40")
	u.back(Over).back(Over).expect(7, allOn, "mine = 0,10,20,30")
	u.runTo(9).runTo(9).expect(9, allOn, "mine = 40,50,60,70", "theirs = 30,20,10,0")
}

func TestOutputGoesBackToo(t *testing.T) {
	u := debug(t, "export void main() {\nprint(\"one\\n\");\nprint(\"two\\n\");\n}", nil).do(Continue)
	whole := u.Output
	if earlier := u.back(Into).Output; whole != "one\ntwo\n" || earlier != "one\n" {
		t.Errorf("printed %q, and before that %q", whole, earlier)
	}
}

func TestAnEndlessLoopCanBePaused(t *testing.T) {
	u := debug(t, "export void main() {\nuniform int n = 0;\nwhile (true)\nn++;\n}", nil)
	view := u.session.Do(Command{Move: Continue})
	for view.Last < stopLimit && view.Running {
		view = u.session.Do(Command{Move: Wait})
	}
	if u.do(Pause); u.First == 0 || u.Step != view.Last {
		t.Fatalf("paused at %d, with steps from %d to %d", u.Step, u.First, view.Last)
	}
	u.back(Continue)
	u.expect(4-u.Step%2, allOn, fmt.Sprint("n = ", (u.First-1)/2))
}

func TestATrapIsTheLastStop(t *testing.T) {
	u := debug(t, "export void main() {\nint d = programIndex - 2;\nprint(\"%\", 6 / d);\n}", nil).do(Continue)
	if u.expect(3, allOn, "d = -2,-1,0,1"); u.Finding == nil || u.Finding.Text != "integer division by zero" || !u.Ended {
		t.Errorf("the mistake is %v", u.Finding)
	}
	u.back(Continue).expect(2, allOn)
}

func TestAProgramTooLargeToStartSaysSo(t *testing.T) {
	u := debug(t, "uniform float big[100000000]; export void main() { big[0] = 1; }", nil).do(Continue)
	if u.Finding == nil || u.Finding.Text != "the globals do not fit in memory" || !u.Ended {
		t.Errorf("the mistake is %v", u.Finding)
	}
}
