// The fields of a form, and the words for what it gives.
import { make } from "../elements.js";
import { t, withDecimalMark } from "../language.js";
import { Forbidden, Missing } from "./game.js";

/**
 * @param {Form} form
 * @param {FormInput} input
 */
function controlOf(form, { name, type, options, vocabulary }) {
  const choices = options ?? (vocabulary && form.words[vocabulary]?.map((word) => ({ label: word, value: word })));
  if (choices) return make("select", { name }, ...choices.map(({ label, value }) => new Option(label, String(value))));
  if (type === "flag") return make("input", { name, type: "checkbox" });
  return make("input", { name, type: "number", step: type === "decimal" ? "any" : "1" });
}

/** @param {HTMLInputElement | HTMLSelectElement} control */
const isCheckbox = (control) => control instanceof HTMLInputElement && control.type === "checkbox";

/** @param {Form} form */
export function makeFields(form) {
  const fields = form.inputs.map((input) => ({ input, control: controlOf(form, input) }));
  const labels = fields.map(({ input, control }) => make("label", { class: input.type }, make("span", {}, input.label), control));
  return {
    element: make("div", { class: "fields" }, ...labels),

    /** @param {Scalars} values */
    write(values) {
      for (const { input, control } of fields) {
        const value = Object.hasOwn(values, input.name) ? values[input.name] : undefined;
        Object.assign(control, isCheckbox(control) ? { checked: value === true } : { value: String(value ?? "") });
      }
    },

    /** Leaves out a field that is blank, or holds what it may not. */
    read() {
      /** @type {Scalars} */
      const values = {};
      for (const { input, control } of fields) {
        if (isCheckbox(control)) values[input.name] = control.matches(":checked");
        else if (control.value === "" || !control.validity.valid) values[input.name] = undefined;
        else values[input.name] = input.type === "word" ? control.value : Number(control.value);
      }
      return values;
    },
  };
}

/** @param {Scalar} value */
export function display(value) {
  if (typeof value === "boolean") return value ? t("yes") : t("no");
  return typeof value === "number" ? withDecimalMark(Number(value.toFixed(4))) : value;
}

/**
 * @param {Form} form
 * @param {unknown} error why it gives nothing
 */
export function explain(form, error) {
  if (error instanceof Forbidden) return error.message;
  const input = error instanceof Missing && form.inputs.find(({ name }) => name === error.input);
  if (input && (input.options || input.vocabulary)) return t("{field}: choose one.", input.label);
  if (input && input.type === "decimal") return t("{field}: enter a number.", input.label);
  if (input) return t("{field}: enter a whole number.", input.label);
  return t("No answer: {reason}.", error instanceof Error ? inOwnWords(error.message) : String(error));
}

/**
 * The code that works out formulas is also an output for tools, and so gives its reasons in English.
 * @param {string} reason
 */
function inOwnWords(reason) {
  const [, value, whole] = /^(.*) is not a (whole )?number$/.exec(reason) ?? [];
  if (value) return whole ? t("{value} is not a whole number", value) : t("{value} is not a number", value);
  const [, table, column, key] = /^the table (\S+) has no (\S+) for (.*)$/.exec(reason) ?? [];
  return table ? t("the table {table} has no {column} for {key}", table, column, key) : reason;
}
