// On Home, once: how to keep the app on this phone. Under More: how safe the data is.

import { here } from "../js/address.js";
import { copy } from "../js/copying.js";
import { isApple, isOnHomeScreen } from "../js/device.js";
import { guarding } from "../js/guard.js";
import { everyPage, shown } from "../js/navigation.js";
import { noticeButton } from "../js/notices.js";
import * as storage from "../js/storage.js";
import { isUpdateWaiting } from "./builds.js";
import { say } from "./site.js";

const isSafariTab = isApple && !isOnHomeScreen;

let isPersistent = false;
let installOffer;

const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

export function advise() {
  everyPage(draw);
  addEventListener("beforeinstallprompt", (event) => {
    event.preventDefault();
    installOffer = event;
    guarding(draw);
  });
}

export async function askForPersistence() {
  isPersistent = await navigator.storage?.persist?.().catch(() => false);
  if (isPersistent) guarding(draw);
}

/** A field and its button. The field serves where a browser has no clipboard. */
export function linkToCopy(link) {
  const field = element("input", { value: link, readOnly: true, className: "whole" });
  const button = noticeButton(say("copyLink"), () => copy(field, button));
  field.setAttribute("aria-label", say("link"));
  button.dataset.copied = say("copied");
  return [field, button];
}

/** An iPhone opens a link in Safari, which does not share the Home Screen app's matches. */
export function adviseOnLink(link) {
  if (!isSafariTab) return;
  const notice = element("div", { className: "notice" });
  notice.append(element("p", { textContent: say("linkInSafari") }), ...linkToCopy(link));
  document.querySelector("main").prepend(notice);
}

function draw() {
  if (!shown.page || shown.isPosted) return;
  for (const old of document.querySelectorAll("#welcome, #keeping")) old.remove();
  const isNew = !storage.read("welcomed");
  if (here() === "/" && isNew) document.querySelector("main").prepend(welcome());
  else if (here() === "/" && isSafariTab) document.querySelector("main").prepend(warning());
  if (here() === "/more") document.querySelector(".sheet").append(keeping());
}

function welcome() {
  const notice = element("div", { id: "welcome", className: "notice" });
  const close = () => {
    storage.write("welcomed", true);
    notice.remove();
  };
  const buttons = element("div", { className: "buttons" });
  if (installOffer) {
    buttons.append(noticeButton(say("addToHomeScreen"), () => installOffer.prompt().then(close)));
  }
  buttons.append(noticeButton(say("understood"), close));
  const text = element("p", { textContent: ` ${homeScreenAdvice()}` });
  text.prepend(element("strong", { textContent: say("offline") }));
  notice.append(text, buttons);
  return notice;
}

function homeScreenAdvice() {
  if (isOnHomeScreen) return "";
  if (isApple) return say("homeScreenApple");
  return say(/Android/.test(navigator.userAgent) ? "homeScreenAndroid" : "homeScreenOther");
}

const whereKept = () => say(document.querySelector("[data-group-word]") ? "keptInGroup" : "kept");

/** The one risk that is too near to be left under More. */
function warning() {
  const textContent = `${whereKept()} ${say("clearedByApple")}`;
  return element("p", { id: "keeping", className: "notice slim", textContent });
}

function keeping() {
  const risk = isSafariTab ? "clearedByApple" : !isPersistent && "mayBeCleared";
  const sentences = [
    whereKept(),
    ...[risk, isUpdateWaiting() && "updateWaits"].filter(Boolean).map(say),
  ];
  const links = element("p", { className: "links" });
  links.append(element("a", { href: "#/licences", textContent: say("licences") }));
  const part = element("div", { id: "keeping" });
  part.append(element("p", { className: "note", textContent: sentences.join(" ") }), links);
  return part;
}
