// Detects the corner indices in a picture file, using a worker. The picture never leaves the
// browser.

const LONG_SIDE = 1920;
const MIN_SIDE = 16;

export class NotAPictureError extends Error {}

let started = null;

/** Starts the worker, so that its networks are loaded by the time that a picture is taken. */
export function startReader() {
  if (!started) {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    const failure = new Promise((resolve) => worker.addEventListener("error", () => resolve(null)));
    started = { worker, failure };
  }
  return started;
}

/**
 * Draws the file upright on a canvas, scaled, since iOS does not allow a canvas as large as a whole
 * photograph.
 */
export async function canvasOf(file) {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(file) });
  try {
    await new Promise((onload, onerror) => Object.assign(image, { onload, onerror }));
    const scale = LONG_SIDE / Math.max(image.naturalWidth, image.naturalHeight);
    const [width, height] = [image.naturalWidth, image.naturalHeight].map((side) => {
      return Math.max(MIN_SIDE, Math.round(side * scale));
    });
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    const context = canvas.getContext("2d", { willReadFrequently: true });
    context.imageSmoothingQuality = scale < 1 ? "medium" : "high";
    context.drawImage(image, 0, 0, width, height);
    return canvas;
  } catch (cause) {
    throw new NotAPictureError(file.name, { cause });
  } finally {
    URL.revokeObjectURL(image.src);
  }
}

/** Gives the picture's `width`, `height`, `light` and `sharpness`, and its `indices`. */
export async function detectIndices(canvas) {
  const { width, height } = canvas;
  const { data } = canvas.getContext("2d").getImageData(0, 0, width, height);
  const { worker, failure } = startReader();
  const { port1, port2 } = new MessageChannel();
  const reply = new Promise((resolve) => {
    port1.onmessage = (message) => resolve(message.data);
  });
  worker.postMessage({ width, height, data }, [data.buffer, port2]);
  const result = await Promise.race([reply, failure]);
  if (result) return result;
  // The next attempt starts a new worker.
  worker.terminate();
  started = null;
  throw new Error("The card reader did not start");
}

/**
 * The text that `scorekeeper/formats/sightings.py` parses. The format is short, since it is sent in
 * a URL.
 */
export function asText({ width, height, light, sharpness, indices }) {
  const lines = indices.map(({ x, y, dx, dy, cards }) => {
    const odds = cards.map(([card, probability]) => `${card}.${Math.round(probability * 1000)}`);
    return [...[x, y, dx, dy].map(Math.round), ...odds].join(" ");
  });
  return [[width, height, light, sharpness].join(" "), ...lines].join("_");
}
