// Reading a QR code with the camera. The reader comes with the phone edition.
import { sleep } from "./server.js";

const SCAN_INTERVAL_MS = 120;
// A code that holds a match is dense, and needs more than the camera's default picture.
const CAMERA = { video: { facingMode: "environment", width: { ideal: 1920 } } };

/** The text of the first code seen, or nothing if the page is left. */
export async function scan(video, signal) {
  const { decodeQR } = await import("../vendor/qr/decode.js");
  const stream = await navigator.mediaDevices.getUserMedia(CAMERA);
  // One for all frames: Safari is slow to free a canvas, and allows only so many.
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
