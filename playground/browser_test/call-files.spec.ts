// The Call tab passes the data in a file to the kernel unchanged, and reports what does not fit.

import { expect } from "@playwright/test";
import { encode } from "fast-png";
import { png, test } from "./workbench";

test("a table's columns fill the members of their names, and the rest is reported", async ({
  workbench,
}) => {
  await workbench.open(`
    struct Particle { float x, y, vx, vy; int id; };
    export void step(uniform int n, uniform Particle ps[]) {
        foreach (i = 0 ... n) ps[i].x += ps[i].vx;
    }`);
  await workbench.pick("ps", "ps.csv", "particle_id,x,y,vx,vy\n7,1,2,3,4\n8,10,20,30,40\n");
  await workbench.call();
  await workbench.expectTable("ps", ["0 4 2 3 4 0", "1 40 20 30 40 0"]);
  const warning =
    'No heading matches id: filled with zeros. No member matches "particle_id": not read.';
  await expect(workbench.warnings).toHaveText([warning, `ps: ${warning}`]);

  await workbench.field("How to read the file of ps").selectOption("by heading, the rest in order");
  await expect(workbench.row("ps").locator(".warning")).toBeHidden();
  await workbench.call();
  await workbench.expectTable("ps", ["0 4 2 3 4 7", "1 40 20 30 40 8"]);
  await expect(workbench.warnings).toHaveCount(0);
});

test("a Slang buffer's structs are filled by heading too", async ({ workbench }) => {
  await workbench.open(
    `import playground;
    struct Body { float x, vx; };
    struct Tag { int id; float weight; };
    [playground::ZEROS(1)] RWStructuredBuffer<Body> bodies;
    [playground::ZEROS(1)] RWStructuredBuffer<Tag> tags;
    [shader("compute")] [numthreads(1, 1, 1)] [playground::CALL(1, 1, 1)]
    void step() { bodies[0].x += bodies[0].vx * tags[0].weight + tags[0].id; }`,
    "program.slang",
  );
  await workbench.pick("tags", "tags.csv", "weight,id\n0.5,7\n");
  await workbench.pick("bodies", "bodies.csv", "vx,x\n10,100\n");
  await workbench.expectTable("bodies", ["0 112 10"]);
});

test("translucent pixels keep their colour", async ({ workbench }) => {
  await workbench.open(`
    struct Pixel { uint8 r, g, b, a; };
    export void copy(uniform int n, const uniform Pixel source[], uniform Pixel out[]) {
        for (uniform int i = 0; i < n; i++) out[i] = source[i];
    }`);
  const palette = [0, 3].map((alpha) => [200, 100, 50, alpha]);
  await workbench.pick("source", "direct.png", png(2, palette));
  await workbench.call();
  await workbench.expectTable("out", ["0 200 100 50 0", "1 200 100 50 3"]);

  // The browser decodes this one, as it does other formats and a Slang program's URL textures.
  const indexed = encode({ width: 2, height: 1, channels: 1, palette, data: Uint8Array.of(1, 0) });
  await workbench.pick("source", "indexed.png", Buffer.from(indexed));
  await workbench.call();
  await workbench.expectTable("out", ["0 200 100 50 3", "1 200 100 50 0"]);
});
