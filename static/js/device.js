// What kind of phone this is, where no feature test can tell.

const { userAgent } = navigator;

// An iPad calls itself a Mac.
export const isApple = /iPhone|iPad|Macintosh/.test(userAgent) && navigator.maxTouchPoints > 0;

export const isOnHomeScreen =
  navigator.standalone || matchMedia("(display-mode: standalone)").matches;

const isSafariOnMac = /Macintosh.*Version\/[\d.]+ Safari/.test(userAgent);

/** Safari clears a tab's storage after seven days without a visit. All iOS browsers are Safari. */
export const isSafariTab = (isApple || isSafariOnMac) && !isOnHomeScreen;

/** The browser inside a chat app on Android. It cannot share or download a file. */
export const isAndroidWebView = /Android.*; wv\)/.test(userAgent);

/** An app may hide the "wv", but over https the usual browsers on Android have a share sheet. */
export const mayBeWebView =
  isAndroidWebView || (/Android/.test(userAgent) && isSecureContext && !navigator.share);

/** As 1804 for 18.4. NaN where the browser does not say, as on an iPad. */
export function iosVersion() {
  const [, major, minor] = userAgent.match(/ OS (\d+)_(\d+)/) ?? [];
  return major * 100 + Number(minor);
}
