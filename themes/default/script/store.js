// Loads lists and cards on demand.
import { SINGLE, ROOT, hrefOf } from "./address.js";
import { BOOK } from "./book.js";
import { make } from "./elements.js";
import { hashOf } from "./hash.js";
import { addStar } from "./stars.js";

/** Says that a script did not arrive, as happens with no signal. Asking again tries again. */
export class NotLoaded extends Error {}

/** @type {Map<string, unknown>} */
const definedData = new Map();
/** @type {Map<string, Promise<unknown>>} */
const requestedData = new Map();

/**
 * @param {string} name
 * @param {unknown} data
 */
export function defineData(name, data) {
  definedData.set(name, data);
}

/** @param {string} name */
export function loadData(name) {
  const request = requestedData.get(name) ?? new Promise((resolve, reject) => {
    if (SINGLE) return resolve(definedData.get(name) ?? JSON.parse(document.getElementById("_" + name)?.textContent ?? ""));
    // A page opened as a file may load scripts, but may not fetch.
    const script = make("script", { src: `${ROOT}assets/${name}.js` });
    script.onload = () => resolve(definedData.get(name));
    script.onerror = () => {
      requestedData.delete(name);
      reject(new NotLoaded(script.src));
    };
    document.head.append(script);
  });
  requestedData.set(name, request);
  return request;
}

/** @param {string} kind */
export function loadTable(kind) {
  return /** @type {Promise<KindTable>} */ (loadData("lists/" + BOOK.kinds[kind]));
}

/**
 * Has its twin in the build's shards.go.
 * @param {string} stem
 */
const shardOf = (stem) => (hashOf(stem) >>> 8) % BOOK.shards;

/**
 * Returns a copy of an entry's card or of a section, or null if the book has none.
 * @param {string} stem
 * @param {number} level of its heading
 */
export async function loadCard(stem, level) {
  const card = SINGLE ? copyFromPage(stem) : await copyFromShard(stem);
  if (!card) return null;
  const headings = [...card.querySelectorAll("h1, h2, h3, h4, h5, h6")];
  const top = Number(headings[0]?.tagName[1]);
  for (const heading of headings) heading.setAttribute("aria-level", String(Number(heading.tagName[1]) - top + level));
  addStar(card);
  sizeCard(card);
  return card;
}

/** @param {string} stem */
function copyFromPage(stem) {
  let source = document.getElementById("/" + stem);
  if (source?.matches(".page")) source = source.querySelector(".opening");
  if (!source) return null;
  const copy = /** @type {HTMLElement} */ (source.cloneNode(true));
  copy.classList.remove("arrived", "opening");
  for (const element of [copy, ...copy.querySelectorAll("[id]")]) element.removeAttribute("id");
  for (const element of copy.querySelectorAll(".star, .kicker")) element.remove();
  for (const note of copy.querySelectorAll("a.note")) note.removeAttribute("href");
  const beneath = document.getElementById("_beneath/" + stem);
  if (beneath instanceof HTMLTemplateElement) copy.append(beneath.content.cloneNode(true));
  return copy;
}

/** @param {string} stem */
async function copyFromShard(stem) {
  const cards = /** @type {Record<string, string>} */ (await loadData("cards/" + shardOf(stem)));
  if (!Object.hasOwn(cards, stem)) return null;
  // Inside a template no image loads before its path is put right.
  const template = make("template");
  template.innerHTML = cards[stem];
  for (const link of template.content.querySelectorAll("a[href]:not(.outside)")) {
    link.setAttribute("href", hrefOf(link.getAttribute("href") ?? ""));
  }
  for (const image of template.content.querySelectorAll('img:not([src^="data:"])')) {
    image.setAttribute("src", ROOT + image.getAttribute("src"));
  }
  return /** @type {HTMLElement} */ (template.content.firstElementChild);
}

/**
 * Marks a card that needs more of a printed page than its share, since a card
 * grows rather than lose a word.
 * @param {Element} card
 */
function sizeCard(card) {
  if ((card.textContent ?? "").length > 1500 || card.matches(".block") || card.querySelector("table")) card.classList.add("large");
}
