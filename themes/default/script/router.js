// Starts what a page needs. The single file holds every page, and shows the one that its fragment names.
import { SINGLE, decodeAddress, targetId } from "./address.js";
import { BOOK } from "./book.js";
import { startChanges } from "./changes.js";
import { startList } from "./list.js";
import { addStar, setShownSheet } from "./stars.js";
import { startView } from "./view.js";

export function startPages() {
  if (!SINGLE) {
    // The page for printing holds every list, but shows only chapters.
    if (!document.querySelector(".page")) startPage(document.body);
    return;
  }
  // Without scripts a fragment with a query would lead nowhere, so the query waits in an attribute.
  for (const link of document.querySelectorAll("a[data-query]")) {
    link.setAttribute("href", `${link.getAttribute("href")}?${link.getAttribute("data-query")}`);
  }
  const positions = trackPositions();
  // The history moves before its page is shown, and a scroll in between belongs to neither step.
  let shown = 0;
  const route = () => {
    if (!history.state?.step) history.replaceState({ ...history.state, step: Math.random() }, "");
    showPage(positions.get((shown = history.state.step)));
  };
  addEventListener("scroll", () => history.state?.step === shown && positions.set(shown, scrollY), { passive: true });
  addEventListener("hashchange", route);
  const reloadedAt = positions.get(history.state?.step);
  if (reloadedAt !== undefined) addEventListener("load", () => keepPlace(reloadedAt));
  route();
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
  history.scrollRestoration = "manual";
  return positions;
}

/** @param {number | undefined} position to which the reader had scrolled, if they are coming back */
function showPage(position) {
  const address = targetId();
  const target = (address.startsWith("/") && document.getElementById(address)) || document.getElementById("/index");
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
