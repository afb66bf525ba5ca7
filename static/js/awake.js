// Keeps the screen on. Browsers allow it only over https, and on the computer itself.

export function keepAwake(signal) {
  const request = async () => {
    if (document.hidden) return;
    const lock = await navigator.wakeLock?.request("screen").catch(() => null);
    if (signal.aborted) lock?.release();
    else signal.addEventListener("abort", () => lock?.release());
  };
  request();
  document.addEventListener("visibilitychange", request, { signal });
}
