// Replaces regions of the page with newly drawn HTML, matched by id.

import { guardAfterSlowUpdate } from "./tap-guard.js";
import { rewriteLinks } from "./urls.js";

const FOCUSABLE = "a, button, summary";

export function parseFragment(html) {
  const { content } = Object.assign(document.createElement("template"), { innerHTML: html });
  rewriteLinks(content);
  return content;
}

/** Open <details> elements stay open, and the keyboard focus is restored. */
export function swapRegions(fragment, { guardsTaps = true } = {}) {
  for (const replacement of fragment.children) {
    const region = document.getElementById(replacement.id);
    if (!region) continue;
    region.className = replacement.className;
    Object.assign(region.dataset, replacement.dataset);
    if (region.innerHTML === replacement.innerHTML) continue;
    const open = [...region.querySelectorAll("details[open]")].map((details) => details.id);
    const focused = region.contains(document.activeElement) && identify(document.activeElement);
    region.innerHTML = replacement.innerHTML;
    for (const id of open) document.getElementById(id)?.setAttribute("open", "");
    if (focused) {
      const controls = [...region.querySelectorAll(FOCUSABLE)];
      controls.find((control) => identify(control) === focused)?.focus({ preventScroll: true });
    }
  }
  if (guardsTaps) guardAfterSlowUpdate();
}

function identify(control) {
  return [control.closest("[id]").id, control.tagName, control.value, control.href].join(" ");
}
