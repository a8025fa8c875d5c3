// Fetches the zoom's files when the app asks for them. The browser decodes the pictures, off the
// main thread.

import { fetchFile, reloadIfRedeployed } from "./bundle.js";

/** A file that has not arrived after this long has failed. */
const PATIENCE_MS = 90_000;

/** @type {Set<string>} */
const failed = new Set();

/**
 * Starts on whatever the app has newly asked for.
 * @param {App} app
 * @param {AbortSignal} signal ends the app's life
 */
export function supplyData(app, signal) {
  for (const name of app.takeRequests()) {
    load(name)
      .catch((error) => {
        console.warn(`Yonder could not load ${name}: ${error}`);
        failed.add(name);
        reloadIfRedeployed();
      })
      .then((file) => {
        if (signal.aborted) return;
        if (file instanceof ImageBitmap) app.deliverPicture(name, file, file.width, file.height);
        else app.deliver(name, file ?? undefined);
      });
  }
}

/**
 * @param {string} name
 * @returns {Promise<Uint8Array | ImageBitmap>}
 */
async function load(name) {
  const response = await fetchFile(DATA[name], AbortSignal.timeout(PATIENCE_MS), failed.delete(name));
  if (!name.endsWith(".jpg")) return new Uint8Array(await response.arrayBuffer());
  return createImageBitmap(await response.blob(), { colorSpaceConversion: "none" });
}
