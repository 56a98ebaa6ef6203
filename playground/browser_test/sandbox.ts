// A directory outside the checkout in which to install Lanewise as a user would.

import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { expect } from "@playwright/test";
import { test as base, type Playground, printing } from "./playground";

export const checkout = fileURLToPath(new URL("../..", import.meta.url));

export class Sandbox {
  readonly directory = mkdtempSync(join(tmpdir(), "lanewise-"));
  /** All settings go here, so that the user's own stay as they are. */
  env: NodeJS.ProcessEnv = {
    ...process.env,
    GIT_ALLOW_PROTOCOL: "file",
    GIT_CONFIG_GLOBAL: "/dev/null",
    npm_config_audit: "false",
    npm_config_prefer_offline: "true",
    npm_config_update_notifier: "false",
  };
  private readonly stops: (() => unknown)[] = [];

  path(...names: string[]): string {
    return join(this.directory, ...names);
  }

  /** Gives the command's standard output, or fails with its standard error. */
  async run(command: string[], cwd = this.directory, env = this.env): Promise<string> {
    const [program = "", ...values] = command;
    return (await promisify(execFile)(program, values, { cwd, env })).stdout.trim();
  }

  /** Commits the checkout's source to a new repository, and gives its URL. */
  async publish(): Promise<string> {
    const repository = this.path("repository");
    const list = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"];
    for (const name of (await this.run(list, checkout, process.env)).split("\0")) {
      const file = join(checkout, name);
      if (name && existsSync(file)) cpSync(file, join(repository, name));
    }
    const author = ["-c", "user.name=Test", "-c", "user.email=test@example.com"];
    await this.run(["git", "init", "--initial-branch=main"], repository);
    await this.run(["git", "add", "."], repository);
    await this.run(["git", ...author, "commit", "--quiet", "--message=Release"], repository);
    return pathToFileURL(repository).href;
  }

  /** Starts a server. `progress` is what it said on standard error before it gave its URL. */
  async start([program = "", ...values]: string[], env = this.env) {
    const child = spawn(program, [...values, "--addr", "127.0.0.1:0"], {
      cwd: this.directory,
      env,
    });
    this.stops.push(() => child.kill());
    let progress = "";
    child.stderr.on("data", (text) => {
      progress += text;
    });
    const [announcement] = await Promise.race([once(child.stdout, "data"), once(child, "close")]);
    const url = String(announcement).match(/http:\S+/)?.[0];
    if (!url) throw new Error(`${program} ended with status ${announcement}: ${progress}`);
    return { url, progress };
  }

  /** Serves the directory "www" as the plainest server does, with no word on caching but a date. */
  async serveFiles(): Promise<FileServer> {
    mkdirSync(this.path("www"), { recursive: true });
    const control: FileServer = { url: "", state: "up" };
    const server = createServer((request, response) => {
      if (control.state === "silent") return;
      if (control.state === "down") return request.socket.destroy();
      const { pathname } = new URL(request.url ?? "", control.url);
      const file = this.path("www", pathname.replace(/\/$/, "/index.html"));
      if (!existsSync(file)) return response.writeHead(404).end();
      response.setHeader("Content-Type", mediaTypes[extname(file)] ?? "application/octet-stream");
      // So old a file stays fresh in a browser's cache for years.
      response.setHeader("Last-Modified", "Sat, 01 Jan 2000 00:00:00 GMT");
      return response.end(readFileSync(file));
    });
    this.stops.push(() => server.close().closeAllConnections());
    await once(server.listen(0, "127.0.0.1"), "listening");
    control.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
    return control;
  }

  remove(): void {
    for (const stop of this.stops) stop();
    rmSync(this.directory, { recursive: true, maxRetries: 3 });
  }
}

interface FileServer {
  url: string;
  state: "up" | "down" | "silent";
}

const mediaTypes: Record<string, string> = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".wasm": "application/wasm",
};

/** Opens the playground, types a program, and sees its output. */
export async function expectToWork(playground: Playground, url: string): Promise<void> {
  await playground.open(`${url}?example=lanes`);
  await expect(playground.output).toContainText("This gang has 8 lanes.");
  await playground.write(printing("typed here"));
  await expect(playground.output).toHaveText("typed here");
}

export const test = base.extend<{ sandbox: Sandbox }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from it.
  sandbox: async ({}, use) => {
    const sandbox = new Sandbox();
    await use(sandbox);
    sandbox.remove();
  },
});
