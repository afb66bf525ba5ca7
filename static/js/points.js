// The Points tab: three totals and a keypad.

import { openEntry } from "./entry.js";
import { forgetForms } from "./kept.js";
import { setCookie } from "./server.js";

const HALF_TYPED_MS = 900;

export function start(signal) {
  const { form, changed, begin } = openEntry(signal);
  const seats = form.querySelector(".seats");
  const inputs = [...seats.querySelectorAll("input")];
  const ofThosePlaying = () => inputs.filter((input) => !input.closest(".seat").hidden);
  let totals = ofThosePlaying();
  const countAll = form.elements.count_all;

  let active = totals[0];
  let replacing = true;
  const filled = () => totals.filter((total) => total.value !== "");
  // In a correction: the saved totals that have not been typed over.
  const inherited = new Set("correcting" in form.dataset ? filled() : []);

  const pack = () => {
    return Number(
      form.elements.trump.value === "none" ? seats.dataset.packNoTrump : seats.dataset.pack,
    );
  };
  const isEnough = () => filled().length >= totals.length - (countAll.checked ? 0 : 1);
  const takesNoMoreDigits = ({ value }) => value === "0" || Number(value) * 10 > pack();
  const onFrom = (total, steps) => totals.at((totals.indexOf(total) + steps) % totals.length);
  const others = () => [onFrom(active, 1), onFrom(active, 2)];
  const nextEmpty = () => others().find((total) => total.value === "" || inherited.has(total));

  function draw() {
    totals = ofThosePlaying();
    if (!totals.includes(active)) activate(totals.find(({ value }) => value === "") ?? totals[0]);
    const rest = pack() - filled().reduce((sum, { value }) => sum + Number(value), 0);
    for (const total of totals) {
      const isRest = total.value === "" && isEnough() && rest >= 0;
      const box = total.closest(".seat");
      total.placeholder = isRest ? rest : "";
      box.classList.toggle("rest", isRest);
      box.classList.toggle("active", total === active);
      box.querySelector(".note").textContent = isRest
        ? seats.dataset.rest.replace("#", pack())
        : "";
    }
  }

  function activate(total) {
    active = total;
    replacing = true;
    if (totals.includes(document.activeElement)) total.focus();
  }

  function type(digit) {
    if (!replacing && takesNoMoreDigits(active)) {
      // Someone who reads out all three totals can simply go on typing.
      if (!nextEmpty()) return;
      activate(nextEmpty());
    }
    active.value = (replacing ? "" : active.value) + digit;
    typedIn(active);
    if (takesNoMoreDigits(active) && !isEnough()) activate(nextEmpty());
  }

  function erase() {
    if (active.value === "" && onFrom(active, -1).value !== "") activate(onFrom(active, -1));
    active.value = active.value.slice(0, -1);
    typedIn(active);
  }

  /** One total cannot change alone, so a saved one gives way and becomes the rest. */
  function typedIn(total) {
    replacing = false;
    inherited.delete(total);
    const spare = [...inherited].at(-1);
    if (spare && filled().length === totals.length && !countAll.checked) {
      spare.value = "";
      inherited.delete(spare);
    }
  }

  function totalChanged() {
    const mayGrow = !replacing && active.value !== "" && !takesNoMoreDigits(active);
    changed({ wait: mayGrow ? HALF_TYPED_MS : 0 });
  }

  form.querySelector(".keypad").addEventListener("click", ({ target }) => {
    const key = target.closest("button")?.dataset.key;
    if (!key) return;
    if (key === "erase") erase();
    else if (key === "next") activate(onFrom(active, 1));
    else type(key);
    totalChanged();
  });

  for (const total of inputs) {
    total.inputMode = "none";
    total.addEventListener("focus", () => {
      activate(total);
      draw();
    });
    total.addEventListener("input", () => {
      typedIn(total);
      totalChanged();
    });
  }

  countAll.addEventListener("change", () => {
    setCookie(countAll.dataset.cookie, countAll.checked ? "on" : "");
    forgetForms();
    if (!isEnough() && active.value !== "") activate(nextEmpty());
    changed();
  });

  function figures() {
    const name = (total) => total.closest(".seat").querySelector(".name").textContent;
    return totals.map((total) => `${name(total)} ${total.value || total.placeholder}`);
  }

  begin({ draw, figures, isUnfinished: () => !isEnough() });
  activate(totals.find(({ value }) => value === "") ?? totals[0]);
  if (matchMedia("(pointer: fine)").matches) active.focus();
  draw();
}
