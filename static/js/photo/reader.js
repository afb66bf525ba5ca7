// Reads the rank and suit of a corner index. `training/reading.py` trains the network.

import { scaleSpot, sizeOf } from "./finder.js";
import { rotatedCrop } from "./pixels.js";

const RANKS = "2 3 4 5 6 7 8 9 10 J Q K A".split(" ");
const SUITS = "S H D C".split(" ");
const IS_INDEX = RANKS.length + SUITS.length;
const [CROP_WIDTH, CROP_HEIGHT, INDEX_IN_CROP] = [24, 40, 17];
const MAX_INDEX_SIZE = 26;

const MIN_INDEX_PROBABILITY = 0.03;
const CERTAIN = 0.97;
const MIN_CARD_PROBABILITY = 0.004;
const MAX_CANDIDATES = 4;
const RETRY_SCALES = [1, 0.9, 1.12];

/**
 * The refined spot, with its likeliest `cards` as [card, probability]. Null if the spot is not an
 * index.
 */
export function readIndex(found, pictures, reader) {
  const first = classify(found, pictures, reader);
  if (first.isIndex < MIN_INDEX_PROBABILITY) return null;
  let { spot } = first;
  const results = [];
  let cards = likeliestCards([first]);
  for (const scale of RETRY_SCALES) {
    if (cards[0]?.[1] > CERTAIN) break;
    const next = classify({ ...spot, dx: spot.dx * scale, dy: spot.dy * scale }, pictures, reader);
    if (next.isIndex < MIN_INDEX_PROBABILITY && first.isIndex < 0.5) return null;
    if (results.length === 0) spot = next.spot;
    results.push(next);
    cards = likeliestCards(results);
  }
  return cards.length > 0 ? { ...spot, cards } : null;
}

function classify(spot, pictures, reader) {
  const halved = Math.ceil(Math.log2(sizeOf(spot) / MAX_INDEX_SIZE));
  const level = Math.min(Math.max(halved, 0), pictures.length - 1);
  const { x, y, dx, dy } = scaleSpot(spot, 2 ** -level);
  const rows = { x, y, dx: dx / INDEX_IN_CROP, dy: dy / INDEX_IN_CROP };
  const crop = rotatedCrop(pictures[level], rows, CROP_WIDTH, CROP_HEIGHT);
  const output = [...reader(normalise(crop)).values];
  return {
    ranks: softmax(output.slice(0, RANKS.length)),
    suits: softmax(output.slice(RANKS.length, IS_INDEX)),
    isIndex: 1 / (1 + Math.exp(-output[IS_INDEX])),
    spot: corrected(spot, ...output.slice(IS_INDEX + 1)),
  };
}

function normalise(crop) {
  const { values } = crop;
  const mean = sum(values) / values.length;
  const spread = Math.sqrt(sum(values.map((value) => (value - mean) ** 2)) / values.length);
  return { ...crop, values: values.map((value) => (value - mean) / (spread + 4)) };
}

function corrected({ x, y, dx, dy }, along, across, growth, angle) {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)].map((each) => each * Math.exp(growth));
  return {
    x: x + along * dx - across * dy,
    y: y + along * dy + across * dx,
    dx: cos * dx - sin * dy,
    dy: cos * dy + sin * dx,
  };
}

function likeliestCards(results) {
  const probabilityOf = (rank, suit) => {
    const each = results.map(({ ranks, suits, isIndex }) => ranks[rank] * suits[suit] * isIndex);
    return sum(each) / results.length;
  };
  return RANKS.flatMap((name, rank) =>
    SUITS.map((sign, suit) => [name + sign, probabilityOf(rank, suit)]),
  )
    .filter(([, probability]) => probability > MIN_CARD_PROBABILITY)
    .sort((a, b) => b[1] - a[1])
    .slice(0, MAX_CANDIDATES);
}

const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);

function softmax(logits) {
  const exponentials = logits.map(Math.exp);
  const total = sum(exponentials);
  return exponentials.map((each) => each / total);
}
