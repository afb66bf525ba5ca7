// The live camera. It runs only while its page is on the screen, and keeps no frame.

const CONSTRAINTS = {
  video: { facingMode: "environment", width: { ideal: 2560 }, height: { ideal: 1920 } },
};

/** Plain http has none. */
export const hasLiveCamera = () => Boolean(navigator.mediaDevices?.getUserMedia);

/** Plays the camera in `video` until `signal` aborts. Rejects if the camera is refused. */
export async function playCamera(video, signal) {
  const stream = await navigator.mediaDevices.getUserMedia(CONSTRAINTS);
  const stop = () => {
    for (const track of stream.getTracks()) track.stop();
    if (video.srcObject === stream) video.srcObject = null;
  };
  if (signal.aborted) return stop();
  signal.addEventListener("abort", stop);
  video.srcObject = stream;
  await video.play();
}

/** A copy of what `video` shows now. */
export function frameOf(video) {
  const { videoWidth: width, videoHeight: height } = video;
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  canvas.getContext("2d").drawImage(video, 0, 0);
  return canvas;
}
