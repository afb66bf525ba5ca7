// The Card by card tab: tap the cards as they fall.

import { openEntry } from "./entry.js";

export function start(signal) {
  const { form, changed, begin } = openEntry(signal);
  const cards = [...form.querySelectorAll("[data-card]")];
  const undo = form.querySelector("[data-undo]");
  const { plays, revoke_stands: revokeStands } = form.elements;

  const played = () => plays.value.split(" ").filter(Boolean);

  function draw() {
    const gone = played();
    for (const card of cards) card.setAttribute("aria-disabled", gone.includes(card.dataset.card));
    undo.disabled = gone.length === 0;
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
  undo.addEventListener("click", () => record(played().slice(0, -1)));

  begin({ draw });
}
