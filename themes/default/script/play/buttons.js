// What the buttons of a text do. The Go package markup describes their attributes.
import { throwPlain } from "./dice.js";
import { openRoll, roll } from "./roll.js";
import { logRoll } from "./tray.js";

/** As much of a table's row as the log repeats. */
const LONGEST_VERDICT = 120;

/** @param {Element | null | undefined} element */
const textOf = (element) => element?.textContent?.replace(/\s+/g, " ").trim() ?? "";

/**
 * Says whose roll a button is.
 * @param {HTMLElement} button
 */
function labelOf(button) {
  const owner = button.closest(".card")?.querySelector("h1, h2, h3, h4, h5, h6");
  const part = button.closest(".part")?.querySelector("strong");
  return [owner, part, button].map((element) => textOf(element).replace(/[.:]$/, "")).filter(Boolean).join(" · ");
}

/** @param {HTMLElement} button */
const throwFrom = (button) => throwPlain(JSON.parse(button.dataset.dice ?? ""));

/** @param {HTMLElement} button which stands before its table */
function rollOnTable(button) {
  const table = /** @type {HTMLTableElement} */ (button.nextElementSibling?.firstElementChild);
  const outcome = throwFrom(button);
  /** @type {number[][]} */
  const ranges = JSON.parse(button.dataset.rows ?? "");
  for (const marked of table.querySelectorAll(".rolled, [aria-current]")) {
    marked.classList.remove("rolled");
    marked.removeAttribute("aria-current");
  }
  const verdicts = ranges.filter(([, , from, to]) => from <= outcome.total && outcome.total <= to).map(([row, column]) => {
    // In a list that is set in several pairs of columns, a result ends where the next pair starts.
    const end = Math.min(...ranges.map((range) => range[1]).filter((other) => other > column));
    const cells = [...table.rows[row].cells].slice(column, end);
    table.rows[row].setAttribute("aria-current", "true");
    for (const cell of cells) cell.classList.add("rolled");
    const text = cells.slice(1).map(textOf).filter(Boolean).join(" · ");
    return text.length > LONGEST_VERDICT ? text.slice(0, LONGEST_VERDICT).replace(/\s+\S*$/, "") + "…" : text;
  });
  logRoll(outcome, labelOf(button), verdicts.length > 0 ? verdicts.join(" / ") : "The table has no row for this.");
  table.querySelector(".rolled")?.scrollIntoView({ block: "nearest" });
}

/**
 * @param {HTMLElement} button
 * @param {Map<string, Form>} forms
 */
export function press(button, forms) {
  const form = forms.get("roll-" + button.dataset.roll);
  if (form) {
    const given = { [form.inputs[0].name]: Number(button.dataset.number) };
    try {
      roll(form, given, labelOf(button));
    } catch {
      openRoll(form, given, labelOf(button)); // it needs more than the text gives
    }
    return;
  }
  // The die that heads a table rolls on it too.
  const before = button.closest("thead")?.closest(".scroll")?.previousElementSibling;
  const tableButton = button.dataset.rows ? button : before;
  if (tableButton instanceof HTMLElement && tableButton.dataset.rows && tableButton.dataset.dice === button.dataset.dice) {
    rollOnTable(tableButton);
  } else {
    logRoll(throwFrom(button), labelOf(button), "");
  }
}
