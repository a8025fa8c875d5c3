// Which build this browser can run, and fetching it.

/** A download that delivers nothing for this long has failed. */
const STALL_MS = 30_000;

/**
 * The backends that the browser offers, best first. The next is probed only if it is asked for.
 * @returns {AsyncGenerator<Backend>}
 */
export async function* chooseBackend() {
  const adapter = navigator.gpu?.requestAdapter({ powerPreference: "low-power" });
  if (await adapter?.catch(() => null)) yield "webgpu";

  const context = document.createElement("canvas").getContext("webgl2");
  // The scene is drawn in half floats.
  const isUsable = ["EXT_color_buffer_float", "EXT_color_buffer_half_float"].some((name) =>
    context?.getExtension(name),
  );
  context?.getExtension("WEBGL_lose_context")?.loseContext();
  if (isUsable) yield "webgl2";
}

/**
 * Fetches and compiles one backend's build.
 * @param {Backend} backend
 * @param {(share: number) => void} onProgress
 * @returns {Promise<() => Promise<AppClass>>} a maker of fresh instances, each with its own memory
 */
export async function download(backend, onProgress) {
  const { glue, wasm, bytes } = BUNDLES[backend];
  const stall = new AbortController();
  let watchdog = setTimeout(() => stall.abort(), STALL_MS);
  let received = 0;
  /** @type {TransformStream<Uint8Array, Uint8Array>} */
  const counter = new TransformStream({
    transform(chunk, output) {
      clearTimeout(watchdog);
      watchdog = setTimeout(() => stall.abort(), STALL_MS);
      received += chunk.length;
      onProgress(received / bytes);
      output.enqueue(chunk);
    },
    flush: () => clearTimeout(watchdog),
  });

  // An import cannot be aborted, only given up on.
  const stalled = new Promise((_, reject) => (stall.signal.onabort = () => reject(stall.signal.reason)));
  const { makeGlue } = await Promise.race([import(new URL(glue, import.meta.url).href), stalled]);
  const response = await fetch(new URL(wasm, import.meta.url), { signal: stall.signal });
  if (!response.ok) throw new Error(`${wasm}: status ${response.status}`);
  // Not every host knows this type.
  const headers = { "content-type": "application/wasm" };
  const module = await WebAssembly.compileStreaming(new Response(response.body?.pipeThrough(counter), { headers }));
  return async () => {
    const bindings = makeGlue();
    await bindings({ module_or_path: module });
    return bindings.Yonder;
  };
}
