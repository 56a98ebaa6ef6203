// A program that fails is told on which line.

import { expect } from "@playwright/test";
import { printing, test } from "./playground";

const globals = `uniform int zero; uniform int * uniform far = (uniform int * uniform)0x7ffffff0;
  void (* uniform nowhere)(); export void set() { zero = 1; far = &zero; nowhere = NULL; }`;

function inMain(statement: string): string {
  return `export void main() {\n${statement}\nzero = 1; }`;
}

function diving(body: string): string {
  return `\nvoid dive(uniform int n) { ${body} }\nexport void main() { dive(0); }`;
}

const failures: [string, string][] = [
  [inMain('print("%", *far);'), "out of bounds"],
  [inMain('print("%", 1 / zero);'), "by zero"],
  [diving("dive(n + 1); zero = n;"), "Stack overflow"],
  [inMain("nowhere();"), "null function"],
  [inMain("if (programIndex > zero) packed_store_active(far, programIndex);"), "out of bounds"],
  [diving("uniform int a[999]; far = a; dive(n + 1); zero = a[n];"), "Stack overflow"],
  [inMain("*(uniform int * uniform)zero = 1;"), "write through a null pointer"],
  [inMain("uniform int * uniform p = uniform new int; delete p; delete p;"), "invalid delete"],
  [
    "\nuniform int f() {}\nexport void main() { zero = f(); }",
    "reached its end without returning a value",
  ],
  [inMain("assert(zero == 1);"), "assertion failed.*zero == 1"],
];

test("traps and failed asserts name their line, and work goes on", async ({ playground, page }) => {
  await playground.open();
  for (const [index, [program, reason]] of failures.entries()) {
    // Each fails on another line, so that one report cannot pass for the next.
    await playground.write(`${globals}${"\n".repeat(index + 1)}${program}`);
    await expect(page.locator("#failure")).toContainText(
      new RegExp(`\\.ispc:${index + 4}:\\d+: .*${reason}`),
    );
  }
  await playground.write('extern "C" void outside(); export void main() { outside(); }');
  await expect(page.locator("#failure")).toContainText("calls outside");
  await playground.expectState("error");
  await playground.write(printing("fine"));
  await playground.expectState("done");
  await expect(page.locator("#failure")).toBeHidden();
});

test("a Slang program warns of undefined behavior, and goes on", async ({ playground, page }) => {
  // WGSL has no doubles, so this runs on the CPU.
  const program = `//TEST_INPUT: set indices = ubuffer(data=[7], stride=4)
    StructuredBuffer<int> indices;
    [numthreads(1, 1, 1)] void computeMain() {
      double values[2] = { 1, 2 };
      values[indices[0]] = 9;
      printf("last %g\\n", values[1]);
    }`;
  await playground.openFiles({ "bounds.slang": program });
  await expect(page.locator("#output")).toContainText(
    /last 2\s*bounds\.slang:5:\d+: warning: index out of bounds for double\[2\]/,
  );
});
