// The fields of a form, and the words for what it gives.
import { make } from "../elements.js";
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
  if (typeof value === "boolean") return value ? "yes" : "no";
  return typeof value === "number" ? String(Number(value.toFixed(4))) : value;
}

/**
 * @param {Form} form
 * @param {unknown} error why it gives nothing
 */
export function explain(form, error) {
  if (error instanceof Forbidden) return error.message;
  const input = error instanceof Missing && form.inputs.find(({ name }) => name === error.input);
  if (input && (input.options || input.vocabulary)) return `${input.label}: choose one.`;
  if (input) return `${input.label}: enter ${input.type === "decimal" ? "a" : "a whole"} number.`;
  return `No answer: ${error instanceof Error ? error.message : error}.`;
}
