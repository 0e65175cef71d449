// Shows what a link leads to, on hover, focus or tap, without leaving the page.
import { stemOf } from "./address.js";
import { button, make } from "./elements.js";
import { t } from "./language.js";
import { notLoaded } from "./missing.js";
import { OVERLAYS, leaveFor } from "./overlay.js";
import { dockAwayFrom, placeBeside } from "./preview-place.js";
import { loadCard } from "./store.js";

const panel = make("aside", { class: "preview", id: "_preview", "aria-label": t("Preview"), hidden: "" });
/** Lies under a preview that a tap opened, and takes the tap that closes it. */
const shade = make("div", { class: "shade", hidden: "" });

/** @type {HTMLAnchorElement | null} The link whose preview is open or on its way. */
let owner = null;
/** @type {HTMLAnchorElement | null} The link of the page that was tapped. */
let tappedLink = null;
let timer = 0;
let touching = false;

/** @param {HTMLAnchorElement | null} link */
function setOwner(link) {
  clearTimeout(timer);
  owner?.removeAttribute("aria-describedby");
  owner = link;
}

function hide() {
  setOwner(null);
  tappedLink = null;
  panel.hidden = shade.hidden = true;
}

function close() {
  OVERLAYS.closed(hide);
  hide();
}

/** @param {HTMLAnchorElement} link */
function follow(link) {
  hide();
  leaveFor(link.href);
}

/**
 * @param {HTMLAnchorElement} link
 * @param {boolean} tapped
 */
async function open(link, tapped) {
  const nested = panel.contains(link);
  setOwner(link);
  const card = await loadCard(stemOf(link), 2).catch(() => notLoaded(t("This card could not be loaded."), () => open(link, tapped)));
  if (owner !== link) return;
  if (!card) return tapped ? follow(link) : close();
  panel.replaceChildren(make("div", { tabindex: "0" }, card));
  panel.classList.toggle("docked", tapped);
  panel.hidden = false;
  link.setAttribute("aria-describedby", panel.id);
  if (tapped) dock(link);
  else if (!nested) placeBeside(panel, link);
}

/** @param {HTMLAnchorElement} link */
function dock(link) {
  panel.append(make("p", { class: "actions" }, make("a", { class: "button primary", href: link.href }, t("Open")),
      button(t("Close"), close)));
  shade.hidden = false;
  OVERLAYS.opened(hide);
  tappedLink ??= link;
  dockAwayFrom(panel, tappedLink);
}

/**
 * @param {Event} event
 * @param {string} selector
 */
const linkOf = ({ target }, selector = "a.ref") =>
  /** @type {HTMLAnchorElement | null} */ (target instanceof Element ? target.closest(selector) : null);

/** @param {Event} event */
const isInside = ({ target }) => target instanceof Node && panel.contains(target);

/** @param {MouseEvent} event */
function clicked(event) {
  const link = linkOf(event, "a[href]");
  if (link?.matches(".ref") && touching) {
    event.preventDefault();
    open(link, true);
  } else if (link || !event.composedPath().includes(panel)) {
    close();
  }
}

/**
 * A second tap on the link follows it.
 * @param {MouseEvent} event
 */
function shadeClicked({ clientX, clientY }) {
  if (tappedLink && document.elementsFromPoint(clientX, clientY).includes(tappedLink)) follow(tappedLink);
}

/**
 * The focus stays on the link, so the keys that would scroll the page scroll its preview first.
 * @param {KeyboardEvent} event
 */
function scrollByKey(event) {
  const text = panel.firstElementChild;
  if (panel.hidden || !text || (event.target !== owner && event.target !== document.body)) return;
  const [line, page, before] = [40, 0.85 * text.clientHeight, text.scrollTop];
  text.scrollTop += { ArrowDown: line, ArrowUp: -line, PageDown: page, PageUp: -page }[event.key] ?? 0;
  if (text.scrollTop !== before) event.preventDefault();
}

export function startPreviews() {
  document.body.append(shade, panel);
  shade.addEventListener("click", shadeClicked);
  document.addEventListener("click", clicked);
  document.addEventListener("pointerdown", (event) => (touching = event.pointerType === "touch"));
  document.addEventListener("pointerover", (event) => {
    if (event.pointerType === "touch" || tappedLink) return;
    clearTimeout(timer);
    const link = linkOf(event);
    if (isInside(event) || (link && link === owner)) return;
    // The pause lets the pointer cross other links, and the gap to the panel.
    timer = setTimeout(link ? () => open(link, false) : close, link ? 200 : 250);
  });
  document.addEventListener("focusin", (event) => {
    const link = linkOf(event);
    if (isInside(event) || touching) return;
    if (link?.matches(":focus-visible") && !tappedLink) open(link, false);
    else if (!link || tappedLink) close();
  });
  document.addEventListener("keydown", (event) => {
    touching = false;
    if (event.key === "Escape") close();
    else scrollByKey(event);
  });
  addEventListener("hashchange", hide);
}
