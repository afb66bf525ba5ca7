// Sends the link through the share sheet, or copies it where there is none.
import { copyToClipboard, markAsSent } from "./share.js";

export function start() {
  const link = document.getElementById("link");
  const button = document.querySelector("[data-send-link]");
  button?.addEventListener("click", async () => {
    try {
      await navigator.share({ url: link.value });
      markAsSent(button.dataset.sendLink);
    } catch (error) {
      // A copied link may never be pasted, so it does not count as sent.
      if (error.name !== "AbortError") copyToClipboard(link, button);
    }
  });
}
