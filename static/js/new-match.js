// The new match form: earlier players in one tap, and the draw for the first jack.

import { openDraft } from "./draft.js";
import { clearNotice, errorMessage, showNotice } from "./notices.js";
import { parseFragment, swapRegions } from "./regions.js";
import { ajax } from "./server.js";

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
  const draft = openDraft(form, "new match");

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
    // Opens each folded section that holds a choice.
    if (advice) document.getElementById("more-players").open = true;
    if (hands.value || rules.querySelector(":checked")) rules.open = true;
    for (const chip of chips) {
      const isSeated = names.some(({ value }) => value === chip.dataset.name);
      chip.setAttribute("aria-pressed", isSeated);
    }
  }

  function changed() {
    draw();
    draft.save();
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
    const response = await ajax(`${drawButton.dataset.draw}?${query}`);
    if (signal.aborted) return;
    if (!response?.ok) return showNotice("draw", errorMessage(response));
    clearNotice("draw");
    const fragment = parseFragment(response.text);
    swapRegions(fragment);
    form.elements.dealer.value = fragment.firstElementChild.dataset.seat;
    document.getElementById("draw").scrollIntoView({ block: "nearest" });
    changed();
  });

  form.addEventListener("input", changed);
  form.addEventListener("submit", draft.discard);
  draft.restore();
  draw();
}
