// The worker that detects the corner indices in a picture.

import { findSpots, scaleSpot, sizeOf } from "./finder.js";
import { networkFrom } from "./network.js";
import { brightnessOf, pyramid, sharpnessOf } from "./pixels.js";
import { readIndex } from "./reader.js";

const PYRAMID_LEVELS = 3;
const MAX_SPOTS = 220;
const SURE = 0.8;
const CARDS_IN_PACK = 36;

async function load(name) {
  const response = await fetch(new URL(`../../photo/${name}.bin`, import.meta.url));
  if (!response.ok) throw new Error(response.statusText);
  return networkFrom(await response.arrayBuffer());
}

const networks = Promise.all(["finder", "reader"].map(load));

/** Non-maximum suppression: of the spots that lie on the same index, keeps the first. */
function withoutDuplicates(spots, minDistance) {
  const kept = [];
  const overlaps = (a, b) => Math.hypot(a.x - b.x, a.y - b.y) < minDistance * sizeOf(b);
  for (const spot of spots) {
    if (!kept.some((b) => overlaps(spot, b))) kept.push(spot);
  }
  return kept;
}

function detectIndices(picture, finder, reader) {
  // The finder works at half size and below. The reader needs the full resolution.
  const pictures = pyramid(picture, PYRAMID_LEVELS);
  const readings = [];
  const isSure = ({ cards }) => cards[0][1] > SURE;
  for (const inBlack of [false, true]) {
    const known = readings.filter(isSure);
    const count = new Set(known.map(({ cards }) => cards[0][0])).size;
    // The second search is for the coloured or faint indices of cards that are still missing.
    if (inBlack && (count === 0 || count >= CARDS_IN_PACK)) break;
    const spots = pictures
      .slice(1)
      .flatMap((each, level) =>
        findSpots(each, finder, inBlack).map((spot) => scaleSpot(spot, 2 ** (level + 1))),
      )
      .sort((a, b) => b.heat - a.heat);
    const fresh = withoutDuplicates([...known, ...spots], 0.3).filter(({ cards }) => !cards);
    readings.push(
      ...fresh.slice(0, MAX_SPOTS).flatMap((spot) => readIndex(spot, pictures, reader) ?? []),
    );
  }
  readings.sort((a, b) => b.cards[0][1] - a.cards[0][1]);
  return {
    width: picture.width,
    height: picture.height,
    light: brightnessOf(pictures.at(-1)),
    sharpness: sharpnessOf(pictures[1], pictures.at(-1)),
    indices: withoutDuplicates(readings, 0.42),
  };
}

// With `spots`, the message asks only for those to be read.
addEventListener("message", async ({ data: { picture, spots }, ports: [reply] }) => {
  try {
    const [finder, reader] = await networks;
    const readings = spots?.map((spot) => readIndex(spot, [picture], reader));
    reply.postMessage(readings ?? detectIndices(picture, finder, reader));
  } catch {
    reply.postMessage(null);
  }
});
