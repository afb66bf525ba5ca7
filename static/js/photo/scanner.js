// Reads the live camera frame by frame, as a QR scanner does, until two frames in a row agree.

import { parseFragment, swapRegions } from "../regions.js";
import { ajax, formParams, sleep } from "../server.js";
import { frameOf, playCamera } from "./camera.js";
import { asText, detectIndices, release } from "./detection.js";
import { placeLabels } from "./frames.js";

const PAUSE_MS = 150;

/**
 * Resolves to the frame's `text` and `canvas` once the result is certain, or to null if `signal`
 * aborts first. `onPlaying` runs when the camera has started.
 */
export async function scan(form, video, signal, onPlaying) {
  await playCamera(video, signal);
  if (!signal.aborted) onPlaying();
  let previous = "";
  while (!signal.aborted) {
    const frame = frameOf(video);
    const found = await detectIndices(frame).finally(() => release(frame));
    const text = asText(found);
    const result = signal.aborted ? "" : await showOutlines(form, text, signal);
    if (result && result === previous) return { text, canvas: found.canvas };
    previous = result;
    release(found.canvas);
    if (!result) await sleep(PAUSE_MS);
  }
  return null;
}

/** Has Python outline the frame's piles. Gives their points, or "" while anything is in doubt. */
async function showOutlines(form, text, signal) {
  const fields = formParams(form);
  for (const name of ["csrf_token", "owners", "told", "three_piles"]) fields.delete(name);
  fields.set("pictures", text);
  const outlines = document.getElementById("outlines");
  const response = await ajax(`${outlines.dataset.url}?${fields}`);
  if (!response?.ok || signal.aborted) return "";
  swapRegions(parseFragment(response.text), { guardsTaps: false });
  placeLabels(outlines);
  return outlines.dataset.result;
}
