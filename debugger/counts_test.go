package debugger

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"slices"
	"testing"

	"github.com/lanewise/lanewise/host"
	"github.com/lanewise/lanewise/protocol"
)

const imageHeader = "export void image(uniform int width, uniform int height, uniform float time, uniform uint32 pixels[])"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// A watcher remembers what a plan allocates.
type watcher struct {
	*host.Instance
	allocations []host.Pointer
}

func (w *watcher) Alloc(bytes int) (host.Pointer, error) {
	address, err := w.Instance.Alloc(bytes)
	w.allocations = append(w.allocations, address)
	return address, err
}

// count runs the counting build as the page does. It returns "RUNS/LANES" for the first statement
// of each line, and what leads to a pixel.
func count(t *testing.T, text string, x, y int) (map[int]string, *Pixel) {
	result := build(t, text, protocol.Counts)
	var report struct {
		Loops      int
		Statements []protocol.Place
	}
	if err := json.Unmarshal([]byte(result.Outputs.Instrumented), &report); err != nil {
		t.Fatal(err)
	}
	w, plan := &watcher{Instance: must(host.Load(result.Outputs.Wasm, host.Options{}))}, result.Plan
	counters := int(must(w.Call("lanewise_counters")).(int32))
	counter := func(n int) int { return int(binary.LittleEndian.Uint64(w.Memory()[counters+8*n:])) }
	var watched int
	watch := func(outputImage host.Pointer, row int) {
		watched = int(outputImage) + 4*(row*testWidth+x)
		binary.LittleEndian.PutUint32(w.Memory()[counters:], uint32(watched))
	}
	switch {
	case plan.Compute != nil:
		computation := must(host.Start(w, plan.Compute, host.ComputeOptions{Width: testWidth, Height: testHeight}))
		if plan.Compute.Picture != nil {
			watch(w.allocations[*plan.Compute.Picture], testHeight-1-y)
		}
		must(0, computation.RunFrame(0))
	case plan.Image != "":
		pixels := must(w.Alloc(4 * testWidth * testHeight))
		watch(pixels, y)
		must(w.Call(plan.Image, testWidth, testHeight, float32(0), pixels))
	default:
		must(0, w.RunMain(*plan))
	}
	pixel, lines := &Pixel{X: x, Y: y, Color: binary.LittleEndian.Uint32(w.Memory()[watched:])}, map[int]string{}
	for loop := range report.Loops {
		pixel.Iterations = append(pixel.Iterations, counter(2+loop))
	}
	for n, place := range slices.Backward(report.Statements) {
		lines[place.Line] = fmt.Sprint(counter(2+report.Loops+2*n), "/", counter(3+report.Loops+2*n))
	}
	return lines, pixel
}

func TestCounts(t *testing.T) {
	for language, text := range steppers {
		lines, _ := count(t, text, 0, 0)
		for line, expected := range map[int]string{4: "3/6", 5: "1/1", 6: "3/5", 9: "1/4", 11: "4/10", 13: "1/1", 14: "3/6", 17: "1/1", 19: "1/3"} {
			if lines[line] != expected {
				t.Errorf("%s: line %d has runs and lanes %s, want %s", language, line, lines[line], expected)
			}
		}
	}
}

// The library's drawPixel is inlined with the lambda in it.
func TestCountsKeepTheirLinesInsideTheLibrary(t *testing.T) {
	lines, _ := count(t, `import playground; import rendering;
[shader("compute")] [numthreads(8, 8, 1)] [playground::CALL::SIZE_OF("outputTexture")] void draw(uint2 at: SV_DispatchThreadID) {
    drawPixel(at, (int2 size) => {
        if (at.x == 0)
            return float4(1);
        return float4(0);
    });
}`, 0, 0)
	if lines[3] != "240/960" || lines[5] != "24/24" || lines[6] != "240/936" {
		t.Errorf("the runs and lanes are %v", lines)
	}
}

func TestTheGangOfAPixel(t *testing.T) {
	const store = "\npixels[y * width + x] = 0xFF000000 + y * 256 + x;\n"
	slang := func(size, middle string) string {
		return `import playground; import rendering; [shader("compute")] [numthreads(` + size + `, 1)] [playground::CALL::SIZE_OF("outputTexture")] void draw(uint2 at: SV_DispatchThreadID) { int x = at.x, y = 20 - at.y; ` +
			middle + "\ndrawPixel(at, (int2 size) => float4(x / 255.0, y / 255.0, 0, 1));\n}"
	}
	for _, c := range []struct {
		name, text string
		x, lane    int
		xs         string
		// The whole image takes thousands of steps.
		maxSteps int
	}{
		{"foreach", imageHeader + "{ foreach (y = 0 ... height, x = 0 ... width)" + store + "}", 22, 2, "20,21,22,23", 5},
		{"tail", imageHeader + "{ foreach (y = 0 ... height, x = 0 ... width)" + store + "}", 36, 0, "36,37,38,39", 25},
		{"tiles", imageHeader + "{ foreach_tiled (y = 0 ... height, x = 0 ... width)" + store + "}", 23, 3, "22,23,22,23", 10},
		{"loops", imageHeader + "{ for (uniform int y = 0; y < height; y++) for (int x = programIndex; x < width; x += programCount)" + store + "}", 22, 2, "20,21,22,23", 30},
		{"tasks", "task void row(uniform int width, uniform uint32 pixels[]) { uniform int y = taskIndex; foreach (x = 0 ... width)" + store + "}" +
			imageHeader + "{ launch[height] row(width, pixels); }", 22, 2, "20,21,22,23", 10},
		{"last write", imageHeader + "{ foreach (i = 0 ... width * height) pixels[i] = 0; foreach (y = 0 ... height, x = 0 ... width)" + store + "}", 22, 2, "20,21,22,23", 300},
		{"carried", imageHeader + "{ uniform int y = -1; for (uniform int n = 0; n < height; n++) { y++; foreach (x = 0 ... width)" + store + "} }", 22, 2, "20,21,22,23", 150},
		{"carried unseen", "void bump(uniform int &n) { n++; }" + imageHeader +
			"{ uniform int y = -1; for (uniform int n = 0; n < height; n++) { bump(y); foreach (x = 0 ... width)" + store + "} }", 22, 2, "20,21,22,23", 1000},
		{"groups", slang("8, 8", ""), 22, 2, "20,21,22,23", 10},
		{"barrier", slang("8, 2", "GroupMemoryBarrierWithGroupSync();"), 22, 2, "20,21,22,23", 30},
	} {
		t.Run(c.name, func(t *testing.T) {
			_, pixel := count(t, c.text, c.x, 13)
			u := debug(t, c.text, pixel)
			if u.Pixel == nil || u.Pixel.Lane != c.lane || u.Last > c.maxSteps || u.Step != u.First {
				t.Fatalf("found %+v, and is at step %d of %d to %d", u.Pixel, u.Step, u.First, u.Last)
			}
			u.To = u.Pixel.Step
			u.do(Seek).expect(2, u.lanes(), "x = "+c.xs)
			if y := u.Rows[slices.IndexFunc(u.Rows, func(row Row) bool { return row.Path == "y" })].Cells; y[min(c.lane, len(y)-1)] != "13" {
				t.Errorf("y is %v", y)
			}
		})
	}
}

func TestAPixelsGangKeepsItsMistakes(t *testing.T) {
	text := imageHeader + `{ uniform int unseen = 0; foreach (y = 0 ... height, x = 0 ... width) {
    uniform int table[3] = {0}; unseen += 1;
    pixels[y * width + x] = 0xFF000000 + 0 * table[programIndex];
} }`
	_, pixel := count(t, text, 22, 13)
	if u := debug(t, text, pixel).do(Continue).expect(3, allOn, "x = 20,21,22,23", "y = 13,13,13,13"); u.Finding == nil {
		t.Error("the read past the table was not found")
	}
}
