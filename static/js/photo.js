// The Cards tab: photograph the piles. The browser detects the cards' corner indices, and Python
// groups them into piles.

import { openEntry } from "./entry.js";
import {
  asText,
  canvasOf,
  detectIndices,
  NotAPictureError,
  startReader,
} from "./photo/detection.js";
import { showPictures } from "./photo/frames.js";
import { isUnreachable } from "./server.js";
import * as storage from "./storage.js";
import { errorNamed } from "./validation.js";

const PLACES_KEY = "places of the piles";
const MAX_EARLIER_PICTURES = 3;

// The pictures, keyed by their detections as text. They survive a change of tab, but are never
// stored.
const canvases = new Map();

export function start(signal) {
  const { form, draft, changed, init } = openEntry(signal);
  const { pictures, told, places } = form.elements;
  const region = document.getElementById("pictures");
  const message = document.getElementById("reading");
  const messages = message.dataset;
  const texts = () => pictures.value.split("*").filter(Boolean);
  let source = "camera";
  let inUse = null;
  let fileBeingRead;

  function showMessage(text, isProblem = true) {
    message.textContent = text;
    message.hidden = !text;
    message.classList.toggle("problem", isProblem);
  }

  function onPreview() {
    inUse = showPictures(form, texts().map(canvases.get, canvases)).map((index) => texts()[index]);
    if (fileBeingRead) return;
    form.classList.remove("reading");
    if (!message.classList.contains("problem")) showMessage("");
  }

  async function read(file) {
    fileBeingRead = file;
    form.classList.add("reading");
    showMessage(messages.reading, false);
    try {
      const canvas = await canvasOf(file);
      const text = asText(await detectIndices(canvas));
      if (fileBeingRead !== file || signal.aborted) return;
      add(text, canvas);
    } catch (error) {
      if (fileBeingRead !== file || signal.aborted) return;
      showMessage(error instanceof NotAPictureError ? messages.notAPicture : messages.noReader);
    }
    fileBeingRead = null;
    changed();
  }

  function add(text, canvas) {
    const earlier = (inUse ?? texts()).filter((each) => each !== text).slice(-MAX_EARLIER_PICTURES);
    for (const [old, unused] of canvases) {
      if (earlier.includes(old)) continue;
      unused.width = 0; // Safari is slow to free a canvas, and allows only so many.
      canvases.delete(old);
    }
    canvases.set(text, canvas);
    pictures.value = [...earlier, text].join("*");
    inUse = null;
    told.value = "";
    for (const answer of form.querySelectorAll("[name^=tricks_]")) answer.value = "";
  }

  form.addEventListener("click", ({ target }) => {
    const opens = target.closest("[data-opens]")?.dataset.opens;
    if (!opens) return;
    if (opens !== "again") source = opens;
    draft.save({ tab: form.dataset.tab, isCameraOpen: true });
    document.getElementById(source).click();
  });

  for (const input of form.querySelectorAll("[type=file]")) {
    const closed = () => draft.save({ isCameraOpen: undefined });
    input.addEventListener("cancel", closed);
    input.addEventListener("change", () => {
      closed();
      if (input.files[0]) read(input.files[0]);
      input.value = "";
    });
  }

  function summary() {
    storage.write(PLACES_KEY, { match: messages.match, places: region.dataset.places });
    return [...form.querySelectorAll(".seat")].map((box) => {
      return [".name", "strong"].map((part) => box.querySelector(part).textContent).join(" ");
    });
  }

  const remembered = storage.read(PLACES_KEY);
  if (remembered?.match === messages.match) places.value = remembered.places;
  // A hand is not saved until the player has seen the piles with their owners' names.
  const isIncomplete = () => form.classList.contains("reading");
  init({
    onPreview,
    summary,
    isIncomplete,
    validate: () => isUnreachable() && errorNamed("unread"),
  });
  if (draft.read().isCameraOpen) {
    draft.save({ isCameraOpen: undefined });
    showMessage(messages.unloaded);
  }
  startReader();
}
