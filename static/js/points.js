// The Points tab: three totals, typed or counted.

import { countKeys } from "./count-keys.js";
import { openEntry } from "./entry.js";
import { evictForms } from "./page-cache.js";
import { setCookie } from "./server.js";
import * as storage from "./storage.js";
import { validateNoTrump, validateTotals } from "./validation.js";

const HALF_TYPED_MS = 900;
const NAMES_TRUMP = "names trump";

export function start(signal) {
  const { form, draft, saveDraft, changed, init } = openEntry(signal);
  const seats = form.querySelector(".seats");
  const inputs = [...seats.querySelectorAll("input")];
  const playingInputs = () => inputs.filter((input) => !input.closest(".seat").hidden);
  let totals = playingInputs();
  const countAll = form.elements.count_all;

  let active;
  let replacing = true;
  let hasJustMovedOn = false;
  const nameOf = (total) => total.closest(".seat").querySelector(".name").textContent;
  const filled = () => totals.filter((total) => total.value !== "");
  // Both are keyed by input name. `saved` holds the totals that a correction began with, and
  // `typed` what the player has typed since.
  const saved = Object.fromEntries(
    "correcting" in form.dataset ? filled().map(({ name, value }) => [name, value]) : [],
  );
  let typed = {};
  const valueWithoutCount = ({ name }) => typed[name] ?? saved[name] ?? "";
  const counter = countKeys(form, () => totals, valueWithoutCount);
  const isInherited = (total) => {
    const isUntouched = total.name in saved && !(total.name in typed) && !counter.has(total);
    return isUntouched && [saved[total.name], ""].includes(total.value);
  };

  const packTotal = () => {
    return Number(
      form.elements.trump.value === "none" ? seats.dataset.packNoTrump : seats.dataset.pack,
    );
  };
  const isEnough = () => filled().length >= totals.length - (countAll.checked ? 0 : 1);
  const takesNoMoreDigits = ({ value }) => value === "0" || Number(value) * 10 > packTotal();
  const totalAfter = (total, steps) => totals.at((totals.indexOf(total) + steps) % totals.length);
  const others = () => [totalAfter(active, 1), totalAfter(active, 2)];
  const nextEmpty = () => others().find((total) => total.value === "" || isInherited(total));

  function draw() {
    if (form.elements.trump.value) showTrump();
    totals = playingInputs();
    if (!totals.includes(active)) activate(totals.find(({ value }) => value === "") ?? totals[0]);
    counter.draw(nameOf(active));
    drawInherited();
    const rest = packTotal() - filled().reduce((sum, { value }) => sum + Number(value), 0);
    for (const total of totals) {
      const isRest = total.value === "" && isEnough() && rest >= 0;
      const box = total.closest(".seat");
      total.placeholder = isRest ? rest : "";
      box.classList.toggle("rest", isRest);
      box.classList.toggle("active", total === active);
      box.querySelector(".note").textContent = isRest
        ? seats.dataset.rest.replace("#", packTotal())
        : counter.sumText(total);
    }
  }

  /**
   * In a correction the totals must still add up, so after an edit one untouched total is emptied
   * and gets the remainder.
   */
  function drawInherited() {
    const inherited = totals.filter(isInherited);
    for (const total of inherited) total.value = saved[total.name];
    const isMixed = inherited.length > 0 && inherited.length < totals.length;
    if (isMixed && filled().length === totals.length && !countAll.checked) {
      inherited.at(-1).value = "";
    }
  }

  function activate(total) {
    active = total;
    replacing = true;
    hasJustMovedOn = false;
    if (totals.includes(document.activeElement)) total.focus();
  }

  function choose(total) {
    const isMove = total !== active;
    activate(total);
    draw();
    if (isMove) saveDraft();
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

  /** If the cursor has just moved on by itself, the Next key does not move it again. */
  function next() {
    if (counter.isOn() && countAll.checked && active.value === "") active.value = 0;
    activate(totalAfter(active, hasJustMovedOn ? 0 : 1));
  }

  function count(key) {
    if (!counter.has(active) && !isInherited(active)) typed[active.name] = active.value;
    counter.add(active, key);
    continueInActive();
  }

  function erase() {
    const previous = totalAfter(active, -1);
    const isJustPastCount = counter.isOn() && isInherited(active) && counter.has(previous);
    if (isJustPastCount || (active.value === "" && previous.value !== "")) activate(previous);
    if (counter.isOn() && counter.has(active)) {
      counter.undo(active);
      continueInActive();
    } else {
      active.value = counter.isOn() ? "" : active.value.slice(0, -1);
      typedIn(active);
    }
  }

  function typedIn(total) {
    counter.clear(total);
    typed[total.name] = total.value;
    continueInActive();
  }

  /** Makes the next digit extend the active total, and the Next key move on from it. */
  function continueInActive() {
    replacing = false;
    hasJustMovedOn = false;
  }

  function totalChanged() {
    const isOpen = counter.isOn() || !takesNoMoreDigits(active);
    const mayGrow = !replacing && active.value !== "" && isOpen;
    changed({ delay: mayGrow ? HALF_TYPED_MS : 0 });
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
    counter.toggle(keys === "count");
    choose(filled().length === totals.length ? totals[0] : active);
  });

  // The totals need no trump suit, so its row is shown only to those who named it last time.
  function showTrump() {
    form.classList.add("names-trump");
  }

  if (storage.read(NAMES_TRUMP)) showTrump();
  form.querySelector("[data-shows-trump]").addEventListener("click", showTrump);
  form.addEventListener("submit", () => {
    if (!("correcting" in form.dataset))
      storage.write(NAMES_TRUMP, form.elements.trump.value !== "");
  });

  countAll.addEventListener("change", () => {
    countAll.closest(".menu").open = false;
    setCookie(countAll.dataset.cookie, countAll.checked ? "on" : "");
    evictForms();
    if (!isEnough() && active.value !== "") activate(nextEmpty());
    changed();
  });

  function summary() {
    return totals.map((total) => `${nameOf(total)} ${total.value || total.placeholder}`);
  }

  function validate() {
    const seatOf = (total) => total.closest(".seat").dataset.seat;
    const bySeat = new Map(totals.map((total) => [seatOf(total), total.value.trim()]));
    return validateNoTrump(form) || (isEnough() && validateTotals(form, bySeat, packTotal()));
  }

  const draftState = () => ({ keypad: { at: active.name, replacing, hasJustMovedOn, typed } });

  function restoreState({ keypad, opensCountKeys }) {
    if (opensCountKeys) {
      counter.toggle(true);
      draft.save({ opensCountKeys: undefined });
    }
    if (!keypad) return;
    active = form.elements[keypad.at];
    ({ replacing, hasJustMovedOn, typed } = keypad);
  }

  for (const total of inputs) total.inputMode = "none";
  init({ draw, draftState, restoreState, summary, validate, isIncomplete: () => !isEnough() });
  // Focuses before adding the listeners, which would treat this focus as the player's choice.
  if (matchMedia("(pointer: fine)").matches) active.focus();
  for (const total of inputs) {
    total.addEventListener("focus", () => choose(total));
    total.addEventListener("input", () => {
      typedIn(total);
      totalChanged();
    });
  }
}
