// Fetches the zoom's files when the app asks for them. The browser decodes the pictures, off the
// main thread.

/** A file that has not arrived after this long has failed. */
const PATIENCE_MS = 90_000;

/**
 * Starts on whatever the app has newly asked for.
 * @param {App} app
 * @param {AbortSignal} signal ends the app's life
 */
export function supplyData(app, signal) {
  for (const name of app.takeRequests()) {
    load(name)
      .catch((error) => console.warn(`Yonder could not load ${name}:`, error))
      .then((file) => signal.aborted || app.deliver(name, file?.bytes, file?.width));
  }
}

/**
 * @param {string} name
 * @returns {Promise<{ bytes: Uint8Array, width?: number }>}
 */
async function load(name) {
  const response = await fetch(new URL(DATA[name], import.meta.url), { signal: AbortSignal.timeout(PATIENCE_MS) });
  if (!response.ok) throw new Error(`status ${response.status}`);
  if (!name.endsWith(".jpg")) return { bytes: new Uint8Array(await response.arrayBuffer()) };

  const picture = await createImageBitmap(await response.blob(), { colorSpaceConversion: "none" });
  const { width, height } = picture;
  const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error("no canvas to decode on");
  context.drawImage(picture, 0, 0);
  picture.close();
  return { bytes: new Uint8Array(context.getImageData(0, 0, width, height).data.buffer), width };
}
