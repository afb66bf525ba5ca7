// Steps through a replay. The page holds every position, so nothing is asked of the server.

import { replaceUrl } from "./navigation.js";
import { swapRegions } from "./regions.js";

const CARD_MS = 800;
const TRICK_MS = 1700;
const SWIPE_PIXELS = 40;
const KEYS = {
  ArrowLeft: "back",
  ArrowRight: "on",
  ArrowUp: "trick-back",
  ArrowDown: "trick-on",
  Home: "start",
  End: "end",
};

export function start(signal) {
  const felt = document.getElementById("felt");
  const frames = [...document.querySelectorAll("template")];
  const slider = document.querySelector(".tricks input");
  const autoplay = document.querySelector("[data-autoplay]");
  const size = Number(felt.dataset.trickSize);
  const last = frames.length - 1;

  let position = Number(felt.dataset.position);
  let timer;
  let swipeStart;

  const STEPS = {
    back: () => position - 1,
    on: () => position + 1,
    "trick-back": () => Math.floor((position - 1) / size) * size,
    "trick-on": () => (Math.floor(position / size) + 1) * size,
    start: () => 0,
    end: () => last,
  };

  function show(wanted) {
    position = Math.min(Math.max(wanted, 0), last);
    swapRegions(frames[position].content);
    slider.value = Math.ceil(position / size);
    slider.setAttribute("aria-valuetext", felt.querySelector(".trick-count").textContent);
    document.querySelector("[name=position]").value = position;
    document.getElementById("spoken").textContent = felt.querySelector(".callouts").textContent;
    replaceUrl(`${felt.dataset.start}/${position}`);
  }

  function stop() {
    clearTimeout(timer);
    autoplay.setAttribute("aria-pressed", false);
  }

  function jumpTo(wanted) {
    stop();
    show(wanted);
  }

  function play() {
    show(position === last ? 0 : position + 1);
    autoplay.setAttribute("aria-pressed", true);
    if (position === last) stop();
    else timer = setTimeout(play, position % size === 0 ? TRICK_MS : CARD_MS);
  }

  autoplay.addEventListener("click", () => {
    if (autoplay.getAttribute("aria-pressed") === "true") stop();
    else play();
  });

  slider.addEventListener("input", () => jumpTo(slider.value * size));

  for (const button of document.querySelectorAll("[data-step]")) {
    button.addEventListener("click", (event) => {
      event.preventDefault();
      jumpTo(STEPS[button.dataset.step]());
    });
  }

  document.addEventListener(
    "keydown",
    (event) => {
      const isModified = event.altKey || event.metaKey || event.ctrlKey;
      if (!KEYS[event.key] || isModified || event.target === slider) return;
      event.preventDefault();
      jumpTo(STEPS[KEYS[event.key]]());
    },
    { signal },
  );

  felt.addEventListener("pointerdown", ({ clientX }) => {
    swipeStart = clientX;
  });
  felt.addEventListener("pointerup", ({ clientX }) => {
    const distance = clientX - swipeStart;
    if (Math.abs(distance) > SWIPE_PIXELS) jumpTo(position - Math.sign(distance));
  });

  signal.addEventListener("abort", stop);
  show(position);
}
