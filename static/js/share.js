// Handing a file to the player.

import { isApple, isOnHomeScreen } from "./device.js";
import { clearNotice, noticeArea, noticeButton, shake, showNotice } from "./notices.js";
import { ajax } from "./server.js";
import { withoutQuery } from "./urls.js";

const REVOKE_AFTER_MS = 60_000;

/**
 * The share sheet on a phone that takes this type of file; otherwise a download. Resolves to
 * false if the player cancelled.
 */
export async function saveOrShare(file, text) {
  // With text beside it, some of Apple's targets drop the file.
  const shared = { files: [file], ...(text && !isApple && { text }) };
  if (matchMedia("(pointer: coarse)").matches && navigator.canShare?.(shared)) {
    try {
      await navigator.share(shared);
      return true;
    } catch (error) {
      if (error.name === "AbortError") return false;
      // Refused after all: the type, or too long since the tap.
    }
  }
  if (isApple && isOnHomeScreen) return shareOnNextTap(file);
  download(file);
  return true;
}

/** There a download opens as a page with no way back. */
function shareOnNextTap(file) {
  const isShareable = navigator.canShare?.({ files: [file] });
  const files = [isShareable ? file : new File([file], file.name, { type: "text/plain" })];
  const messages = noticeArea().dataset;
  return new Promise((resolve) => {
    const share = async () => {
      await navigator.share({ files });
      clearNotice("file");
      resolve(true);
    };
    const button = noticeButton(messages.saveFile, () => share().catch(console.warn));
    clearNotice("file");
    const notice = showNotice("file", messages.fileReady, button);
    notice.classList.remove("problem");
    shake(notice);
  });
}

/** Tells Python that a copy of some matches has left. If that fails, Home only reminds again. */
export function markAsSent(url) {
  if (url) ajax(url, { method: "POST" });
}

function download(file) {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), REVOKE_AFTER_MS);
}

/** An answer from `request` as a file, named as its header says. */
export function fileFromResponse({ bytes, headers, path, type }) {
  const header = headers.get("Content-Disposition") ?? "";
  const encoded = header.match(/filename\*=UTF-8''([^;]+)/i)?.[1];
  const plain = header.match(/filename="?([^";]+)/)?.[1] ?? withoutQuery(path).split("/").at(-1);
  return new File([bytes], encoded ? decodeURIComponent(encoded) : plain, { type });
}

/** Plain http has no clipboard API, so the text is copied from the field that shows it. */
export async function copyToClipboard(field, button) {
  field.select();
  const isCopied = await navigator.clipboard?.writeText(field.value).then(
    () => true,
    () => false,
  );
  if (!isCopied && !document.execCommand("copy")) return false;
  button.textContent = button.dataset.copied;
  return true;
}
