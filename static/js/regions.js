// Puts newly drawn parts of a page in place of the old, by id.

import { routeLinks } from "./address.js";
import { guardLateArrival } from "./guard.js";

const FOCUSABLE = "a, button, summary";

export function parse(html) {
  const { content } = Object.assign(document.createElement("template"), { innerHTML: html });
  routeLinks(content);
  return content;
}

/** What is unfolded stays so, and the keyboard keeps its place. */
export function swapRegions(fragment) {
  for (const drawn of fragment.children) {
    const region = document.getElementById(drawn.id);
    if (!region) continue;
    region.className = drawn.className;
    Object.assign(region.dataset, drawn.dataset);
    if (region.innerHTML === drawn.innerHTML) continue;
    const open = [...region.querySelectorAll("details[open]")].map((details) => details.id);
    const focused = region.contains(document.activeElement) && identify(document.activeElement);
    region.innerHTML = drawn.innerHTML;
    for (const id of open) document.getElementById(id)?.setAttribute("open", "");
    if (focused) {
      const controls = [...region.querySelectorAll(FOCUSABLE)];
      controls.find((control) => identify(control) === focused)?.focus({ preventScroll: true });
    }
  }
  guardLateArrival();
}

function identify(control) {
  return [control.closest("[id]").id, control.tagName, control.value, control.href].join(" ");
}
