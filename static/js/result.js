// Shares a result's picture and text, or saves and copies them where there is no share sheet.

import { drawResult } from "./result-image.js";
import { copyToClipboard, saveOrShare } from "./share.js";

export async function start() {
  const canvas = document.getElementById("picture");
  const text = document.getElementById("text");
  const [copyButton, shareButton] = document.querySelectorAll("[data-copy], [data-share]");
  drawResult(canvas, JSON.parse(canvas.dataset.result));
  // The file is made in advance, since a share sheet opens only straight after a tap.
  const imageFile = new Promise((resolve) => canvas.toBlob(resolve, "image/png")).then(
    (picture) => new File([picture], canvas.dataset.fileName, { type: "image/png" }),
  );
  copyButton.addEventListener("click", () => copyToClipboard(text, copyButton));
  shareButton.addEventListener("click", async () => saveOrShare(await imageFile, text.value));
  if (navigator.canShare?.({ files: [await imageFile] })) {
    shareButton.textContent = shareButton.dataset.share;
  }
}
