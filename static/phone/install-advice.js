// Advice on Home about installing the app, and a note under More about how safely the data is
// stored.

import { isApple, isOnHomeScreen } from "../js/device.js";
import { currentPage, onEveryPage } from "../js/navigation.js";
import { noticeButton } from "../js/notices.js";
import { copyToClipboard } from "../js/share.js";
import * as storage from "../js/storage.js";
import { withTapGuard } from "../js/tap-guard.js";
import { currentPath } from "../js/urls.js";
import { isUpdateWaiting } from "./builds.js";
import { translate } from "./site.js";

const isSafariTab = isApple && !isOnHomeScreen;

let isPersistent = false;
let installPrompt;

const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

export function showInstallAdvice() {
  onEveryPage(draw);
  addEventListener("beforeinstallprompt", (event) => {
    event.preventDefault();
    installPrompt = event;
    withTapGuard(draw);
  });
}

export async function requestPersistence() {
  isPersistent = await navigator.storage?.persist?.().catch(() => false);
  if (isPersistent) withTapGuard(draw);
}

/** A read-only field and a Copy button. The field serves where a browser has no clipboard API. */
export function linkToCopy(link) {
  const field = element("input", { value: link, readOnly: true, className: "whole" });
  const button = noticeButton(translate("copyLink"), () => copyToClipboard(field, button));
  field.setAttribute("aria-label", translate("link"));
  button.dataset.copied = translate("copied");
  return [field, button];
}

/** An iPhone opens a link in Safari, which does not share the Home Screen app's matches. */
export function warnAboutLinkInSafari(link) {
  if (!isSafariTab) return;
  const notice = element("div", { className: "notice" });
  notice.append(element("p", { textContent: translate("linkInSafari") }), ...linkToCopy(link));
  document.querySelector("main").prepend(notice);
}

function draw() {
  if (!currentPage.page || currentPage.isPosted) return;
  for (const old of document.querySelectorAll("#welcome, #keeping")) old.remove();
  const isNew = !storage.read("welcomed");
  if (currentPath() === "/" && isNew) document.querySelector("main").prepend(welcome());
  else if (currentPath() === "/" && isSafariTab)
    document.querySelector("main").prepend(safariWarning());
  if (currentPath() === "/more") document.querySelector(".sheet").append(storageNote());
}

function welcome() {
  const notice = element("div", { id: "welcome", className: "notice" });
  const close = () => {
    storage.write("welcomed", true);
    notice.remove();
  };
  const buttons = element("div", { className: "buttons" });
  if (installPrompt) {
    buttons.append(
      noticeButton(translate("addToHomeScreen"), () => installPrompt.prompt().then(close)),
    );
  }
  buttons.append(noticeButton(translate("understood"), close));
  const text = element("p", { textContent: ` ${homeScreenAdvice()}` });
  text.prepend(element("strong", { textContent: translate("offline") }));
  notice.append(text, buttons);
  return notice;
}

function homeScreenAdvice() {
  if (isOnHomeScreen) return "";
  if (isApple) return translate("homeScreenApple");
  return translate(/Android/.test(navigator.userAgent) ? "homeScreenAndroid" : "homeScreenOther");
}

const storageLocation = () =>
  translate(document.querySelector("[data-group-word]") ? "keptInGroup" : "kept");

/** Safari clears a tab's storage after seven days, so Home warns of that too. */
function safariWarning() {
  const textContent = `${storageLocation()} ${translate("clearedByApple")}`;
  return element("p", { id: "keeping", className: "notice slim", textContent });
}

function storageNote() {
  const risk = isSafariTab ? "clearedByApple" : !isPersistent && "mayBeCleared";
  const sentences = [
    storageLocation(),
    ...[risk, isUpdateWaiting() && "updateWaits"].filter(Boolean).map(translate),
  ];
  const links = element("p", { className: "links" });
  links.append(element("a", { href: "#/licences", textContent: translate("licences") }));
  const part = element("div", { id: "keeping" });
  part.append(element("p", { className: "note", textContent: sentences.join(" ") }), links);
  return part;
}
