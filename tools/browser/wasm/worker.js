// The other end of remote.js.
import { Outflank } from "./outflank.js";

/** @type {Promise<any>} */
let library;

addEventListener("message", async ({ data: { module, weights, method, subject, options } }) => {
  library ??= Outflank.start(module);
  try {
    const outflank = await library;
    for (const [part, bytes] of weights) outflank.addWeights(part, bytes);
    const progress = (/** @type {unknown} */ report) => postMessage({ report });
    postMessage({ value: outflank[method](subject, { ...options, progress }) });
  } catch (error) {
    postMessage({ error: error instanceof Error ? error.message : String(error) });
  }
});
