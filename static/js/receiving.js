// Receiving by camera, and from a link that was opened on the computer's own address.
import { submitForm } from "./navigation.js";
import { clearNotice, showNotice } from "./notices.js";
import { scan } from "./scanner.js";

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
