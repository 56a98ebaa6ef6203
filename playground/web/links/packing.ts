// Packs text for a URL as zlib in base64url, which is also what Slang's own playground does.

import { decodeBase64, encodeBase64 } from "../encodings";
import { maxProgramBytes } from "./program";

const sizeLimit = `${maxProgramBytes / 1024} KiB`;

export async function pack(text: string): Promise<string> {
  const uncompressed = new Blob([text]);
  if (uncompressed.size > maxProgramBytes) throw new Error(`A link holds at most ${sizeLimit}.`);
  const packed = new Response(uncompressed.stream().pipeThrough(new CompressionStream("deflate")));
  const base64 = encodeBase64(new Uint8Array(await packed.arrayBuffer()));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** Stops at the size limit, since a short link can unpack to a thousand times its length. */
export async function unpack(packed: string): Promise<string> {
  const chunks: BlobPart[] = [];
  let size = 0;
  try {
    const bytes = decodeBase64(packed.replaceAll("-", "+").replaceAll("_", "/"));
    await streamInChunks(bytes)
      .pipeThrough(new DecompressionStream("deflate"))
      .pipeTo(
        new WritableStream({
          write(chunk) {
            size += chunk.length;
            if (size > maxProgramBytes) throw new RangeError();
            chunks.push(chunk);
          },
        }),
      );
  } catch {
    const isTooLarge = size > maxProgramBytes;
    throw new Error(
      isTooLarge ? `It unpacks to over ${sizeLimit}.` : "It is damaged or cut short.",
    );
  }
  return new Blob(chunks).text();
}

/** A browser inflates all of a chunk before it hands on any of it. */
function streamInChunks(bytes: Uint8Array<ArrayBuffer>): ReadableStream<BufferSource> {
  const chunkBytes = 1024;
  let at = 0;
  return new ReadableStream({
    pull(stream) {
      const chunk = bytes.subarray(at, at + chunkBytes);
      at += chunkBytes;
      if (chunk.length > 0) stream.enqueue(chunk);
      else stream.close();
    },
  });
}
