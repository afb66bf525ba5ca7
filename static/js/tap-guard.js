// Prevents accidental taps. When a control appears or moves under the finger, an invisible shield
// covers it for a moment. A control that stays in place gets every tap, so quick typing is not
// slowed.

const DOUBLE_TAP_MS = 450;
const NEW_CONTROL_MS = 300;
const SLOW_DOUBLE_TAP_MS = 1500;
const FINGER_PIXELS = 28;
const CONTROLS = "a[href], button, summary, label, input, select";

let lastTap;

/** A string that stays the same when a control is redrawn. */
function identify(control) {
  const { tagName, name, value, textContent } = control;
  const target = control.getAttribute("href") ?? control.getAttribute("formaction");
  return [tagName, name, value, target, control.form?.getAttribute("action"), textContent].join(
    " ",
  );
}

/** A redrawn POST button may look the same and yet act on something else. */
const isPostButton = ({ type, form }) =>
  type === "submit" && form?.getAttribute("method") === "post";

function controlAt(x, y) {
  const top = document.elementsFromPoint(x, y).find((each) => each.className !== "shield");
  return top?.closest("label") ?? top?.closest(CONTROLS);
}

function cover({ x, y, width, height }, milliseconds) {
  const shield = Object.assign(document.createElement("div"), { className: "shield" });
  const pixels = { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` };
  Object.assign(shield.style, pixels);
  // Browsers redirect a tap to a nearby control, unless the element that was hit has a click
  // listener.
  shield.addEventListener("click", () => {});
  document.documentElement.append(shield);
  setTimeout(() => shield.remove(), milliseconds);
}

/**
 * Covers the spot of the last tap if the tapped control has gone. An empty spot is covered too,
 * since a second tap may hit a control beside it.
 */
function coverIfChanged(milliseconds) {
  const { x, y, control, identity } = lastTap;
  const current = controlAt(x, y);
  if (current === control || (current && !isPostButton(current) && identify(current) === identity))
    return false;
  const size = 2 * FINGER_PIXELS;
  cover(new DOMRect(x - FINGER_PIXELS, y - FINGER_PIXELS, size, size), milliseconds);
  if (current) cover(current.getBoundingClientRect(), milliseconds);
  return true;
}

function watch(tap) {
  const observer = new MutationObserver(check);
  let isDone = false;
  function check() {
    const remaining = tap.until - performance.now();
    isDone ||= tap !== lastTap || remaining <= 0 || coverIfChanged(remaining);
    if (isDone) observer.disconnect();
  }
  // Scrolling and transitions move things without changing the document.
  function eachFrame() {
    check();
    if (!isDone) requestAnimationFrame(eachFrame);
  }
  observer.observe(document.documentElement, { subtree: true, childList: true, attributes: true });
  requestAnimationFrame(eachFrame);
}

export function installTapGuard() {
  const onClick = ({ clientX: x, clientY: y, detail }) => {
    const control = detail > 0 && controlAt(x, y);
    if (!control) return;
    const until = performance.now() + DOUBLE_TAP_MS;
    lastTap = { x, y, control, identity: identify(control), until };
    watch(lastTap);
  };
  addEventListener("click", onClick, true);
}

/** Call after a slow page or fragment has been shown: the player may be about to tap again. */
export function guardAfterSlowUpdate() {
  if (!lastTap || lastTap.until > performance.now() + NEW_CONTROL_MS) return;
  if (coverIfChanged(NEW_CONTROL_MS)) lastTap = undefined;
}

/** Call after a button has removed its own row: the next row may have slid under the finger. */
export function guardAfterRowRemoval() {
  const current = lastTap && controlAt(lastTap.x, lastTap.y);
  if (current?.tagName === "BUTTON") cover(current.getBoundingClientRect(), SLOW_DOUBLE_TAP_MS);
}

/**
 * Runs `change`, which the player did not ask for, and covers each control that `change` adds or
 * moves.
 */
export function withTapGuard(change) {
  const measureControls = () => {
    return [...document.querySelectorAll(CONTROLS)].map((control) => {
      const box = control.getBoundingClientRect();
      return {
        box,
        signature: [identify(control), Math.round(box.x), Math.round(box.y)].join(" "),
      };
    });
  };
  const before = new Set(measureControls().map(({ signature }) => signature));
  change();
  for (const { box, signature } of measureControls()) {
    const isOnScreen = box.width > 0 && box.bottom > 0 && box.top < innerHeight;
    if (isOnScreen && !before.has(signature)) cover(box, NEW_CONTROL_MS);
  }
}
