// The Receive page: takes a shared link from a QR code, or from the hash of the page's own URL.
import { submitForm } from "./navigation.js";
import { clearNotice, showNotice } from "./notices.js";
import { sleep } from "./server.js";

const SCAN_INTERVAL_MS = 120;
// A QR code that holds a match is dense, and needs more than the camera's default resolution.
const CAMERA = { video: { facingMode: "environment", width: { ideal: 1920 } } };

export function start(signal) {
  const form = document.getElementById("receive");
  const button = form.querySelector("[data-scan]");

  function receive(link) {
    form.elements.link.value = link;
    form.elements.file.value = "";
    submitForm(form);
  }

  button?.addEventListener("click", async () => {
    button.disabled = true;
    clearNotice("camera");
    try {
      const link = await scan(form.querySelector("video"), signal);
      if (link) receive(link);
    } catch {
      if (!signal.aborted) showNotice("camera", button.dataset.refused);
    }
    button.disabled = false;
  });

  const { hash } = location;
  if (!button && hash.startsWith("#jazz")) {
    history.replaceState(history.state, "", location.pathname);
    receive(hash);
  }
}

/**
 * The text of the first QR code seen, or undefined if the player leaves the page. Only the phone
 * edition has the decoder.
 */
async function scan(video, signal) {
  const { decodeQR } = await import("../vendor/qr/decode.js");
  const stream = await navigator.mediaDevices.getUserMedia(CAMERA);
  // One canvas for all frames: Safari is slow to free a canvas, and allows only so many.
  const canvas = document.createElement("canvas");
  try {
    Object.assign(video, { srcObject: stream, hidden: false });
    await video.play();
    while (!signal.aborted) {
      try {
        return decodeQR(frameOf(video, canvas), { timeLimit: SCAN_INTERVAL_MS });
      } catch {
        await sleep(SCAN_INTERVAL_MS);
      }
    }
  } finally {
    for (const track of stream.getTracks()) track.stop();
    video.hidden = true;
    canvas.width = 0;
  }
}

function frameOf(video, canvas) {
  const { videoWidth: width, videoHeight: height } = video;
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = canvas.getContext("2d", { willReadFrequently: true });
  context.drawImage(video, 0, 0);
  return context.getImageData(0, 0, width, height);
}
