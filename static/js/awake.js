// Keeps the screen on. Browsers allow it only over https, and on the computer itself.

export function keepAwake() {
  const request = () => {
    if (!document.hidden) navigator.wakeLock?.request("screen").catch(() => {});
  };
  request();
  document.addEventListener("visibilitychange", request);
}
