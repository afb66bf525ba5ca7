// Choosing a hand shows that hand's dealer.

export function start() {
  const hand = document.querySelector("select[name=hand]");
  hand?.addEventListener("change", () => {
    hand.form.elements.dealer.value = hand.selectedOptions[0].dataset.dealer;
  });
}
