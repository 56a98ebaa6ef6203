// Reports the Worker's size and its CPU time a request beside Cloudflare's limits. It runs from the
// root of a built checkout, on Linux: see README.md.

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { cpus } from "node:os";
import { gzipSync } from "node:zlib";
import { createLocalWorker } from "../playground/worker/local";

const warmUps = 20;
const rounds = 5;
const requestsPerRound = 20;

function printRow(...cells: (string | number)[]): void {
  console.log(`| ${cells.join(" | ")} |`);
}

function printHeading(...cells: string[]): void {
  console.log();
  printRow(...cells);
  printRow(...cells.map(() => "---"));
}

function filesIn(directory: string, recursive: boolean): Buffer[] {
  return readdirSync(directory, { recursive, encoding: "utf8" })
    .map((name) => `${directory}/${name}`)
    .filter((path) => statSync(path).isFile())
    .map((path) => readFileSync(path));
}

function reportSizes(): void {
  const megabytes = (bytes: number) => `${(bytes / 1e6).toFixed(2)} MB`;
  const code = Buffer.concat(filesIn("dist/worker", false));
  const assets = filesIn("dist/worker/site", true).map((file) => file.length);
  printHeading("size", "measured", "Cloudflare's limit");
  printRow("the Worker", megabytes(code.length), "64 MiB");
  printRow("the Worker, gzipped", megabytes(gzipSync(code).length), "3 MB free, 10 MB paid");
  printRow("the largest asset", megabytes(Math.max(...assets)), "25 MiB");
  printRow("assets", assets.length, "20,000");
}

/** The CPU time of all the runtime's threads, which Linux counts in hundredths of a second. */
function cpuMilliseconds(pid: number): number {
  const [user, system] = readFileSync(`/proc/${pid}/stat`, "utf8").split(" ").slice(13, 15);
  return (Number(user) + Number(system)) * 10;
}

async function reportTimes(site: URL): Promise<void> {
  const pid = Number(execFileSync("pgrep", ["-P", String(process.pid), "workerd"]));
  let sent = 0;
  const send = async (path: string, status: number, request?: RequestInit) => {
    // Each request is from another client, so that the rate limit is asked and never refuses.
    const headers = { "CF-Connecting-IP": `2001:db8:${(++sent).toString(16)}::1` };
    const response = await fetch(new URL(path, site), { ...request, headers });
    const body = await response.text();
    if (response.status !== status) throw new Error(`${path}: ${response.status} ${body}`);
    return body;
  };
  const store = (bytes: number) => {
    const text = `// ${sent}\n`.padEnd(bytes, "    varying float x = programIndex * 0.5;\n");
    const body = JSON.stringify({ files: { "a.ispc": text }, main: "a.ispc" });
    return send("api/shares", 200, { method: "POST", body });
  };
  const [small, large] = [JSON.parse(await store(5_000)), JSON.parse(await store(500_000))];

  printHeading("request", "CPU, best round", "CPU, median round", "Cloudflare's limit");
  for (const [name, request] of Object.entries({
    "an asset, which does not start Go": () => send("favicon.svg", 200),
    "a malformed id, which does not reach R2": () => send("api/shares/x", 404),
    "read 5 kB": () => send(`api/shares/${small.id}`, 200),
    "store 5 kB": () => store(5_000),
    "read 500 kB": () => send(`api/shares/${large.id}`, 200),
    "store 500 kB": () => store(500_000),
  })) {
    const times = await measure(pid, request);
    const cells = [times[0], times[rounds >> 1]].map((time) => `${time?.toFixed(1)} ms`);
    printRow(name, ...cells, name.startsWith("an asset") ? "none" : "10 ms on the free plan");
  }
}

/** The mean CPU time of a request in each round, least first. */
async function measure(pid: number, request: () => Promise<unknown>): Promise<number[]> {
  const time = async (count: number) => {
    const before = cpuMilliseconds(pid);
    for (let i = 0; i < count; i++) await request();
    return (cpuMilliseconds(pid) - before) / count;
  };
  await time(warmUps);
  const times = [];
  for (let round = 0; round < rounds; round++) times.push(await time(requestsPerRound));
  return times.sort((a, b) => a - b);
}

console.log(`${cpus()[0]?.model}. Times include miniflare's routing and its simulation of R2.`);
reportSizes();
const worker = await createLocalWorker(process.cwd());
try {
  await reportTimes((await worker.listen()).url);
} finally {
  await worker.close();
}
