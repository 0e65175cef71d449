// The address says which book, file, pane and page of help are shown, so that Back and Reload work.

/** @typedef {{book: string, file: string, pane: string, help: string}} Address */

/** @returns {Address} */
export function address() {
  const parts = new URLSearchParams(location.hash.slice(1));
  const part = (/** @type {string} */ name) => parts.get(name) ?? "";
  return { book: part("book"), file: part("file"), pane: part("pane") || "write", help: part("help") };
}

/**
 * Returns the address of another place, which shows no help unless that is asked for.
 * @param {Partial<Address>} changes
 */
export const hrefOf = (changes) =>
  "#" + new URLSearchParams(Object.entries({ ...address(), help: "", ...changes }).filter(([, value]) => value));

/**
 * Shows another place at once.
 * @param {Partial<Address>} changes
 * @param {boolean} replace the present one in the history
 */
export function go(changes, replace = false) {
  const href = hrefOf(replace ? { help: address().help, ...changes } : changes);
  if (href !== hrefOf(address())) history[replace ? "replaceState" : "pushState"](null, "", href);
  dispatchEvent(new HashChangeEvent("hashchange"));
}
