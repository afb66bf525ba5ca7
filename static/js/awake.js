// Keeps the screen on. Browsers allow it only over https, and on the computer itself.

export function keepAwake(signal) {
  let held = null;
  let isAsking = false;
  const request = async () => {
    if (document.hidden || isAsking || (held && !held.released)) return;
    isAsking = true;
    held = await navigator.wakeLock?.request("screen").catch(() => null);
    isAsking = false;
    if (signal.aborted) held?.release();
  };
  request();
  signal.addEventListener("abort", () => held?.release());
  document.addEventListener("visibilitychange", request, { signal });
  // Safari gives it only after a tap.
  addEventListener("click", request, { signal });
}
