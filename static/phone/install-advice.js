// Advice on Home about installing the app, and a note under More about how safely the data is
// stored. It claims no more than the browser has promised.

import { isApple, isOnHomeScreen, isSafariTab, mayBeWebView } from "../js/device.js";
import { currentPage, onEveryPage } from "../js/navigation.js";
import { noticeButton } from "../js/notices.js";
import { parseFragment } from "../js/regions.js";
import { ajax } from "../js/server.js";
import { copyToClipboard } from "../js/share.js";
import * as storage from "../js/storage.js";
import { withTapGuard } from "../js/tap-guard.js";
import { currentPath } from "../js/urls.js";
import { isUpdateWaiting } from "./builds.js";
import { SITE_URL, translate } from "./site.js";

const TONIGHT_KEY = "only for tonight";
const TONIGHT_MS = 12 * 60 * 60 * 1000;

const root = document.documentElement;
let installPrompt;

const element = (tag, properties) => Object.assign(document.createElement(tag), properties);
const paragraph = (...names) => element("p", { textContent: names.map(translate).join(" ") });
const isLasting = () => "lasting" in root.dataset;
const isInGroup = () => Boolean(document.querySelector("[data-group-word]"));

export function showInstallAdvice() {
  onEveryPage(draw);
  addEventListener("beforeinstallprompt", (event) => {
    event.preventDefault();
    installPrompt = event;
    withTapGuard(draw);
  });
  navigator.storage?.persisted?.().then(notePromise, () => {});
}

export async function requestPersistence() {
  notePromise(await navigator.storage?.persist?.().catch(() => false));
}

/** Without `data-lasting`, a finished match offers Keep a copy. */
function notePromise(isPersistent) {
  if (!isPersistent || isSafariTab || mayBeWebView || isLasting()) return;
  withTapGuard(() => {
    root.toggleAttribute("data-lasting", true);
    draw();
  });
}

/** A read-only field and a Copy button. The field serves where a browser has no clipboard API. */
function linkToCopy(link) {
  const field = element("input", { value: link, readOnly: true, className: "whole" });
  const button = noticeButton(translate("copyLink"), () => copyToClipboard(field, button));
  field.setAttribute("aria-label", translate("link"));
  button.dataset.copied = translate("copied");
  return [field, button];
}

/** The controls that take `link` out of a chat app's browser. */
export function waysOut(link) {
  const href = `${link.replace(/^https?/, "intent")}#Intent;scheme=${location.protocol.slice(0, -1)};end`;
  const textContent = translate("openBrowser");
  const intent = element("a", { href, textContent, className: "button small" });
  return [...linkToCopy(link), ...(mayBeWebView ? [intent] : [])];
}

/** An iPhone opens a link in Safari, which does not share the Home Screen app's matches. */
export function warnAboutLinkInSafari(link) {
  if (!isSafariTab) return;
  const notice = element("div", { className: "notice" });
  notice.append(paragraph(isApple ? "linkInSafari" : "linkInSafariOnMac"), ...linkToCopy(link));
  document.querySelector("main").prepend(notice);
}

function draw() {
  if (!currentPage.page || currentPage.isPosted) return;
  for (const old of document.querySelectorAll("#welcome, #keeping")) old.remove();
  if (currentPath() === "/more") document.querySelector(".sheet").append(storageNote());
  const notice = currentPath() === "/" && adviceOnHome();
  if (notice) document.querySelector("main").prepend(notice);
}

function adviceOnHome() {
  if (mayBeWebView) return welcome(paragraph("leaveChatApp"), ...waysOut(SITE_URL));
  if (!isSafariTab) return !storage.read("welcomed") && firstWelcome();
  if (Date.now() - (storage.read(TONIGHT_KEY) ?? 0) > TONIGHT_MS) return leadToHomeScreen();
  const textContent = `${storageLocation()} ${translate("clearedByApple")}`;
  return element("p", { id: "keeping", className: "notice slim", textContent });
}

function welcome(...parts) {
  const notice = element("div", { id: "welcome", className: "notice" });
  notice.append(...parts);
  return notice;
}

function firstWelcome() {
  const close = () => {
    storage.write("welcomed", true);
    document.getElementById("welcome")?.remove();
  };
  const buttons = element("div", { className: "buttons" });
  if (installPrompt) {
    buttons.append(
      noticeButton(translate("addToHomeScreen"), () => installPrompt.prompt().then(close)),
    );
  }
  buttons.append(noticeButton(translate("understood"), close));
  const how = /Android/.test(navigator.userAgent) ? "homeScreenAndroid" : "homeScreenOther";
  const advice = [!isLasting() && "notPromised", !isOnHomeScreen && how].filter(Boolean);
  const text = paragraph(...advice);
  const claim = translate(isLasting() ? "installed" : "offline");
  text.prepend(element("strong", { textContent: claim }), " ");
  const startsEmpty = isOnHomeScreen && /iPhone|iPad|Macintosh/.test(navigator.userAgent);
  return welcome(text, ...(startsEmpty && !isInGroup() ? [pasteField()] : []), buttons);
}

/** The Home Screen app has storage of its own, so the link that Safari had must be pasted. */
function pasteField() {
  const field = element("input", { className: "whole", placeholder: translate("pasteLink") });
  field.setAttribute("aria-label", translate("pasteLink"));
  field.addEventListener("input", () => {
    const [hash] = field.value.match(/#jazz\S+/) ?? [];
    if (hash) location.hash = hash;
  });
  return field;
}

function leadToHomeScreen() {
  const text = paragraph(isApple ? "homeScreenApple" : "dockApple");
  text.prepend(element("strong", { textContent: translate("weekInSafari") }), " ");
  const tonight = noticeButton(translate("onlyTonight"), () => {
    storage.write(TONIGHT_KEY, Date.now());
    draw();
  });
  if (isInGroup()) offerGroupsLink(text);
  else if (document.querySelector("main :is(.tiles, a[href*='/evenings/'])"))
    text.append(" ", translate("moveWithBackup"));
  return welcome(text, tonight);
}

async function offerGroupsLink(text) {
  const response = await ajax("/group");
  const link = response?.ok && parseFragment(response.text).getElementById("link")?.value;
  if (!link || !text.isConnected) return;
  text.append(" ", translate("moveGroup"));
  withTapGuard(() => text.after(...linkToCopy(link)));
}

const storageLocation = () => translate(isInGroup() ? "keptInGroup" : "kept");

function storageNote() {
  const risk = isSafariTab ? "clearedByApple" : !isLasting() && "notPromised";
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
