// The Cards tab: photograph the piles. The browser detects the cards' corner indices, and Python
// groups them into piles.

import { openEntry } from "./entry.js";
import { frameOf, hasLiveCamera } from "./photo/camera.js";
import {
  asText,
  detectIndices,
  imageOf,
  NotAPictureError,
  release,
  startReader,
} from "./photo/detection.js";
import { showPictures } from "./photo/frames.js";
import { scan } from "./photo/scanner.js";
import { isUnreachable } from "./server.js";
import * as storage from "./storage.js";
import { withTapGuard } from "./tap-guard.js";
import { errorNamed } from "./validation.js";

const PLACES_KEY = "places of the piles";
const LIVE_KEY = "uses the live camera";
const MAX_EARLIER_PICTURES = 3;
const REFUSALS = ["NotAllowedError", "NotFoundError", "NotSupportedError"];
const ANSWERS = "[name=told], [name=three_piles], [name=same_piles], [name^=tricks_]";

// The pictures, keyed by their detections as text. They survive a change of tab, but are never
// stored.
const canvases = new Map();
let isCameraRefused = false;

export function start(signal) {
  const { form, draft, changed, init } = openEntry(signal);
  const { pictures, owners, places } = form.elements;
  const region = document.getElementById("pictures");
  const video = form.querySelector("video");
  const message = document.getElementById("reading");
  const messages = message.dataset;
  const texts = () => pictures.value.split("*").filter(Boolean);
  let source = "camera";
  let inUse = null;
  let beingRead;
  let camera;

  function showMessage(text, isProblem = true) {
    message.textContent = text;
    message.hidden = !text;
    message.classList.toggle("problem", isProblem);
  }

  function onPreview() {
    inUse = showPictures(form, texts().map(canvases.get, canvases)).map((index) => texts()[index]);
    if (beingRead) return;
    form.classList.remove("reading");
    if (!message.classList.contains("problem")) showMessage("");
  }

  /** `image` is a promise. */
  async function read(image) {
    beingRead = image;
    form.classList.add("reading");
    showMessage(messages.reading, false);
    try {
      const found = await detectIndices(await image);
      if (beingRead !== image || signal.aborted) return;
      add(asText(found), found.canvas);
    } catch (error) {
      if (beingRead !== image || signal.aborted) return;
      showMessage(error instanceof NotAPictureError ? messages.notAPicture : messages.noReader);
    }
    beingRead = null;
    changed();
  }

  function add(text, canvas) {
    const earlier = (inUse ?? texts()).filter((each) => each !== text).slice(-MAX_EARLIER_PICTURES);
    keepOnly([...earlier, text]);
    canvases.set(text, canvas);
  }

  /** Each picture keeps its own owners. The other answers were about the pictures as a whole. */
  function keepOnly(kept) {
    const said = owners.value.split("*");
    owners.value = kept.map((text) => said[texts().indexOf(text)] ?? "").join("*");
    pictures.value = kept.join("*");
    for (const [text, canvas] of canvases) {
      if (kept.includes(text)) continue;
      release(canvas);
      canvases.delete(text);
    }
    for (const answer of form.querySelectorAll(ANSWERS)) answer.value = "";
    inUse = null;
    form.classList.remove("ticked");
  }

  async function openCamera({ isTapped = false } = {}) {
    closeCamera();
    camera = new AbortController();
    const { signal: closed } = camera;
    showMessage("");
    form.classList.add("live");
    try {
      const frame = await scan(form, video, closed, () => storage.write(LIVE_KEY, true));
      if (frame) freeze(frame);
    } catch (error) {
      if (closed.aborted) return;
      closeCamera();
      const isOfCamera = error instanceof DOMException;
      // Any other error may pass, as when a call has the camera.
      isCameraRefused = REFUSALS.includes(error?.name);
      storage.remove(LIVE_KEY);
      // A browser opens its file picker only just after a tap.
      if (isOfCamera && isTapped && navigator.userActivation?.isActive) openPicker();
      else showMessage(isOfCamera ? messages.noCamera : messages.noReader);
    }
  }

  function closeCamera() {
    camera?.abort();
    form.classList.remove("live");
    form.querySelector("#outlines").replaceChildren();
  }

  /** Save takes the shutter's place, perhaps under a finger that is on its way down. */
  function freeze({ text, canvas }) {
    withTapGuard(closeCamera);
    add(text, canvas);
    form.classList.add("reading", "ticked");
    navigator.vibrate?.(60);
    changed();
  }

  function open(what) {
    if (what !== "again") source = what;
    if (source === "camera" && hasLiveCamera() && !isCameraRefused) {
      return openCamera({ isTapped: true });
    }
    openPicker();
  }

  function openPicker() {
    closeCamera();
    showMessage("");
    storage.remove(LIVE_KEY);
    draft.save({ tab: form.dataset.tab, isCameraOpen: true });
    document.getElementById(source).click();
  }

  form.addEventListener("click", ({ target }) => {
    const { opens, removes } = target.closest("[data-opens], [data-removes]")?.dataset ?? {};
    if (opens) open(opens);
    else if (removes) {
      const shown = inUse ?? texts();
      keepOnly(removes === "all" ? [] : shown.filter((text) => text !== texts()[removes]));
      showMessage("");
      changed();
    } else if (target.id === "shutter" && video.videoWidth) {
      const frame = frameOf(video);
      withTapGuard(closeCamera);
      read(Promise.resolve(frame)).then(() => release(frame));
    } else if (target.id === "close-camera") {
      closeCamera();
      storage.remove(LIVE_KEY);
    }
  });

  for (const input of form.querySelectorAll("[type=file]")) {
    const closed = () => draft.save({ isCameraOpen: undefined });
    input.addEventListener("cancel", closed);
    input.addEventListener("change", () => {
      closed();
      if (input.files[0]) read(imageOf(input.files[0]));
      input.value = "";
    });
  }

  signal.addEventListener("abort", closeCamera);
  document.addEventListener(
    "visibilitychange",
    () => {
      if (document.hidden) camera?.abort();
      else if (form.classList.contains("live")) openCamera();
    },
    { signal },
  );

  function summary() {
    storage.write(PLACES_KEY, { match: messages.match, places: region.dataset.places });
    return [...form.querySelectorAll(".seat")].map((box) => {
      return [".name", "strong"].map((part) => box.querySelector(part).textContent).join(" ");
    });
  }

  const remembered = storage.read(PLACES_KEY);
  if (remembered?.match === messages.match) places.value = remembered.places;
  // A hand is not saved until the player has seen the piles with their owners' names.
  const isIncomplete = () => form.matches(".reading, .live");
  init({
    onPreview,
    summary,
    isIncomplete,
    validate: () => isUnreachable() && errorNamed("unread"),
  });
  const { isCameraOpen, tab = form.dataset.tab } = draft.read();
  if (isCameraOpen) {
    draft.save({ isCameraOpen: undefined });
    showMessage(messages.unloaded);
  }
  startReader();
  const isLeaving = tab && tab !== form.dataset.tab;
  if (storage.read(LIVE_KEY) && hasLiveCamera() && !pictures.value && !isLeaving) openCamera();
}
