// Fetches the site's own programs.

export async function fetchFile(url: URL): Promise<Response> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url.pathname}: HTTP ${response.status}`);
  return response;
}

/** Compiles a module as it arrives, and reports the size of each chunk. */
export async function loadModule(
  url: URL,
  onBytes: (count: number) => void = () => {},
): Promise<WebAssembly.Module> {
  const response = await fetchFile(url);
  const counter = new WritableStream<Uint8Array>({ write: (chunk) => onBytes(chunk.length) });
  const counting = response.clone().body?.pipeTo(counter);
  const [module] = await Promise.all([WebAssembly.compileStreaming(response), counting]);
  return module;
}

/** Remembers a download, unless it fails. */
export function once<T>(load: (attempt: number) => Promise<T>): () => Promise<T> {
  let loading: Promise<T> | undefined;
  let attempt = 0;
  return () => {
    loading ??= load(attempt++).catch((error) => {
      loading = undefined;
      throw error;
    });
    return loading;
  };
}

const scripts: Record<string, () => Promise<string>> = {};

/**
 * Returns a local address for a worker's script, which is fetched once. Workers can then be
 * replaced without the network, and started by a page of any origin.
 */
export function loadWorkerScript(url: URL): Promise<string> {
  const load =
    scripts[url.href] ?? once(async () => URL.createObjectURL(await (await fetchFile(url)).blob()));
  scripts[url.href] = load;
  return load();
}
