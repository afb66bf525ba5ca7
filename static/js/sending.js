// Sends the link through the share sheet, or copies it where there is none.
import { copy } from "./copying.js";
import { noteSent } from "./files.js";

export function start() {
  const link = document.getElementById("link");
  const button = document.querySelector("[data-send-link]");
  button?.addEventListener("click", async () => {
    try {
      await navigator.share({ url: link.value });
    } catch (error) {
      if (error.name === "AbortError" || !(await copy(link, button))) return;
    }
    noteSent(button.dataset.sendLink);
  });
}
