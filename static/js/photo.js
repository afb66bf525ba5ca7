// The Cards tab: photograph the piles. Python is sent the indices seen, and says what they mean.

import { openEntry } from "./entry.js";
import { objection } from "./objections.js";
import { showPictures } from "./photo/pictures.js";
import { asText, canvasOf, NotAPictureError, see, startReader } from "./photo/seeing.js";
import { isAway } from "./server.js";
import * as storage from "./storage.js";

const PLACES = "places of the piles";
const MOST_KEPT = 3;

// Keyed by what was seen in each. They outlast a change of tab, but are never stored.
const canvases = new Map();

export function start(signal) {
  const { form, draft, changed, begin } = openEntry(signal);
  const { pictures, told, places } = form.elements;
  const region = document.getElementById("pictures");
  const message = document.getElementById("reading");
  const words = message.dataset;
  const texts = () => pictures.value.split("*").filter(Boolean);
  let source = "camera";
  let inUse = null;
  let latest;

  function say(text, isProblem = true) {
    message.textContent = text;
    message.hidden = !text;
    message.classList.toggle("problem", isProblem);
  }

  function drawn() {
    inUse = showPictures(form, texts().map(canvases.get, canvases)).map((at) => texts()[at]);
    if (latest) return;
    form.classList.remove("reading");
    if (!message.classList.contains("problem")) say("");
  }

  async function read(file) {
    latest = file;
    form.classList.add("reading");
    say(words.reading, false);
    try {
      const canvas = await canvasOf(file);
      const text = asText(await see(canvas));
      if (latest !== file || signal.aborted) return;
      add(text, canvas);
    } catch (error) {
      if (latest !== file || signal.aborted) return;
      say(error instanceof NotAPictureError ? words.notAPicture : words.noReader);
    }
    latest = null;
    changed();
  }

  function add(text, canvas) {
    const kept = (inUse ?? texts()).filter((each) => each !== text).slice(-MOST_KEPT);
    for (const [old, unused] of canvases) {
      if (kept.includes(old)) continue;
      unused.width = 0; // Safari is slow to free a canvas, and allows only so many.
      canvases.delete(old);
    }
    canvases.set(text, canvas);
    pictures.value = [...kept, text].join("*");
    inUse = null;
    told.value = "";
    for (const answer of form.querySelectorAll("[name^=tricks_]")) answer.value = "";
  }

  form.addEventListener("click", ({ target }) => {
    const opens = target.closest("[data-opens]")?.dataset.opens;
    if (!opens) return;
    if (opens !== "again") source = opens;
    draft.keep({ tab: form.dataset.tab, isCameraOpen: true });
    document.getElementById(source).click();
  });

  for (const input of form.querySelectorAll("[type=file]")) {
    const closed = () => draft.keep({ isCameraOpen: undefined });
    input.addEventListener("cancel", closed);
    input.addEventListener("change", () => {
      closed();
      if (input.files[0]) read(input.files[0]);
      input.value = "";
    });
  }

  function figures() {
    storage.write(PLACES, { match: words.match, places: region.dataset.places });
    return [...form.querySelectorAll(".seat")].map((box) => {
      return [".name", "strong"].map((part) => box.querySelector(part).textContent).join(" ");
    });
  }

  const remembered = storage.read(PLACES);
  if (remembered?.match === words.match) places.value = remembered.places;
  // Until its piles have been shown with their names, a picture is not saved.
  const isUnfinished = () => form.classList.contains("reading");
  begin({ drawn, figures, isUnfinished, objections: () => isAway() && objection("unread") });
  if (draft.read().isCameraOpen) {
    draft.keep({ isCameraOpen: undefined });
    say(words.unloaded);
  }
  startReader();
}
