// Reads and writes addresses, which are paths on the site and fragments in the single file.

export const SINGLE = document.documentElement.hasAttribute("data-single");
export const ROOT = document.documentElement.dataset.root ?? "";

export const rootAddress = () => new URL(ROOT || "./", location.href);

/** @param {string} url */
const fragmentOf = (url) => "#/" + url.replace(/\.html(?=$|[#?])/, "").replace("#", "/");

/** @param {string} url relative to the site's root, percent-encoded or not */
export function hrefOf(url) {
  const encoded = url.replace(/[^!-~]+/gu, encodeURIComponent);
  return SINGLE ? fragmentOf(encoded) : ROOT + encoded;
}

/**
 * A host may have rewritten an address: from the host's root, or without its ".html".
 * @param {{pathname: string}} address
 */
const pathFromRoot = ({ pathname }) => pathname.split("/").slice(rootAddress().pathname.split("/").length - 1).join("/");

/** Returns this page's address in rulebook.html, which a build puts beside the site's folder. */
export function addressInSingleFile() {
  return `${ROOT}../rulebook.html${fragmentOf(pathFromRoot(location) + location.search)}`;
}

/** @param {string} text */
export function decodeAddress(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/**
 * Returns the name by which scripts know what a link of the book leads to.
 * @param {HTMLAnchorElement} link
 */
export function stemOf(link) {
  return decodeAddress(SINGLE ? link.hash.slice("#/".length) : pathFromRoot(link).replace(/(\.html|\/)$/, "") + link.hash);
}

/** Returns the fragment that names the page in the single file, without its query. On the site a page needs none. */
export const pageFragment = () => (SINGLE ? location.hash.split("?")[0] : "");

/** Returns the id that the address names. */
export const targetId = () => decodeAddress(location.hash.slice(1).split("?")[0]);

export function readQuery() {
  return new URLSearchParams(SINGLE ? /\?.*/.exec(location.hash)?.[0] : location.search);
}

/** @param {object} state to remember with this step of the reader's history */
export function writeState(state) {
  try {
    history.replaceState({ ...history.state, ...state }, "");
  } catch {
    // Safari limits how often this may happen, and a mail app's preview forbids it.
  }
}

/**
 * @param {URLSearchParams} query
 * @param {object} state to remember with this step of the reader's history
 */
export function writeQuery(query, state = {}) {
  const text = String(query).replaceAll("%2F", "/");
  const page = SINGLE ? pageFragment() : location.pathname;
  try {
    history.replaceState({ ...history.state, ...state }, "", text ? `${page}?${text}` : page);
  } catch {
    // Safari limits how often this may happen, and a mail app's preview forbids it.
  }
}
