// What a corner index says. `training/reading.py` says what the network was taught.

import { enlarged, sizeOf } from "./finding.js";
import { turnedCrop } from "./pixels.js";

const RANKS = "2 3 4 5 6 7 8 9 10 J Q K A".split(" ");
const SUITS = "S H D C".split(" ");
const IS_INDEX = RANKS.length + SUITS.length;
const [CROP_WIDTH, CROP_HEIGHT, INDEX_IN_CROP] = [24, 40, 17];
const LARGEST_INDEX = 26;

const HOPELESS = 0.03;
const CERTAIN = 0.97;
const WORTH_TELLING = 0.004;
const MOST_TOLD = 4;
const FURTHER_LOOKS = [1, 0.9, 1.12];

/** The spot, put right, with its likeliest `cards` as [card, odds]. Null if it is no index. */
export function readingAt(found, pictures, reader) {
  const first = look(found, pictures, reader);
  if (first.isIndex < HOPELESS) return null;
  let { spot } = first;
  const looks = [];
  let cards = likeliestCards([first]);
  for (const times of FURTHER_LOOKS) {
    if (cards[0]?.[1] > CERTAIN) break;
    const next = look({ ...spot, dx: spot.dx * times, dy: spot.dy * times }, pictures, reader);
    if (next.isIndex < HOPELESS && first.isIndex < 0.5) return null;
    if (looks.length === 0) spot = next.spot;
    looks.push(next);
    cards = likeliestCards(looks);
  }
  return cards.length > 0 ? { ...spot, cards } : null;
}

function look(spot, pictures, reader) {
  const halved = Math.ceil(Math.log2(sizeOf(spot) / LARGEST_INDEX));
  const level = Math.min(Math.max(halved, 0), pictures.length - 1);
  const { x, y, dx, dy } = enlarged(spot, 2 ** -level);
  const rows = { x, y, dx: dx / INDEX_IN_CROP, dy: dy / INDEX_IN_CROP };
  const crop = turnedCrop(pictures[level], rows, CROP_WIDTH, CROP_HEIGHT);
  const answer = [...reader(evenlyLit(crop)).values];
  return {
    ranks: shares(answer.slice(0, RANKS.length)),
    suits: shares(answer.slice(RANKS.length, IS_INDEX)),
    isIndex: 1 / (1 + Math.exp(-answer[IS_INDEX])),
    spot: corrected(spot, ...answer.slice(IS_INDEX + 1)),
  };
}

function evenlyLit(crop) {
  const { values } = crop;
  const mean = sum(values) / values.length;
  const spread = Math.sqrt(sum(values.map((value) => (value - mean) ** 2)) / values.length);
  return { ...crop, values: values.map((value) => (value - mean) / (spread + 4)) };
}

function corrected({ x, y, dx, dy }, along, across, growth, turn) {
  const [cos, sin] = [Math.cos(turn), Math.sin(turn)].map((each) => each * Math.exp(growth));
  return {
    x: x + along * dx - across * dy,
    y: y + along * dy + across * dx,
    dx: cos * dx - sin * dy,
    dy: cos * dy + sin * dx,
  };
}

function likeliestCards(looks) {
  const odds = (rank, suit) => {
    const each = looks.map(({ ranks, suits, isIndex }) => ranks[rank] * suits[suit] * isIndex);
    return sum(each) / looks.length;
  };
  return RANKS.flatMap((name, rank) => SUITS.map((sign, suit) => [name + sign, odds(rank, suit)]))
    .filter(([, share]) => share > WORTH_TELLING)
    .sort((one, other) => other[1] - one[1])
    .slice(0, MOST_TOLD);
}

const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);

function shares(logits) {
  const sizes = logits.map(Math.exp);
  const total = sum(sizes);
  return sizes.map((size) => size / total);
}
