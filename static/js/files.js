// Handing a file to the player.

import { ask } from "./server.js";

const REVOKE_AFTER_MS = 60_000;

/**
 * The share sheet on a phone that takes this type of file; otherwise a download. Resolves to
 * false if the player cancelled.
 */
export async function saveOrShare(file, text) {
  const shared = { files: [file], ...(text && { text }) };
  if (matchMedia("(pointer: coarse)").matches && navigator.canShare?.(shared)) {
    try {
      await navigator.share(shared);
      return true;
    } catch (error) {
      if (error.name === "AbortError") return false;
      // Refused after all: the type, or too long since the tap.
    }
  }
  download(file);
  return true;
}

/** Tells Python that a copy of some matches has left. If that fails, Home only reminds again. */
export function noteSent(address) {
  if (address) ask(address, { method: "POST" });
}

export function download(file) {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), REVOKE_AFTER_MS);
}

/** An answer from `request` as a file, named as its header says. */
export function fileOf({ bytes, headers, path, type }) {
  const header = headers.get("Content-Disposition") ?? "";
  const encoded = header.match(/filename\*=UTF-8''([^;]+)/i)?.[1];
  const plain = header.match(/filename="?([^";]+)/)?.[1] ?? path.split("?")[0].split("/").at(-1);
  return new File([bytes], encoded ? decodeURIComponent(encoded) : plain, { type });
}
