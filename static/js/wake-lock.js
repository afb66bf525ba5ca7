// Keeps the screen on. Browsers allow it only over https, and on the computer itself.

export function keepAwake(signal) {
  let lock = null;
  let isRequesting = false;
  const request = async () => {
    if (document.hidden || isRequesting || (lock && !lock.released)) return;
    isRequesting = true;
    lock = await navigator.wakeLock?.request("screen").catch(() => null);
    isRequesting = false;
    if (signal.aborted) lock?.release();
  };
  request();
  signal.addEventListener("abort", () => lock?.release());
  document.addEventListener("visibilitychange", request, { signal });
  // Safari gives it only after a tap.
  addEventListener("click", request, { signal });
}
