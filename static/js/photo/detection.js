// From a picture's file to the corner indices in it. The picture goes no further than the worker.

const LONG_SIDE = 1920;
const MIN_SIDE = 16;

export class NotAPictureError extends Error {}

let started = null;

/** Fetches the reader, so that it is there by the time that the picture is. */
export function startReader() {
  if (!started) {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    const failure = new Promise((resolve) => worker.addEventListener("error", () => resolve(null)));
    started = { worker, failure };
  }
  return started;
}

/** A canvas, turned as the camera was held. A whole photograph is more than iOS allows one. */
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
  // The next try fetches it again.
  worker.terminate();
  started = null;
  throw new Error("The card reader did not start");
}

/** As `scorekeeper/formats/sightings.py` reads it. Short, since it travels in an address. */
export function asText({ width, height, light, sharpness, indices }) {
  const lines = indices.map(({ x, y, dx, dy, cards }) => {
    const odds = cards.map(([card, probability]) => `${card}.${Math.round(probability * 1000)}`);
    return [...[x, y, dx, dy].map(Math.round), ...odds].join(" ");
  });
  return [[width, height, light, sharpness].join(" "), ...lines].join("_");
}
