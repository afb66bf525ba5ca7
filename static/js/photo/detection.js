// Detects the corner indices in a picture, using a worker. The picture never leaves the browser.

const LONG_SIDE = 1920;
const MIN_SIDE = 16;

const MIN_PROBABILITY = 0.08;
const MAX_INDICES = 120;
// A second look cuts a square patch round each doubtful index from the full picture.
const DOUBTFUL_BELOW = 0.9;
const MAX_PATCHES = 24;
const PATCH_SIDE = 96;
const INDEX_IN_PATCH = 22;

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

/** The file as an image, which the browser turns upright. */
export async function imageOf(file) {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(file) });
  try {
    await new Promise((onload, onerror) => Object.assign(image, { onload, onerror }));
    return image;
  } catch (cause) {
    throw new NotAPictureError(file.name, { cause });
  } finally {
    URL.revokeObjectURL(image.src);
  }
}

/**
 * Reads an image or a canvas. Gives a scaled copy as `canvas`, and that copy's `width`, `height`,
 * `light`, `sharpness` and `indices`.
 */
export async function detectIndices(source) {
  // iOS does not allow a canvas as large as a whole photograph.
  const scale = LONG_SIDE / Math.max(source.width, source.height);
  const sides = [source.width, source.height].map((side) => Math.round(side * scale));
  const context = newContext(...sides.map((side) => Math.max(MIN_SIDE, side)));
  const { canvas } = context;
  context.imageSmoothingQuality = scale < 1 ? "medium" : "high";
  context.drawImage(source, 0, 0, canvas.width, canvas.height);
  const found = await askWorker(context);
  if (scale < 1) await lookAgain(found.indices, source, scale);
  const indices = found.indices
    .filter((index) => probabilityOf(index) > MIN_PROBABILITY)
    .sort((a, b) => probabilityOf(b) - probabilityOf(a))
    .slice(0, MAX_INDICES);
  return { ...found, indices, canvas };
}

/** Safari is slow to free a canvas, and allows only so many. */
export function release(canvas) {
  canvas.width = 0;
}

const probabilityOf = (index) => index.cards[0]?.[1] ?? 0;

function newContext(width, height) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  return canvas.getContext("2d", { willReadFrequently: true });
}

/** Replaces the `cards` of doubtful indices with what the full picture shows. */
async function lookAgain(indices, source, scale) {
  const doubtful = indices
    .filter((index) => probabilityOf(index) < DOUBTFUL_BELOW)
    .slice(0, MAX_PATCHES);
  if (doubtful.length === 0) return;
  const context = newContext(PATCH_SIDE, PATCH_SIDE * doubtful.length);
  const spots = doubtful.map(({ x, y, dx, dy }, at) => {
    const zoom = INDEX_IN_PATCH / Math.hypot(dx, dy);
    const side = PATCH_SIDE / zoom / scale;
    const [left, top] = [x, y].map((middle) => (middle + 0.5) / scale - side / 2);
    context.drawImage(source, left, top, side, side, 0, at * PATCH_SIDE, PATCH_SIDE, PATCH_SIDE);
    const middle = (PATCH_SIDE - 1) / 2;
    return { x: middle, y: at * PATCH_SIDE + middle, dx: dx * zoom, dy: dy * zoom };
  });
  const readings = await askWorker(context, spots).finally(() => release(context.canvas));
  doubtful.forEach((index, at) => {
    index.cards = readings[at]?.cards ?? [];
  });
}

async function askWorker(context, spots) {
  const { width, height } = context.canvas;
  const { data } = context.getImageData(0, 0, width, height);
  const { worker, failure } = startReader();
  const { port1, port2 } = new MessageChannel();
  const reply = new Promise((resolve) => {
    port1.onmessage = (message) => resolve(message.data);
  });
  worker.postMessage({ picture: { width, height, data }, spots }, [data.buffer, port2]);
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
