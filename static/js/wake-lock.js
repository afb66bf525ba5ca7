// Keeps the screen on. Browsers allow a wake lock only over https or on localhost.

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
  // Safari grants the lock only after a tap.
  addEventListener("click", request, { signal });
}
