// The new match form: earlier players in one tap, and the draw for the first jack.

import { draftOf } from "./draft.js";
import { clearNotice, showNotice } from "./notices.js";
import { parse, swapRegions } from "./regions.js";
import { ask, troubleWith } from "./server.js";

export function start(signal) {
  const form = document.getElementById("new-match");
  const names = [...form.querySelectorAll("[name^=player_]")];
  const chips = [...form.querySelectorAll("[data-name]")];
  const dealerLabels = [...form.querySelectorAll("[name=dealer] + span")];
  const seatLabels = dealerLabels.map((label) => label.textContent);
  const lengths = [...form.querySelectorAll("[data-size]")];
  const rules = document.getElementById("house-rules");
  const { hands } = form.elements;
  const usualHands = hands.placeholder;
  const isTaken = (name) => name.required || name.value.trim() !== "";
  const draft = draftOf(form, "new match");

  function draw() {
    for (const [seat, label] of dealerLabels.entries()) {
      label.textContent = names[seat].value.trim() || seatLabels[seat];
      label.parentElement.hidden = !isTaken(names[seat]);
    }
    if (!isTaken(names[form.elements.dealer.value])) form.elements.dealer.value = 0;
    const size = names.filter(isTaken).length;
    const advice = lengths.find(({ dataset }) => Number(dataset.size) === size);
    for (const length of lengths) length.hidden = length !== advice;
    hands.placeholder = advice?.dataset.hands ?? usualHands;
    // What has been chosen is never folded out of sight.
    if (advice) document.getElementById("more-players").open = true;
    if (hands.value || rules.querySelector(":checked")) rules.open = true;
    for (const chip of chips) {
      const isSeated = names.some(({ value }) => value === chip.dataset.name);
      chip.setAttribute("aria-pressed", isSeated);
    }
  }

  function changed() {
    draw();
    draft.keep();
  }

  for (const chip of chips) {
    chip.addEventListener("click", () => {
      const seated = names.find(({ value }) => value === chip.dataset.name);
      const field = seated ?? names.find(({ value }) => value.trim() === "");
      if (field) field.value = seated ? "" : chip.dataset.name;
      changed();
    });
  }

  const drawButton = form.querySelector("[data-draw]");
  drawButton.addEventListener("click", async () => {
    const query = new URLSearchParams(names.map(({ name, value }) => [name, value]));
    const answer = await ask(`${drawButton.dataset.draw}?${query}`);
    if (signal.aborted) return;
    if (!answer?.ok) return showNotice("draw", troubleWith(answer));
    clearNotice("draw");
    const drawn = parse(answer.text);
    swapRegions(drawn);
    form.elements.dealer.value = drawn.firstElementChild.dataset.seat;
    document.getElementById("draw").scrollIntoView({ block: "nearest" });
    changed();
  });

  form.addEventListener("input", changed);
  form.addEventListener("submit", draft.discard);
  draft.restore();
  draw();
}
