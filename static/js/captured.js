// The card grid: choose a player, and tap their cards.

import { openEntry } from "./entry.js";
import { errorNamed, validateNoTrump, validateTricks } from "./validation.js";

export function start(signal) {
  const { form, changed, init } = openEntry(signal);
  const boxes = [...form.querySelectorAll(".seat")];
  const grid = form.querySelector(".grid");
  const wholePack = form.elements.whole_pack;
  const lastTrick = form.elements.last_trick;
  const { offered } = form.elements;
  let seats = [];
  const cards = [...form.querySelectorAll("[data-card]")];

  // Seats in the order in which they were chosen, with the active seat last.
  let byRecency = [...boxes.keys()];

  const pileField = (seat) => form.elements[`pile_${seat}`];
  const pile = (seat) => pileField(seat).value.split(" ").filter(Boolean);
  const restSeat = () => Number(form.elements.rest.value);
  const ownerOf = (card) => seats.find((seat) => pile(seat).includes(card.dataset.card));
  let active;

  function pointsOf({ dataset }) {
    const trump = form.elements.trump.value;
    if (trump === "none") return Number(dataset.noTrump);
    return Number(dataset.suit === trump ? dataset.trump : dataset.plain);
  }

  function draw() {
    seats = [...boxes.keys()].filter((seat) => !boxes[seat].hidden);
    if (!seats.includes(restSeat())) form.elements.rest.value = seats.at(-1);
    if (!seats.includes(active)) active = seats.find((seat) => seat !== restSeat());
    const bonus = (seat) => (lastTrick?.value === `${seat}` ? Number(lastTrick.dataset.bonus) : 0);
    const points = [...boxes.keys()].map(bonus);
    grid.classList.toggle("counting", !wholePack.checked);
    for (const card of cards) {
      const owner = ownerOf(card);
      // Untapped cards go to the "rest" seat, and are marked only while that seat is active.
      const box = boxes[owner ?? (active === restSeat() ? active : undefined)];
      points[owner ?? restSeat()] += pointsOf(card);
      card.className = box?.dataset.colour ?? "";
      card.hidden = !wholePack.checked && pointsOf(card) === 0;
      card.setAttribute("aria-pressed", Boolean(box));
      card.querySelector("i").textContent = box?.dataset.mark ?? "";
      card.querySelector("[data-owner]").textContent = box?.dataset.name ?? "";
      const value = card.querySelector("small");
      value.textContent = pointsOf(card) || "";
      value.classList.toggle("raised", pointsOf(card) !== Number(card.dataset.plain));
    }
    for (const [seat, box] of boxes.entries()) {
      box.querySelector("strong").textContent = points[seat];
      box.classList.toggle("rest", seat === restSeat());
      box.classList.toggle("active", seat === active);
      box.setAttribute("aria-pressed", seat === active);
    }
  }

  /**
   * If the chosen seat was getting the untapped cards, a seat with an empty pile gets them instead.
   */
  function choose(seat) {
    active = seat;
    byRecency = [...byRecency.filter((each) => each !== seat), seat];
    const untapped = byRecency.find(
      (each) => each !== seat && seats.includes(each) && pile(each).length === 0,
    );
    if (seat === restSeat() && untapped !== undefined) form.elements.rest.value = untapped;
  }

  function tap(card) {
    const owner = ownerOf(card);
    const name = card.dataset.card;
    // Records which cards the player has been shown. If a hidden card gains points later, as the
    // nine of a new trump does, Python asks who took it.
    const seen = offered.value ? [card] : cards.filter(({ hidden }) => !hidden);
    const names = [...offered.value.split(" "), ...seen.map(({ dataset }) => dataset.card)];
    offered.value = [...new Set(names)].join(" ").trim();
    for (const seat of boxes.keys()) {
      pileField(seat).value = pile(seat)
        .filter((each) => each !== name)
        .join(" ");
    }
    if (owner !== active && active !== restSeat()) {
      pileField(active).value = [...pile(active), name].join(" ");
    }
  }

  form.addEventListener("click", ({ target }) => {
    const box = target.closest(".seat");
    const card = target.closest("[data-card]");
    if (box) choose(boxes.indexOf(box));
    if (card) tap(card);
    if (box || card) changed();
  });

  for (const field of [wholePack, lastTrick]) field?.addEventListener("change", () => changed());

  function summary() {
    const describe = (box) => `${box.dataset.name} ${box.querySelector("strong").textContent}`;
    return seats.map((seat) => describe(boxes[seat]));
  }

  function validate() {
    if (!form.elements.trump.value) return errorNamed("trump");
    if (lastTrick?.value === "") return errorNamed("last trick");
    const needsTrickCount = (seat) => {
      if (wholePack.checked) return seat !== restSeat() && pile(seat).length === 0;
      return boxes[seat].querySelector("strong").textContent === "0";
    };
    return validateNoTrump(form) || validateTricks(form, seats.filter(needsTrickCount));
  }

  init({ draw, summary, validate });
}
