// Card by card: tap the cards as they fall.

import { openEntry } from "./entry.js";
import { errorNamed } from "./validation.js";

export function start(signal) {
  const { form, changed, init } = openEntry(signal);
  const cards = [...form.querySelectorAll("[data-card]")];
  const undo = form.querySelector("[data-undo]");
  const { plays, revoke_stands: revokeStands, cut_from: cutFrom, cut_to: cutTo } = form.elements;

  const played = () => plays.value.split(" ").filter(Boolean);

  // "Deal again" and "Go back" truncate the list of plays, and Undo restores the whole list.
  const wasJustCut = () => cutFrom.value !== "" && plays.value === cutTo.value;

  function draw() {
    const gone = played();
    for (const card of cards) card.setAttribute("aria-disabled", gone.includes(card.dataset.card));
    undo.disabled = gone.length === 0 && !wasJustCut();
    if (!plays.value.startsWith(revokeStands.value)) revokeStands.value = "";
  }

  function record(order) {
    plays.value = order.join(" ");
    changed();
  }

  form.querySelector(".grid").addEventListener("click", ({ target }) => {
    const card = target.closest("[data-card]")?.dataset.card;
    if (card && !played().includes(card)) record([...played(), card]);
  });
  undo.addEventListener("click", () => {
    if (!wasJustCut()) return record(played().slice(0, -1));
    const whole = cutFrom.value.split(" ");
    cutFrom.value = "";
    record(whole);
  });

  init({ draw, validate: () => played().length < cards.length && errorNamed("cards") });
}
