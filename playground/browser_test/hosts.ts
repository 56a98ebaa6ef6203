// Starts the two servers that keep shares, each on loopback and with storage of its own.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { copyFile, mkdtemp, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createLocalWorker } from "../worker/local";
import { checkout } from "./sandbox";

export interface Host {
  url: string;
  /** The keys in its storage. */
  keys(): Promise<string[]>;
  /** Changes its storage behind its back. */
  plant(key: string, value: string): Promise<void>;
  close(): Promise<void>;
}

/** dist/lanewise, alone in a directory outside the checkout, and with no environment but its home. */
export class Install implements Host {
  url = "";
  private stop?: (signal: NodeJS.Signals) => Promise<number | null>;

  private constructor(readonly directory: string) {}

  static async create(): Promise<Install> {
    const directory = await mkdtemp(join(tmpdir(), "lanewise-"));
    await copyFile(join(checkout, "dist/lanewise"), join(directory, "lanewise"));
    return new Install(directory);
  }

  /** `before` is a shell command. */
  async serve(flags = "--data data", before = ":"): Promise<this> {
    const script = `${before}; exec ./lanewise serve --addr 127.0.0.1:0 ${flags}`;
    const child = spawn("/bin/sh", ["-c", script], {
      cwd: this.directory,
      env: { HOME: this.directory },
      stdio: ["ignore", "pipe", "inherit"],
    });
    const exited = once(child, "exit");
    this.stop = async (signal) => {
      child.kill(signal);
      return (await exited)[0];
    };
    const [announcement] = await Promise.race([once(child.stdout, "data"), exited]);
    this.url = String(announcement).match(/http:\S+/)?.[0] ?? "";
    if (!this.url) throw new Error(`lanewise serve ended with status ${announcement}`);
    return this;
  }

  /** Gives the exit status. */
  kill(signal: NodeJS.Signals) {
    return this.stop?.(signal);
  }

  async keys() {
    const paths = await readdir(join(this.directory, "data"), { recursive: true });
    return paths.filter((path) => path.includes("/")).sort();
  }

  read(key: string) {
    return readFile(join(this.directory, "data", key), "utf8");
  }

  plant(key: string, value: string) {
    return writeFile(join(this.directory, "data", key), value);
  }

  async close() {
    await this.kill("SIGKILL");
    await rm(this.directory, { recursive: true });
  }
}

/** The part of R2 used here. Wrangler's own types need a package that it does not install. */
interface Bucket {
  list(): Promise<{ objects: { key: string }[] }>;
  put(key: string, value: string): Promise<void>;
}

async function startWorker(): Promise<Host> {
  const worker = await createLocalWorker(checkout);
  const url = (await worker.listen()).url.href;
  const bucket = (await worker.getWorker<{ SHARES: Bucket }>().getEnv()).SHARES;
  return {
    url,
    keys: async () => (await bucket.list()).objects.map(({ key }) => key),
    plant: (key, value) => bucket.put(key, value),
    close: () => worker.close(),
  };
}

export const hosts: Record<string, () => Promise<Host>> = {
  "lanewise serve": async () => (await Install.create()).serve("--data data --behind-proxy"),
  "the Worker": startWorker,
};

export function programOf(text: string, main = "main.ispc") {
  return { files: { [main]: text }, main };
}

let clients = 0;

/** Each client has an address, and so a rate limit, of its own. */
export class Client {
  private readonly address = `2001:db8:${(++clients).toString(16)}::1`;

  constructor(private readonly host: { url: string }) {}

  post(body: BodyInit, headers: Record<string, string> = {}): Promise<Response> {
    return fetch(`${this.host.url}api/shares`, {
      method: "POST",
      body,
      headers: { "X-Forwarded-For": this.address, "CF-Connecting-IP": this.address, ...headers },
    });
  }

  async store(program: object): Promise<string> {
    const response = await this.post(JSON.stringify(program));
    if (!response.ok) throw new Error(`${response.status} ${await response.text()}`);
    return (await response.json()).id;
  }

  get(id: string): Promise<Response> {
    return fetch(`${this.host.url}api/shares/${id}`);
  }

  async read(id: string) {
    return (await this.get(id)).json();
  }
}
