// The Points tab: three totals, typed or counted.

import { countKeys } from "./count-keys.js";
import { openEntry } from "./entry.js";
import { forgetForms } from "./kept.js";
import { aboutNoTrump, aboutTotals } from "./objections.js";
import { setCookie } from "./server.js";

const HALF_TYPED_MS = 900;

export function start(signal) {
  const { form, changed, begin } = openEntry(signal);
  const seats = form.querySelector(".seats");
  const inputs = [...seats.querySelectorAll("input")];
  const ofThosePlaying = () => inputs.filter((input) => !input.closest(".seat").hidden);
  let totals = ofThosePlaying();
  const countAll = form.elements.count_all;

  const counter = countKeys(form, () => totals);

  let active = totals[0];
  let replacing = true;
  let hasJustMovedOn = false;
  const nameOf = (total) => total.closest(".seat").querySelector(".name").textContent;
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
    counter.draw(nameOf(active));
    const rest = pack() - filled().reduce((sum, { value }) => sum + Number(value), 0);
    for (const total of totals) {
      const isRest = total.value === "" && isEnough() && rest >= 0;
      const box = total.closest(".seat");
      total.placeholder = isRest ? rest : "";
      box.classList.toggle("rest", isRest);
      box.classList.toggle("active", total === active);
      box.querySelector(".note").textContent = isRest
        ? seats.dataset.rest.replace("#", pack())
        : counter.working(total);
    }
  }

  function activate(total) {
    active = total;
    replacing = true;
    hasJustMovedOn = false;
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
    if (takesNoMoreDigits(active) && !isEnough()) {
      activate(nextEmpty());
      hasJustMovedOn = true;
    }
  }

  /** Next after a total that moved on by itself is the same move, not a second. */
  function next() {
    if (counter.isOn() && countAll.checked && active.value === "") active.value = 0;
    activate(onFrom(active, hasJustMovedOn ? 0 : 1));
  }

  function count(key) {
    counter.add(active, key);
    changedBy(active);
  }

  function erase() {
    if (active.value === "" && onFrom(active, -1).value !== "") activate(onFrom(active, -1));
    if (counter.isOn()) {
      counter.takeBack(active);
      changedBy(active);
    } else {
      active.value = active.value.slice(0, -1);
      typedIn(active);
    }
  }

  function typedIn(total) {
    counter.forget(total);
    changedBy(total);
  }

  /** In a correction the sum must stay, so one saved total is cleared and becomes the rest. */
  function changedBy(total) {
    replacing = false;
    hasJustMovedOn = false;
    inherited.delete(total);
    const spare = [...inherited].at(-1);
    if (spare && filled().length === totals.length && !countAll.checked) {
      spare.value = "";
      counter.forget(spare);
      inherited.delete(spare);
    }
  }

  function totalChanged() {
    const isOpen = counter.isOn() || !takesNoMoreDigits(active);
    const mayGrow = !replacing && active.value !== "" && isOpen;
    changed({ wait: mayGrow ? HALF_TYPED_MS : 0 });
  }

  form.querySelector(".keypad").addEventListener("click", ({ target }) => {
    const button = target.closest("button");
    if (!button) return;
    const { key } = button.dataset;
    if (key === "erase") erase();
    else if (key === "next") next();
    else if (key) type(key);
    else count(button);
    totalChanged();
  });

  form.addEventListener("click", ({ target }) => {
    const keys = target.closest("[data-keys]")?.dataset.keys;
    if (!keys) return;
    counter.turn(keys === "count");
    activate(filled().length === totals.length ? totals[0] : active);
    draw();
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
    return totals.map((total) => `${nameOf(total)} ${total.value || total.placeholder}`);
  }

  function objections() {
    const seatOf = (total) => total.closest(".seat").dataset.seat;
    const typed = new Map(totals.map((total) => [seatOf(total), total.value.trim()]));
    return aboutNoTrump(form) || (isEnough() && aboutTotals(form, typed, pack()));
  }

  begin({ draw, figures, objections, isUnfinished: () => !isEnough() });
  activate(totals.find(({ value }) => value === "") ?? totals[0]);
  if (matchMedia("(pointer: fine)").matches) active.focus();
  draw();
}
