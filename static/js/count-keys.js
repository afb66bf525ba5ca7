// The count keys of the Points tab. Each key's data attributes give its points, and how many such
// cards the pack holds.

import { shake } from "./notices.js";
import * as storage from "./storage.js";

/**
 * `totals()` returns the inputs of the three players. `valueWithoutCount(total)` returns the value
 * that an input goes back to when its count is emptied.
 */
export function countKeys(form, totals, valueWithoutCount) {
  const prompt = document.getElementById("prompt");
  const keys = new Map();
  for (const key of form.querySelectorAll("[data-count]")) keys.set(key.dataset.count, key);
  const names = [...form.querySelectorAll(".seat .name")].map((name) => name.textContent);
  const preferenceKey = `counts with keys ${names.sort()}`;

  const fieldOf = (total) => form.elements[total.name.replace("points", "counted")];
  const countedIn = (total) => fieldOf(total).value.split(" ").filter(keys.has, keys);
  const pointsOf = (name) => Number(keys.get(name).dataset.points);
  const maxCountOf = ({ dataset }) => {
    return Number(form.elements.trump.value === "none" ? dataset.mostNoTrump : dataset.most);
  };
  const timesCounted = (name) => {
    return totals()
      .flatMap(countedIn)
      .filter((each) => each === name).length;
  };
  let error = "";

  function set(total, counted) {
    fieldOf(total).value = counted.join(" ");
    const points = counted.reduce((sum, each) => sum + pointsOf(each), 0);
    total.value = counted.length > 0 ? points : valueWithoutCount(total);
  }

  /** After a change of trump, the pack may hold fewer cards of a kind than were counted. */
  function dropSurplus(name, key) {
    while (timesCounted(name) > maxCountOf(key)) {
      const total = totals().findLast((each) => countedIn(each).includes(name));
      const counted = countedIn(total);
      counted.splice(counted.lastIndexOf(name), 1);
      set(total, counted);
      error = prompt.dataset.dropped.replace("#", key.querySelector("b").textContent);
    }
  }

  form.classList.toggle("counting", storage.read(preferenceKey) === true);

  return {
    isOn: () => form.classList.contains("counting"),
    toggle(isOn) {
      form.classList.toggle("counting", isOn);
      if (isOn) storage.write(preferenceKey, true);
      else storage.remove(preferenceKey);
    },
    has: (total) => countedIn(total).length > 0,
    add(total, key) {
      const { count: name } = key.dataset;
      if (timesCounted(name) < maxCountOf(key)) return set(total, [...countedIn(total), name]);
      error = key.dataset.refusal;
      shake(prompt);
    },
    undo: (total) => set(total, countedIn(total).slice(0, -1)),
    clear(total) {
      fieldOf(total).value = "";
    },
    /** The last few terms of the sum, for the player to check. */
    sumText(total) {
      const points = countedIn(total).map(pointsOf);
      return (points.length > 4 ? ["…", ...points.slice(-3)] : points).join(" + ");
    },
    draw(name) {
      for (const [each, key] of keys) {
        dropSurplus(each, key);
        key.hidden = maxCountOf(key) === 0;
      }
      prompt.textContent = error || prompt.dataset.words.replace("#", () => name);
      prompt.classList.toggle("minus", error !== "");
      error = "";
    },
  };
}
