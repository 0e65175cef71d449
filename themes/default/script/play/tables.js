// Rolls on a table: the one beside a button, or one elsewhere in the book. The Go package markup describes the buttons.
import { make } from "../elements.js";
import { t } from "../language.js";
import { throwDice, throwPlain } from "./dice.js";
import { LOG_LENGTH, logRoll } from "./tray.js";

/** As much of a table's row as the log repeats. */
const LONGEST_VERDICT = 120;

/** @param {Element | null | undefined} element */
export const textOf = (element) => element?.textContent?.replace(/\s+/g, " ").trim() ?? "";

/** @param {HTMLElement} button */
export const throwFrom = (button) => throwPlain(JSON.parse(button.dataset.dice ?? ""));

/**
 * Throws a table's dice, and returns the cells of each row that has the total, from its range on.
 * @param {HTMLElement} button which stands before the table
 * @param {HTMLTableElement} table
 */
function lookUp(button, table) {
  const outcome = throwFrom(button);
  /** @type {number[][]} */
  const ranges = JSON.parse(button.dataset.rows ?? "");
  const results = ranges.filter(([, , from, to]) => from <= outcome.total && outcome.total <= to).map(([row, column]) => {
    // In a list that is set in several pairs of columns, a result ends where the next pair starts.
    const end = Math.min(...ranges.map((range) => range[1]).filter((other) => other > column));
    return [...table.rows[row].cells].slice(column, end);
  });
  return { outcome, results };
}

/**
 * Repeats the cells of some results. One with a roll in it keeps its buttons, so that the player can go on from the log.
 * @param {HTMLTableCellElement[][]} results
 */
function verdictOf(results) {
  /** @param {HTMLTableCellElement} cell */
  const repeat = (cell) => {
    if (cell.querySelector("button")) return make("span", {}, ...cell.cloneNode(true).childNodes);
    const text = textOf(cell);
    return text.length > LONGEST_VERDICT ? text.slice(0, LONGEST_VERDICT).replace(/\s+\S*$/, "") + "…" : text;
  };
  const parts = results.flatMap((cells) => [" / ", ...cells.filter(textOf).flatMap((cell) => [" · ", repeat(cell)]).slice(1)]).slice(1);
  return results.length > 0 ? make("span", {}, ...parts) : t("The table has no row for this.");
}

/**
 * @param {HTMLElement} button which stands before its table
 * @param {string} label
 */
export function rollOnTable(button, label) {
  const table = /** @type {HTMLTableElement} */ (button.nextElementSibling?.firstElementChild);
  const { outcome, results } = lookUp(button, table);
  for (const marked of table.querySelectorAll(".rolled, [aria-current]")) {
    marked.classList.remove("rolled");
    marked.removeAttribute("aria-current");
  }
  for (const cell of results.flat()) {
    cell.classList.add("rolled");
    cell.parentElement?.setAttribute("aria-current", "true");
  }
  logRoll(outcome, label, verdictOf(results.map((cells) => cells.slice(1))));
  table.querySelector(".rolled")?.scrollIntoView({ block: "nearest" });
}

/**
 * Throws the dice of any table. If it names none, each row is as likely as another.
 * @param {HTMLTableElement} table
 * @param {string} column the heading of the only one that is wanted, or "xy" for any one cell, or ""
 */
function pickFrom(table, column) {
  const [head, ...rows] = [...table.rows].map((row) => [...row.cells]);
  const wanted = column ? head.findIndex((cell) => textOf(cell) === column) : -1;
  /** @param {HTMLTableCellElement[]} cells */
  const narrowed = (cells) => cells.filter((cell) => wanted < 0 || cell.cellIndex === wanted);
  const button = table.parentElement?.previousElementSibling;
  if (button instanceof HTMLElement && button.dataset.rows) {
    const { outcome, results } = lookUp(button, table);
    return { outcome, results: results.map((cells) => narrowed(cells.slice(1))) };
  }
  const choices = column === "xy" && wanted < 0 ? rows.flatMap((cells) => cells.slice(1).map((cell) => [cell])) : rows.map(narrowed);
  const outcome = throwDice([{ count: 1, sides: choices.length }], 0);
  return { outcome, results: choices.slice(outcome.total - 1, outcome.total) };
}

/** @param {HTMLElement} button which follows a link to the text that has the table */
export async function rollOnOtherTable(button) {
  const link = /** @type {HTMLAnchorElement} */ (button.previousElementSibling);
  const [rows, twins] = JSON.parse(button.dataset.table ?? "");
  const text = await window.Rulewright.loadLinked(link).catch(() => null);
  const table = [...text?.querySelectorAll("table") ?? []].filter((other) => other.rows.length === rows + 1)[twins];
  if (!table) {
    location.href = link.href; // where the reader can roll on it, or is told why not
    return;
  }
  const times = button.dataset.dice ? throwFrom(button) : undefined;
  if (times?.groups.length) logRoll(times, t("Rolls on {table}", textOf(link)), "");
  for (let left = Math.min(times?.total ?? 1, LOG_LENGTH); left >= 1; left--) {
    const { outcome, results } = pickFrom(table, button.dataset.column ?? "");
    logRoll(outcome, textOf(link), verdictOf(results));
  }
}
