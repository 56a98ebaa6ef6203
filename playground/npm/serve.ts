#!/usr/bin/env node
// The npm package's command. It serves the static site, so Share puts programs in the link.

import { createHash } from "node:crypto";
import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { extname } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { readDirectory } from "./directory";

const usage = "usage: lanewise-playground [serve] [--addr HOST:PORT]";

const mediaTypes: Record<string, string> = {
  ".css": "text/css; charset=utf-8",
  ".html": "text/html; charset=utf-8",
  ".jpg": "image/jpeg",
  ".js": "text/javascript; charset=utf-8",
  ".svg": "image/svg+xml",
  ".txt": "text/plain; charset=utf-8",
  ".wasm": "application/wasm",
};

/** Responds from memory, so that no request can name a file outside the site. */
function serveFiles(files: Map<string, Buffer>): RequestListener {
  return (request, response) => {
    const name = request.url?.split("?")[0]?.slice(1) || "index.html";
    const content = files.get(name);
    if (!content) return response.writeHead(404).end("Not found\n");
    if (request.method !== "GET" && request.method !== "HEAD") {
      return response.writeHead(405, { Allow: "GET, HEAD" }).end();
    }
    const version = `"${createHash("sha256").update(content).digest("base64url")}"`;
    response.writeHead(request.headers["if-none-match"] === version ? 304 : 200, {
      "Access-Control-Allow-Origin": "*", // for embeds
      "Cache-Control": "no-cache",
      "Content-Type": mediaTypes[extname(name)] ?? "application/octet-stream",
      // These three allow threads.
      "Cross-Origin-Embedder-Policy": "require-corp",
      "Cross-Origin-Opener-Policy": "same-origin",
      "Cross-Origin-Resource-Policy": "cross-origin",
      ETag: version,
      "X-Content-Type-Options": "nosniff",
    });
    return response.end(content);
  };
}

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { addr: { type: "string" }, help: { type: "boolean", short: "h" } },
  });
  if (values.help) return console.log(usage);
  if (!["", "serve"].includes(positionals.join(" "))) throw new Error("unknown command");
  const [, host, port] = /^(.+):(\d+)$/.exec(values.addr ?? "127.0.0.1:8080") ?? [];
  if (!host) throw new Error("--addr must be HOST:PORT");

  const files = readDirectory(fileURLToPath(new URL("../site", import.meta.url)));
  files.set("offline.js", Buffer.alloc(0)); // web/offline/register.ts says why
  const server = createServer(serveFiles(files)).setTimeout(30_000); // drops a stalled download
  await once(server.listen(Number(port), host.replace(/^\[|\]$/g, "")), "listening");
  console.log(`The playground is at http://${host}:${(server.address() as AddressInfo).port}/`);
}

main().catch((error: Error) => {
  console.error(`lanewise-playground: ${error.message}\n${usage}`);
  process.exitCode = 2;
});
