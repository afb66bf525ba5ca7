// Sharing, downloading and copying to the clipboard.

import { isAndroidWebView, isApple, isOnHomeScreen, mayBeWebView } from "./device.js";
import { clearNotice, noticeArea, noticeButton, shake, showInfo, showNotice } from "./notices.js";
import { ajax } from "./server.js";
import { withoutQuery } from "./urls.js";

const REVOKE_AFTER_MS = 60_000;

/**
 * Opens the share sheet on a phone that can share this type of file, and otherwise downloads the
 * file. Resolves to false if the player cancelled, or the file may not have been saved.
 */
export async function saveOrShare(file, text) {
  // Some of Apple's share targets drop the file if text is shared with it.
  const shared = { files: [file], ...(text && !isApple && { text }) };
  if (matchMedia("(pointer: coarse)").matches && navigator.canShare?.(shared)) {
    try {
      await navigator.share(shared);
      return true;
    } catch (error) {
      if (error.name === "AbortError") return false;
      // The browser refused the file's type, or too much time has passed since the tap.
    }
  }
  if (isApple && isOnHomeScreen) return shareOnNextTap(file);
  if (isAndroidWebView) {
    shake(showNotice("file", noticeArea().dataset.cannotSave));
    return false;
  }
  download(file);
  return !mayBeWebView;
}

/**
 * In an iOS Home Screen app a download opens as a page with no way back, so this shows a share
 * button instead.
 */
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
    shake(showInfo("file", messages.fileReady, button));
  });
}

/**
 * Tells Python that the player has sent or saved some matches. If the request fails, Home just
 * shows its backup reminder again.
 */
export function markAsSent(url) {
  if (url) ajax(url, { method: "POST" });
}

function download(file) {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), REVOKE_AFTER_MS);
}

/** Turns a response from `request` into a File, named by its Content-Disposition header. */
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
