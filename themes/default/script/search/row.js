// Opens a hit in a table at its row. The address names the row by its first
// words, so a link to it still works when rows are added above.
import { SINGLE, hrefOf, readQuery, targetId, writeState } from "../address.js";
import { BETWEEN_CELLS } from "./snippet.js";
import { head, key } from "./words.js";

const LONGEST_ROW = 80;

/** @param {string} url @param {string} row empty for none */
export function hrefOfRow(url, row) {
  const href = hrefOf(url);
  if (!row) return href;
  const query = "?" + new URLSearchParams({ row: head(row, LONGEST_ROW) });
  return SINGLE ? href + query : href.replace(/(?=#|$)/, query);
}

/** Marks the row that the address names, and goes there unless the reader is coming back. */
export function showRow() {
  document.querySelector(".search-row")?.classList.remove("search-row");
  const text = readQuery().get("row");
  if (!text) return;
  const place = document.getElementById(targetId()) ?? document.body;
  const rows = [...(place.closest(".page") ?? document).querySelectorAll("tr")].filter(
    (row) => place.compareDocumentPosition(row) & Node.DOCUMENT_POSITION_FOLLOWING,
  );
  const [whole, first] = [key(text), key(text.split(BETWEEN_CELLS)[0])];
  const words = (/** @type {Node | undefined} */ node) => key(node?.textContent ?? "");
  const cells = (/** @type {HTMLTableRowElement} */ row) => [...row.cells].map(words).join("");
  // A footnote's mark or a picture makes a row read otherwise than it was indexed.
  const row = rows.find((r) => cells(r) === whole) ?? rows.find((r) => cells(r).startsWith(whole)) ??
    rows.find((r) => words(r.cells[0]) === first);
  if (!row) return;
  row.classList.add("search-row");
  if (history.state?.atRow) return;
  writeState({ atRow: true });
  for (let fold = row.closest("details"); fold; fold = fold.parentElement?.closest("details") ?? null) fold.open = true;
  row.cells[0].scrollIntoView({ block: "center" });
}

export function startRows() {
  // The browser, or the single file's router, first goes to the section.
  for (const type of ["pageshow", "hashchange"]) addEventListener(type, () => setTimeout(showRow));
}
