// A browser's stack is far smaller than Go's. These programs are as deep as the limits allow, or
// are long chains that must not be walked by recursion. They go straight to the compiler's worker,
// so that a slow machine does not meet the page's time limit.

import { expect, type Page, test } from "@playwright/test";

/** Repeats a text, with the count so far for `@` and the next for `@+`. */
function times(count: number, text: string): string {
  const numbered = (n: number) => text.replaceAll("@+", `${n + 1}`).replaceAll("@", `${n}`);
  return Array.from({ length: count }, (_, n) => numbered(n)).join("");
}

function nested(depth: number, open: string, inside: string, close: string): string {
  return times(depth, open) + inside + times(depth, close);
}

interface Case {
  only?: "ispc" | "slang";
  top?: string;
  /** Statements that make `r` from `x`. */
  body: string;
  rejection?: string;
}

const calls = (count: number, mark = "") =>
  `${mark} float g0(float x) { return x * x; }
  ${times(count, `${mark} float g@+(float x) { return g@(x) + 1; }\n`)}`;

const cases: Record<string, Case> = {
  "5,000 else if arms": { body: `if (x < 0) r = 1; ${times(5000, "else if (x == @) r = @;\n")}` },
  "a sum of 10,000 terms": { body: `r = x${times(10_000, " + b[@]")};` },
  "1,000 conditions": { body: `if (x > 0${times(1000, " && b[@] > x")}) r = 1;` },
  "1,000 returns": {
    top: `int g(int x) { ${times(1000, "if (x == @) return x * x;\n")} return 0; }`,
    body: "r = g(x);",
  },
  "a chain of 2,000 functions": { top: calls(2000), body: "r = (int)g2000(x);" },
  parentheses: { body: `r = ${nested(95, "(x * ", "x", " + 1)")};` },
  "calls in arguments": { top: calls(0), body: `r = (int)${nested(190, "g0(", "x", ")")};` },
  choices: { body: `r = ${times(190, "x == @ ? b[@] : ")}0;` },
  ifs: { body: `${times(190, "if (b[@] > x) ")}r = 1;` },
  loops: { body: `${times(190, "for (int i@ = 0; i@ < x; ++i@) ")}r += x;` },
  macros: { top: "#define M(a) a", body: `r = ${nested(190, "M(", "x", ")")};` },
  "a condition of the preprocessor": { top: `#if ${nested(190, "(", "1", ")")}\n#endif`, body: "" },
  structs: {
    top: `struct S0 { int a; }; ${times(95, "struct S@+ { S@ a; };\n")}`,
    body: `S95 s; s${times(96, ".a")} = x; S95 t = s; r = t${times(96, ".a")};`,
  },
  "a chain of 90 methods": {
    only: "slang",
    top: "struct S { int a; S next() { return { a * a }; } }",
    body: `S s = { x }; r = s${times(90, ".next()")}.a;`,
  },
  derivatives: {
    only: "slang",
    top: calls(140, "[Differentiable]"),
    body: "var p = diffPair(float(x)); bwd_diff(g140)(p, 1.0); r = int(p.d);",
  },
  "too many parentheses": { body: `r = ${nested(50_000, "(", "x", ")")};`, rejection: "200 deep" },
  "too many blocks": { body: nested(50_000, "{", "", "}"), rejection: "200 deep" },
  "a file that includes itself": { top: "#include __FILE__", body: "", rejection: "200 deep" },
  "constants that each need the next": {
    only: "slang",
    top: `${times(1000, "static const int c@ = c@+ + 1;\n")} static const int c1000 = 1;`,
    body: "r = c0;",
    rejection: "150",
  },
  "too many structs in one another": {
    top: `struct S0 { int a; }; ${times(3000, "struct S@+ { S@ a; };\n")}`,
    body: "S3000 s[2]; s[x] = s[1]; S3000 t = s[0]; r = sizeof(t);",
    rejection: "200",
  },
  "an endless generic": {
    only: "slang",
    top: "struct W<T> { T a; } int g<T>(T a) { W<T> w = { a }; return g(w); }",
    body: "r = g(x);",
    rejection: "does not end",
  },
  "an endless template": {
    only: "ispc",
    top: "template <typename T> int g(T a) { return g(&a); }",
    body: "r = g(x);",
    rejection: "200 deep",
  },
};

const languages = {
  ispc: {
    emit: ["wasm"],
    program: (top: string, body: string) => `${top}
      export void f(uniform int b[]) { int x = b[programIndex], r = 0; ${body} b[programIndex] = r; }`,
  },
  slang: {
    emit: ["wasm", "spirv", "hlsl"],
    program: (top: string, body: string) => `${top}
      RWStructuredBuffer<int> b; [shader("compute")] [numthreads(8, 1, 1)]
      void f(uint id: SV_DispatchThreadID) { int x = b[id], r = 0; ${body} b[id] = r; }`,
  },
};

/** Returns a function that compiles, and gives "ok", the first error, or how the compiler died. */
async function startCompiler(page: Page): Promise<(request: object) => Promise<string>> {
  await page.goto("/favicon.svg");
  const ask = await page.evaluateHandle(async () => {
    const compiler = await WebAssembly.compileStreaming(fetch("/compiler.wasm"));
    let worker = new Worker("/compiler-worker.js");
    return async (request: string): Promise<string> => {
      const { data } = await new Promise<MessageEvent>((resolve) => {
        worker.onmessage = resolve;
        worker.postMessage({ compiler, request });
      });
      if (data.crash) {
        worker = new Worker("/compiler-worker.js");
        return data.crash;
      }
      const { ok, fault, diagnostics } = JSON.parse(data.result);
      const isError = ({ severity }: { severity: string }) => severity === "error";
      return ok ? "ok" : (fault ?? diagnostics.find(isError).message);
    };
  });
  return (request) => ask.evaluate((ask, text) => ask(text), JSON.stringify(request));
}

for (const [language, { emit, program }] of Object.entries(languages)) {
  test(`deep and long .${language} programs fit in the browser's stack`, async ({ page }) => {
    test.slow();
    const compile = await startCompiler(page);
    for (const [name, { only = language, top = "", body, rejection }] of Object.entries(cases)) {
      if (only !== language) continue;
      const main = `main.${language}`;
      const answer = await compile({ files: { [main]: program(top, body) }, main, emit });
      expect.soft(answer, name).toMatch(new RegExp(rejection ?? "^ok$"));
    }
  });
}
