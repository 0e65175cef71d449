// A calculator, which works its results out as the reader types.
import { make } from "../elements.js";
import { t } from "../language.js";
import { display, explain, makeFields } from "./fields.js";
import { resultsOf, startOf } from "./game.js";

/** @param {Form} form */
export function makeCalculator(form) {
  const fields = makeFields(form);
  const output = make("output");
  const note = make("p", { class: "note" });
  const examples = make("select", {}, ...form.examples.map((example, i) => new Option(example.title ?? t("Example {n}", i + 1))));
  const own = new Option(t("Your own"));
  own.disabled = true;
  examples.append(own);

  const update = () => {
    const values = fields.read();
    const { results, error } = resultsOf(form, values);
    output.replaceChildren(...form.results.flatMap((result) => shown(result, results[result.name])));
    if (error) output.append(make("span", { class: "problem" }, explain(form, error)));
    /** @param {FormExample | undefined} example */
    const isEntered = (example) => example && form.inputs.every(({ name }) => example.given[name] === values[name]);
    if (!isEntered(form.examples[examples.selectedIndex])) examples.selectedIndex = form.examples.findIndex(isEntered);
    if (examples.selectedIndex < 0) own.selected = true;
    const example = form.examples[examples.selectedIndex];
    note.textContent = example?.waived ? `${t("The game prints {value}.", display(example.expect))} ${example.waived}` : "";
  };
  for (const type of ["input", "change"]) fields.element.addEventListener(type, update);
  examples.addEventListener("change", () => {
    fields.write(form.examples[examples.selectedIndex].given);
    update();
  });
  fields.write(startOf(form));
  update();

  const element = make("form", { "aria-label": form.title }, fields.element, output, note);
  if (form.examples.length > 1) element.prepend(make("label", { class: "example" }, make("span", {}, t("Worked example")), examples));
  if (form.inferred) element.append(make("p", { class: "note" }, t("Fitted to the game’s examples, not printed in it.")));
  element.addEventListener("submit", (event) => event.preventDefault());
  return element;
}

/**
 * @param {FormResult} result
 * @param {Scalar | undefined} value
 */
function shown({ name, label, otherwise }, value) {
  if (value === undefined) return [];
  const words = otherwise ? [make("b", {}, value ? label : otherwise)] : [label + " ", make("b", {}, display(value))];
  return [make("span", { "data-result": name }, ...words), " "];
}
