// Sees the corner indices in a picture, away from the page's own thread.

import { enlarged, sizeOf, spotsIn } from "./finding.js";
import { networkFrom } from "./network.js";
import { halvings, lightOf, sharpnessOf } from "./pixels.js";
import { readingAt } from "./reading.js";

const HALVINGS = 3;
const MOST_SPOTS = 220;
const MOST_INDICES = 120;
const LEAST_ODDS = 0.08;

async function load(name) {
  const response = await fetch(new URL(`../../photo/${name}.bin`, import.meta.url));
  if (!response.ok) throw new Error(response.statusText);
  return networkFrom(await response.arrayBuffer());
}

const networks = Promise.all(["finder", "reader"].map(load));

/** The first of each group that lies on one index. */
function distinct(spots, apart) {
  const kept = [];
  const isOn = (one, other) => Math.hypot(one.x - other.x, one.y - other.y) < apart * sizeOf(other);
  for (const spot of spots) {
    if (!kept.some((other) => isOn(spot, other))) kept.push(spot);
  }
  return kept;
}

function see(picture, finder, reader) {
  // The finder makes do with half the size. The reader needs all the detail that there is.
  const pictures = halvings(picture, HALVINGS);
  const spots = pictures
    .slice(1)
    .flatMap((each, at) => spotsIn(each, finder).map((spot) => enlarged(spot, 2 ** (at + 1))))
    .sort((one, other) => other.heat - one.heat);
  const readings = distinct(spots, 0.3)
    .slice(0, MOST_SPOTS)
    .map((spot) => readingAt(spot, pictures, reader))
    .filter((reading) => reading?.cards[0][1] > LEAST_ODDS)
    .sort((one, other) => other.cards[0][1] - one.cards[0][1]);
  return {
    width: picture.width,
    height: picture.height,
    light: lightOf(pictures.at(-1)),
    sharpness: sharpnessOf(pictures[1], pictures.at(-1)),
    indices: distinct(readings, 0.42).slice(0, MOST_INDICES),
  };
}

addEventListener("message", async ({ data: picture, ports: [reply] }) => {
  try {
    reply.postMessage(see(picture, ...(await networks)));
  } catch {
    reply.postMessage(null);
  }
});
