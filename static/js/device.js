// What kind of phone this is, where no feature test can tell.

// An iPad calls itself a Mac.
export const isApple =
  /iPhone|iPad|Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 0;

export const isOnHomeScreen =
  navigator.standalone || matchMedia("(display-mode: standalone)").matches;
