// The stars with which a reader puts entries on a sheet.
import { BOOK } from "./book.js";
import { button } from "./elements.js";
import { t } from "./language.js";
import { watchMemory } from "./memory.js";
import { STAR, markBook, ownSheet, setStar, titleOf } from "./sheets.js";
import { toast } from "./toast.js";

/** @typedef {{sheet: import("./sheets.js").Sheet, changed: (star?: HTMLElement) => void}} ShownSheet */

/**
 * The sheet that the page shows, if any. It may be somebody else's, so stars go
 * to it rather than to the reader's own.
 * @type {ShownSheet | null}
 */
let shown = null;

/** @param {ShownSheet | null} sheet */
export function setShownSheet(sheet) {
  shown = sheet;
}

export function startStars() {
  markBook();
  watchMemory(() => {
    lightStars();
    shown?.changed();
  });
}

/**
 * Returns the sheet on which readers pick entries of this one's kind, if there is one.
 * @param {string} stem
 */
function sheetFor(stem) {
  const sheets = shown ? [shown.sheet] : BOOK.views.map((view) => ownSheet(view));
  return sheets.find(({ view }) => view.lists?.some((list) => !list.granted && stem.startsWith(BOOK.kinds[list.kind] + "/")));
}

/** @param {Iterable<HTMLButtonElement>} stars */
export function lightStars(stars = /** @type {NodeListOf<HTMLButtonElement>} */ (document.querySelectorAll("button.star"))) {
  /** @type {Map<View, {stems: string[], title: string}>} */
  const starred = new Map();
  for (const star of stars) {
    const sheet = sheetFor(star.value);
    if (!sheet) continue;
    const { stems, title } = starred.get(sheet.view) ?? { stems: sheet.read().getAll(STAR), title: titleOf(sheet) };
    starred.set(sheet.view, { stems, title });
    star.title = t("Keep on {sheet}", title);
    star.setAttribute("aria-label", t("Keep {name} on {sheet}", star.dataset.name ?? "", title));
    star.setAttribute("aria-pressed", String(stems.includes(star.value)));
  }
}

/**
 * Returns an entry's star, or null if no view lets readers pick entries of its kind.
 * @param {string} stem
 * @param {string} name
 */
export function starFor(stem, name) {
  const sheet = sheetFor(stem);
  if (!sheet) return null;
  const star = button("", () => {
    const target = sheetFor(stem) ?? sheet;
    const starred = star.getAttribute("aria-pressed") !== "true";
    setStar(target, stem, name, starred);
    lightStars();
    if (shown) return shown.changed(star);
    const message = toast("star", t(starred ? "{name} is now on {sheet}." : "{name} is no longer on {sheet}.", name, titleOf(target)));
    setTimeout(() => message.remove(), 4000);
  }, "star");
  star.value = stem;
  star.dataset.name = name;
  lightStars([star]);
  return star;
}

/** @param {Element} card */
export function addStar(card) {
  const star = starFor(card.getAttribute("data-entry") ?? "", card.querySelector(".name")?.textContent ?? "");
  card.querySelector(".star")?.remove();
  if (star) card.querySelector("header")?.append(star);
}
