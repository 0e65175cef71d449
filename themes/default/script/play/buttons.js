// What the buttons of a text do. The Go package markup describes their attributes.
import { openRoll, roll } from "./roll.js";
import { rollOnOtherTable, rollOnTable, textOf, throwFrom } from "./tables.js";
import { logRoll } from "./tray.js";

/**
 * Says whose roll a button is.
 * @param {HTMLElement} button
 */
function labelOf(button) {
  const owner = button.closest(".card")?.querySelector("h1, h2, h3, h4, h5, h6");
  const part = button.closest(".part")?.querySelector("strong");
  return [owner, part, button].map((element) => textOf(element).replace(/[.:]$/, "")).filter(Boolean).join(" · ");
}

/**
 * @param {HTMLElement} button
 * @param {Map<string, Form>} forms
 */
export function press(button, forms) {
  if (button.dataset.table) return rollOnOtherTable(button);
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
    rollOnTable(tableButton, labelOf(tableButton));
  } else {
    logRoll(throwFrom(button), labelOf(button), "");
  }
}
