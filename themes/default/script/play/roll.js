// A game's own rolls: their forms, and their lines in the log.
import { button, make } from "../elements.js";
import { t } from "../language.js";
import { display, explain, makeFields } from "./fields.js";
import { startOf, throwRoll } from "./game.js";
import { logRoll, showForm } from "./tray.js";

/**
 * Rolls and logs, or throws a RangeError.
 * @param {Form} form
 * @param {Scalars} given in place of what its inputs start with
 * @param {string} label
 */
export function roll(form, given = {}, label = form.title) {
  const inputs = { ...startOf(form), ...given };
  const outcome = throwRoll(form, inputs);
  const verdicts = form.results.map(({ name, label, type, otherwise }) => {
    const value = outcome.results[name];
    if (value === undefined) return "";
    return type === "flag" ? (value ? label : otherwise) : `${label} ${display(value)}`;
  });
  const controls = form.inputs.length > 0 ? [button(t("Change"), () => openRoll(form, inputs, label))] : [];
  logRoll(outcome, label, verdicts.filter(Boolean).join(" · "), ...controls);
  form.onRoll?.({ ...outcome.results, total: outcome.total });
  return outcome;
}

/**
 * @param {Form} form
 * @param {Scalars} given
 * @param {string} label
 */
export function makeRoller(form, given = {}, label = form.title) {
  const fields = makeFields(form);
  const problem = make("span", { class: "problem", role: "status" });
  const submit = make("button", { class: "button primary", "aria-label": t("Roll {dice}", form.title) }, t("Roll"));
  const element = make("form", { "aria-label": label }, fields.element, make("p", { class: "submit" }, submit, problem));
  fields.write({ ...startOf(form), ...given });
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    problem.textContent = "";
    try {
      roll(form, fields.read(), label);
    } catch (error) {
      problem.textContent = explain(form, error);
    }
  });
  return element;
}

/**
 * Shows a roll's form in the tray.
 * @param {Form} form
 * @param {Scalars} given
 * @param {string} label
 */
export function openRoll(form, given = {}, label = form.title) {
  showForm(make("b", {}, label), makeRoller(form, given, label));
}
