// Starts what a page needs. The single file holds every page, and shows the one that its fragment names.
import { SINGLE, decodeAddress, readQuery, targetId, writeState } from "./address.js";
import { BOOK } from "./book.js";
import { startChanges } from "./changes.js";
import { make } from "./elements.js";
import { startList } from "./list.js";
import { unknownAddress } from "./missing.js";
import { addStar, setShownSheet } from "./stars.js";
import { startView } from "./view.js";

export function startPages() {
  if (!SINGLE) return startSitePage();
  // Without scripts a fragment with a query would lead nowhere, so the query waits in an attribute.
  for (const link of document.querySelectorAll("a[data-query]")) {
    link.setAttribute("href", `${link.getAttribute("href")}?${link.getAttribute("data-query")}`);
  }
  const positions = trackPositions();
  history.scrollRestoration = "manual";
  // The history moves before its page is shown, and a scroll in between belongs to neither step.
  let shown = 0;
  const route = () => {
    showPage(positions.get((shown = currentStep())));
  };
  addEventListener("scroll", () => history.state?.step === shown && positions.set(shown, scrollY), { passive: true });
  addEventListener("hashchange", route);
  const reloadedAt = positions.get(history.state?.step);
  if (reloadedAt !== undefined) addEventListener("load", () => keepPlace(reloadedAt));
  route();
}

/** Returns the number that tells this step of the reader's history from the others. */
function currentStep() {
  if (!history.state?.step) writeState({ step: Math.random() });
  return history.state?.step;
}

async function startSitePage() {
  // The service worker sends an address that it has no page for to the cover, with this.
  const unknown = readQuery().get("no-page");
  if (unknown !== null) return document.getElementById("_main")?.replaceChildren(...unknownAddress(unknown));
  // The page for printing holds every list, but shows only chapters.
  if (document.querySelector(".page")) return;
  if (!document.querySelector("[data-list], [data-view]")) return startPage(document.body);
  // The browser goes back to the reader's place before a script has made the page that long.
  const [positions, step] = [trackPositions(), currentStep()];
  const position = positions.get(step);
  await startPage(document.body);
  if (position !== undefined) scrollTo(0, position);
  addEventListener("scroll", () => positions.set(step, scrollY), { passive: true });
}

/**
 * Returns the part of the single file that an address names, or else the page of an unknown section, or one that says there is none.
 * @param {string} address
 */
function targetOf(address) {
  document.querySelector(".page.unknown")?.remove();
  if (!/^\/./.test(address)) return document.getElementById("/index");
  const found = document.getElementById(address) ?? document.getElementById(address.split("/").slice(0, 3).join("/"));
  if (found) return found;
  return document.getElementById("_main")?.appendChild(make("div", { class: "page unknown" }, ...unknownAddress(address.slice(1))));
}

/**
 * After a reload, Chromium and WebKit go to the fragment when the scripts have already run, and WebKit at any time after "load".
 * So until the reader does something, that jump is undone.
 * @param {number} position
 */
function keepPlace(position) {
  document.querySelector(".arrived")?.scrollIntoView();
  const fragmentAt = scrollY;
  scrollTo(0, position);
  const keeping = new AbortController();
  const options = { signal: keeping.signal, capture: true, passive: true };
  addEventListener("scroll", () => Math.abs(scrollY - fragmentAt) < 2 && scrollTo(0, position), options);
  for (const type of ["pointerdown", "wheel", "keydown", "hashchange", "popstate"]) addEventListener(type, () => keeping.abort(), options);
}

/** Returns how far the reader has scrolled at each step of their history. The tab keeps that through a reload. */
function trackPositions() {
  const key = "rulewright:positions";
  /** @type {Map<number, number>} */
  let positions = new Map();
  try {
    positions = new Map(JSON.parse(sessionStorage.getItem(key) ?? "[]"));
    const save = () => sessionStorage.setItem(key, JSON.stringify([...positions]));
    save();
    // A phone drops a hidden tab without a pagehide.
    for (const type of ["pagehide", "visibilitychange"]) addEventListener(type, save);
  } catch {
    // A reload then goes to the heading in the address.
  }
  return positions;
}

/** @param {number | undefined} position to which the reader had scrolled, if they are coming back */
function showPage(position) {
  const target = targetOf(targetId());
  const page = target?.closest(".page");
  if (!target || !page) return;
  for (const element of document.querySelectorAll(".current, .arrived")) element.classList.remove("current", "arrived");
  page.classList.add("current");
  target.classList.add("arrived");
  const isWholeBook = page.querySelector("[data-print]") !== null;
  if (isWholeBook) document.getElementById("/index")?.classList.add("current");
  document.documentElement.dataset.prints = isWholeBook ? "book" : target.matches(".page > .card") ? "entry" : "page";

  const name = target.querySelector("h1, h2, h3, h4, h5, h6")?.textContent ?? BOOK.title;
  document.title = name === BOOK.title ? name : `${name} · ${BOOK.title}`;
  for (const link of document.querySelectorAll(".sidebar a")) {
    if (decodeAddress(link.getAttribute("href") ?? "") === "#" + page.id) link.setAttribute("aria-current", "page");
    else link.removeAttribute("aria-current");
  }
  startPage(page).then(() => {
    if (position === undefined && target !== page) target.scrollIntoView();
    else scrollTo(0, position ?? 0);
  });
}

/** @param {Element} page */
async function startPage(page) {
  setShownSheet(null);
  for (const card of page.querySelectorAll(".card")) addStar(card);
  const host = page.querySelector("[data-list], [data-view]");
  if (!(host instanceof HTMLElement)) return startChanges(page);
  const view = BOOK.views.find((view) => view.name === host.dataset.view);
  await (view ? startView(host, view) : startList(host, host.dataset.list ?? ""));
}
