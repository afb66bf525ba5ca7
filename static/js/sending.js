// Sends the link through the share sheet, or copies it where there is none.
import { copyToClipboard, markAsSent } from "./share.js";

export function start() {
  const link = document.getElementById("link");
  const button = document.querySelector("[data-send-link]");
  button?.addEventListener("click", async () => {
    try {
      await navigator.share({ url: link.value });
    } catch (error) {
      if (error.name === "AbortError" || !(await copyToClipboard(link, button))) return;
    }
    markAsSent(button.dataset.sendLink);
  });
}
