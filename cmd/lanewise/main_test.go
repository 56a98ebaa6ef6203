package main

// These tests run the command as a user does. The test binary stands in for it.

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"image/color"
	"image/png"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lanewise/lanewise/passes"
	"github.com/lanewise/lanewise/protocol"
)

const actAsCommand = "LANEWISE_TEST_COMMAND"

func TestMain(m *testing.M) {
	if os.Getenv(actAsCommand) != "" {
		main()
		return
	}
	m.Run()
}

var sources = map[string]string{
	"hello.ispc":  `export void main() { print("% lanes\n", programCount); } export void other() { print("other\n"); }`,
	"broken.ispc": "export void main() {\n    absent();\n}\n",
	"macros.ispc": "#include \"near.isph\"\n#include \"far.isph\"\n" +
		"export void main() { print(\"% % % %\\n\", NEAR, FAR, ONE, SUM); }",
	"near.isph":       "#define NEAR 5",
	"lib/far.isph":    "#define FAR 6",
	"caller.ispc":     `uniform int answer(); export void main() { print("%\n", answer()); }`,
	"callee.ispc":     `uniform int answer() { return 42; }`,
	"import.ispc":     `extern "C" void outside(); export void main() { outside(); }`,
	"assert.ispc":     `export void main() { print("before\n"); assert(programIndex < 2); }`,
	"trap.ispc":       `uniform int zero; export void set() { zero = 1; } export void main() { print("%", 1 / zero); }`,
	"endless.ispc":    `export void main() { print("started\n"); while (true) {} }`,
	"hello.txt":       `export void main() { print("text\n"); }`,
	"shader.slang":    "",
	"foldable.lir":    "module lanes 4\n\nfunc @f: () -> i32 [export \"f\"] {\n^entry:\n  %sum: i32 = add 20, 22\n  return %sum\n}\n",
	"dir/nested.ispc": "#include \"../near.isph\"\nexport void main() { print(\"%\\n\", NEAR); }",
	"test.slang": `//TEST_INPUT: set m = uniform(data=[1.0 2.0 3.0 4.0])
//TEST_INPUT: set result = out ubuffer(data=[0 0])
		uniform float2x2 m; RWStructuredBuffer<float> result;
		[numthreads(1, 1, 1)] void computeMain(uint id: SV_DispatchThreadID) { result[id] = m[0][1]; }`,
	"dir/bytes.bin": "file",
	"dir/frames.slang": `import playground;
		#ifndef FILE
		#define FILE "bytes.bin"
		#endif
		[playground::FRAME_ID] uniform int frame; [playground::TIME] uniform float time;
		[playground::SLIDER(1, 0, 9)] uniform int gain; [playground::DATA(FILE)] StructuredBuffer<uint8_t> bytes;
		[shader("compute")] [numthreads(1, 1, 1)] [playground::CALL(1, 1, 1)]
		void show() { printf("%d %.3f %d %x\n", frame, time, gain, uint(bytes[0])); }`,
	"picture.ispc": `
		export void image(uniform int width, uniform int height, uniform float time, uniform uint32 pixels[]) {
			foreach (y = 0 ... height, x = 0 ... width)
				pixels[y * width + x] = 0xff000000 | (int)(time * 10) << 16 | y << 8 | x;
		}`,
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// A directory holds some files, and is where the command runs.
type directory string

func newDirectory(t *testing.T) directory { return newDirectoryWith(t, sources) }

func newDirectoryWith(t *testing.T, files map[string]string) directory {
	f := directory(t.TempDir())
	for name, text := range files {
		f.write(name, text)
	}
	return f
}

func (f directory) write(name, text string) {
	path := filepath.Join(string(f), name)
	must(0, os.MkdirAll(filepath.Dir(path), 0o777))
	must(0, os.WriteFile(path, []byte(text), 0o666))
}

func (f directory) has(name string) bool {
	_, err := os.Stat(filepath.Join(string(f), name))
	return err == nil
}

func (f directory) read(name string) string {
	return string(must(os.ReadFile(filepath.Join(string(f), name))))
}

// lanewise runs a command line, with hello.ispc on standard input.
func (f directory) lanewise(t *testing.T, line string) (status int, stdout, stderr string) {
	var out, errs bytes.Buffer
	command := exec.CommandContext(t.Context(), must(os.Executable()), strings.Fields(line)...)
	command.Dir, command.Env = string(f), append(os.Environ(), actAsCommand+"=1")
	command.Stdin, command.Stdout, command.Stderr = strings.NewReader(sources["hello.ispc"]), &out, &errs
	if err := command.Run(); command.ProcessState == nil {
		t.Fatal(err)
	}
	return command.ProcessState.ExitCode(), out.String(), errs.String()
}

func TestRunSlang(t *testing.T) {
	f := newDirectory(t)
	for _, c := range []struct {
		line           string
		status         int
		stdout, stderr string
	}{
		{"run test.slang --dump-buffers", 0, "40000000\n0\n", ""},
		{"run test.slang --dump-buffers=typed --dispatch 2,1,1 --engine interp", 0, "type: float\n2.000000\n2.000000\n", ""},
		{"run test.slang --dump-buffers --matrix-layout column", 0, "40400000\n0\n", ""},
		{"run test.slang", 0, "", "add --dump-buffers"},
		{"run test.slang --image out.png", 1, "", "nothing to draw"},
		{"run dir/frames.slang --frames 2 --time 1 --set gain=4", 0, "0 0.983 4 66\n1 1.000 4 66\n", ""},
		{"run dir/frames.slang --set absent=4", 2, "", `"absent"`},
		{`run dir/frames.slang -DFILE="static/jeep.jpg"`, 0, "0 0.000 1 ff\n", ""},
		{`run dir/frames.slang -DFILE="absent.bin"`, 1, "", "absent.bin"},
		{`run dir/frames.slang -DFILE="data:,x"`, 1, "", "does not use the network"},
	} {
		status, stdout, stderr := f.lanewise(t, c.line)
		if status != c.status || stdout != c.stdout || !strings.Contains(stderr, c.stderr) {
			t.Errorf("%s: status %d, printed %q and %q", c.line, status, stdout, stderr)
		}
	}
	if _, stdout, _ := f.lanewise(t, "build test.slang --emit reflect"); !strings.Contains(stdout, `"matrixLayout": "column"`) {
		t.Errorf("the reflection is %s", stdout)
	}
}

func TestRun(t *testing.T) {
	f := newDirectory(t)
	for _, c := range []struct {
		line           string
		status         int
		stdout, stderr string
	}{
		{"hello.ispc", 0, "8 lanes\n", ""},
		{"--lanes 4 hello.ispc -O0 --fast-math", 0, "4 lanes\n", ""},
		{"hello.ispc --entry other", 0, "other\n", ""},
		{"- --lang ispc --lanes=16", 0, "16 lanes\n", ""},
		{"- --lang ispc --timeout 1m", 0, "8 lanes\n", ""},
		{"hello.txt --lang ispc", 0, "text\n", ""},
		{"macros.ispc -Ilib -DONE -D SUM=max(3,4)+1", 0, "5 6 1 5\n", ""},
		{"dir/nested.ispc", 0, "5\n", ""},
		{filepath.Join(string(f), "dir/nested.ispc"), 0, "5\n", ""},
		{"caller.ispc callee.ispc", 0, "42\n", ""},
		{"broken.ispc", 1, "", "broken.ispc:2:5: error: "},
		{"broken.ispc --timeout 1m", 1, "", "\n    absent();\n    ^~~~~~\n"},
		{"assert.ispc", 1, "before\n", "programIndex < 2"},
		{"trap.ispc", 1, "", "zero"},
		{"import.ispc", 1, "", "outside"},
		{"callee.ispc", 1, "", "nothing to run"},
		{"hello.ispc --entry absent", 1, "", `"absent"`},
		{"picture.ispc", 1, "", "--image"},
		{"hello.ispc --image out.png", 1, "", "nothing to draw"},
	} {
		for _, engine := range []string{"wasm", "interp"} {
			status, stdout, stderr := f.lanewise(t, "run --engine "+engine+" "+c.line)
			if status != c.status || stdout != c.stdout || !strings.Contains(stderr, c.stderr) || c.status == 0 && stderr != "" {
				t.Errorf("%s on %s: status %d, output %q, errors %q", c.line, engine, status, stdout, stderr)
			}
		}
	}
}

func TestTimeoutStopsAnEndlessLoop(t *testing.T) {
	status, stdout, stderr := newDirectory(t).lanewise(t, "run endless.ispc --timeout 1s")
	// On a busy machine the time may be up before the program starts.
	if status != 1 || !strings.HasPrefix("started\n", stdout) || stderr != "lanewise: the program timed out after 1s\n" {
		t.Errorf("status %d, output %q, errors %q", status, stdout, stderr)
	}
}

func TestImage(t *testing.T) {
	f := newDirectory(t)
	for _, engine := range []string{"wasm", "interp"} {
		line := fmt.Sprintf("run picture.ispc --image %s.png --size 13x5 --time 2.5 --engine %[1]s", engine)
		if status, stdout, stderr := f.lanewise(t, line); status != 0 || stdout != "" {
			t.Fatalf("status %d, output %q, errors %q", status, stdout, stderr)
		}
		rendered := must(png.Decode(strings.NewReader(f.read(engine + ".png"))))
		corner := color.NRGBAModel.Convert(rendered.At(12, 4))
		if size := rendered.Bounds().Size(); size.X != 13 || size.Y != 5 || corner != (color.NRGBA{R: 12, G: 4, B: 25, A: 255}) {
			t.Errorf("%s drew %v pixels, the last of them %v", engine, size, corner)
		}
	}
}

func TestBuild(t *testing.T) {
	f := newDirectory(t)
	for line, start := range map[string]string{
		"build hello.ispc --emit wat":  "(module",
		"build --emit ir hello.ispc":   "module lanes 8",
		"build hello.ispc -o -":        "\x00asm",
		"build - --lang ispc":          "\x00asm",
		"build foldable.lir --emit=ir": "module lanes 4",
	} {
		if status, stdout, stderr := f.lanewise(t, line); status != 0 || !strings.HasPrefix(stdout, start) {
			t.Errorf("%s: status %d, output %.40q, errors %q", line, status, stdout, stderr)
		}
	}
	f.lanewise(t, "build dir/nested.ispc")
	good := f.read("nested.wasm")
	if status, _, _ := f.lanewise(t, "build broken.ispc -o nested.wasm"); status != 1 || f.read("nested.wasm") != good {
		t.Errorf("a failed build gave status %d, or changed the old output", status)
	}
	if err := os.Symlink("nested.wasm", filepath.Join(string(f), "link")); err != nil {
		t.Fatal(err)
	}
	if f.lanewise(t, "build hello.ispc --emit wat -o link"); !strings.HasPrefix(f.read("nested.wasm"), "(module") {
		t.Error("the output did not go through the link")
	}
}

func TestCheck(t *testing.T) {
	f := newDirectory(t)
	if status, stdout, stderr := f.lanewise(t, "check hello.ispc"); status != 0 || stdout+stderr != "" {
		t.Errorf("status %d, output %q, errors %q", status, stdout, stderr)
	}
	status, stdout, stderr := f.lanewise(t, "check broken.ispc --json")
	var result protocol.Result
	if err := json.Unmarshal([]byte(stdout), &result); err != nil || status != 1 || stderr != "" || result.OK {
		t.Fatalf("status %d, output %q, errors %q", status, stdout, stderr)
	}
	if expected := (protocol.Place{File: "broken.ispc", Line: 2, Column: 5, EndColumn: 11}); result.Diagnostics[0].Place != expected {
		t.Errorf("the error is at %+v", result.Diagnostics[0].Place)
	}
}

func TestCheckTakesTheFlagsOfBuild(t *testing.T) {
	f := newDirectoryWith(t, map[string]string{
		"wide.slang": `RWStructuredBuffer<double> b; [shader("compute")] [numthreads(1, 1, 1)] void f() { b[0] = 1; }`,
	})
	for flags, expected := range map[string]int{"-o out --relaxed-simd -g": 0, "--emit spirv -MF out": 0, "--emit wgsl": 1, "-o out.wgsl": 1, "-target wgsl": 1} {
		if status, stdout, stderr := f.lanewise(t, "check wide.slang "+flags); status != expected || stdout != "" || f.has("out") || f.has("wide.spv") {
			t.Errorf("%s: status %d, output %q, errors %q", flags, status, stdout, stderr)
		}
	}
}

func TestOpt(t *testing.T) {
	f := newDirectory(t)
	if _, stdout, stderr := f.lanewise(t, "opt foldable.lir"); stdout != sources["foldable.lir"] {
		t.Errorf("with no passes: output %q, errors %q", stdout, stderr)
	}
	if _, stdout, stderr := f.lanewise(t, "opt foldable.lir --passes mask,simplify"); !strings.Contains(stdout, "return 42") {
		t.Errorf("with simplify: output %q, errors %q", stdout, stderr)
	}
	_, stdout, _ := f.lanewise(t, "opt --list")
	for _, pass := range passes.All() {
		if !strings.Contains(stdout, pass.Name+" ") || !strings.Contains(stdout, pass.Summary) {
			t.Errorf("the list lacks %s", pass.Name)
		}
	}
}

func TestWrongUsage(t *testing.T) {
	f := newDirectory(t)
	for line, expected := range map[string]string{
		"":                                   "no command given",
		"biuld":                              "build",
		"build":                              "no file given",
		"opt":                                "no file given",
		"build absent.ispc":                  "absent.ispc",
		"build hello.txt":                    "--lang",
		"build -":                            "--lang",
		"build hello.ispc --lang c":          "--lang",
		"build shader.slang --std 2018":      "--std",
		"build shader.slang --stage cooking": "--stage",
		"build shader.slang --conformance A": "--conformance",
		"check shader.slang --matrix-layout diagonal": "--matrix-layout",
		"run shader.slang --dispatch 1,2":             "--dispatch",
		"run shader.slang --dump-buffers=all":         "--dump-buffers",
		"run hello.ispc --dump-buffers":               "only for Slang",
		"build hello.ispc --emit reflect":             "only for Slang",
		"build hello.ispc hello.ispc":                 "twice",
		"build hello.ispc foldable.lir":               "different languages",
		"build hello.ispc --lanes 3":                  "--lanes",
		"build hello.ispc -O7":                        "-O0 or -O2",
		"build hello.ispc --emit exe":                 `"exe"`,
		"build hello.ispc --colour":                   "lanewise build --help",
		"build hello.ispc -o ./hello.ispc":            "overwrite",
		"build hello.ispc -o absent/a.wasm":           "cannot write absent/a.wasm: no such",
		"run hello.ispc --engine gpu":                 "--engine",
		"run hello.ispc --timeout -1s":                "--timeout",
		"run hello.ispc --size 0x9":                   "--size",
		"run absent.ispc --timeout 1m":                "absent.ispc",
		"opt foldable.lir --passes unheard":           `unknown pass "unheard"`,
		"serve hello.ispc":                            "hello.ispc",
	} {
		if status, stdout, stderr := f.lanewise(t, line); status != 2 || stdout != "" || !strings.Contains(stderr, expected) {
			t.Errorf("%q: status %d, output %q, errors %q", line, status, stdout, stderr)
		}
	}
}

func TestInternalErrorHasItsOwnStatus(t *testing.T) {
	f, _ := getExitError(protocol.Result{Fault: "index out of range"}).(*failure)
	if f == nil || f.status != 3 || !strings.Contains(f.message, "index out of range") {
		t.Errorf("got %+v", f)
	}
}

func TestServeStopsOnSignal(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	listener, stopped := must(net.Listen("tcp", "127.0.0.1:0")), make(chan error)
	go func() {
		stopped <- serveUntil(ctx, listener, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			_, _ = io.WriteString(w, "page")
		}))
	}()
	response := must(http.Get("http://" + listener.Addr().String()))
	if body := string(must(io.ReadAll(response.Body))); body != "page" || response.Body.Close() != nil {
		t.Errorf("got %q", body)
	}
	stop()
	if err := <-stopped; err != nil {
		t.Error(err)
	}
	if _, err := listener.Accept(); err == nil {
		t.Error("the server is still listening")
	}
}
