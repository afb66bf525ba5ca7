// Serves what the page has put in the caches, and decides nothing. So it need never change.

const FOLDER = new URL(".", location).href;

addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(clients.claim()));

addEventListener("fetch", (event) => {
  const { method, url, cache } = event.request;
  if (method !== "GET" || cache === "no-store" || !url.startsWith(FOLDER)) return;
  const [address] = url.split(/[?#]/);
  const cached = caches.match(address === FOLDER ? `${FOLDER}index.html` : address);
  event.respondWith(cached.then((response) => response ?? fetch(event.request)));
});
