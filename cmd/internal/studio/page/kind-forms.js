// The forms that name a kind, and say what a field holds.
import { make } from "./elements.js";
import { labelled, showForm } from "./form.js";

/** @typedef {(change: Studio.GameChange) => Promise<unknown>} Send */

/** @type {Record<string, [one: string, several: string, example: string]>} what a writer calls each type */
const TYPES = {
  text: ["Text", "Texts", "anything short"], number: ["Whole number", "", "12"], decimal: ["Any number", "", "1.5 or 1/2"],
  word: ["A word of a list", "Words of a list", ""], roll: ["Dice", "", "2d6 + 1"], flag: ["Yes or no", "", ""],
  phrase: ["Phrase", "", "10 minutes, 30 feet, once per day"], reference: ["Another entry", "Other entries", ""],
  prose: ["Prose", "", "with links and emphasis"], parts: ["Named parts", "", ""],
};

/**
 * Says in a few words what a field holds.
 * @param {Studio.Holding} holds
 * @param {Studio.Kind[]} kinds
 */
export function describeHolding({ type, list, words, kind, unit }, kinds) {
  const named = kinds.find(({ name }) => name === kind);
  if (named) return list ? `Names of ${named.plural}` : `One of the ${named.plural}`;
  if (type === "word") return `${list ? "Some" : "One"} of ${words?.length} words`;
  return TYPES[type][Number(list)] + (unit ? `, in ${unit}` : "");
}

/** @param {string} value */
const nameInput = (value = "", required = true) => make("input", { value, required, maxLength: 60, autocomplete: "off" });

/**
 * @param {Send} send
 * @param {Studio.Kind} [kind] none adds one
 */
export function showKindForm(send, kind) {
  const [title, plural, heading] = [nameInput(kind?.title), nameInput(kind?.plural, false), nameInput("", false)];
  // A plural that was not touched belongs to the old name.
  title.oninput = () => plural.value === kind?.plural && (plural.value = "");
  const fields = [
    labelled("kind-title", "What one is called", "such as Monster", title),
    labelled("kind-plural", "What several are called", "if that takes more than an “s”", plural),
  ];
  if (!kind) {
    fields.push(labelled("kind-heading", "The heading that they stand under", "such as Bestiary, if it is not their name", heading));
  }
  const names = () => ({ title: title.value, plural: plural.value, heading: heading.value });
  showForm("kind-form", kind ? `Rename ${kind.plural}` : "Add a kind of entry", fields, kind
    ? { Rename: () => send({ action: "rename-kind", kind: kind.name, ...names() }) }
    : { Add: () => send({ action: "add-kind", ...names() }) });
  title.select();
}

/**
 * @param {Send} send
 * @param {Studio.Kind[]} kinds
 * @param {Studio.Kind} kind
 * @param {Studio.Field} [field] none adds one
 */
export function showFieldForm(send, kinds, kind, field) {
  const old = field?.holds ?? { type: "text", list: false, words: null, kind: "", unit: "", required: false };
  const [title, unit] = [nameInput(field?.label), nameInput(old.unit, false)];
  const types = Object.entries(TYPES).filter(([name]) => (name === "parts") === (old.type === "parts"));
  const type = make("select", {}, ...types.map(([name, [one, , example]]) => new Option(example ? `${one}: ${example}` : one, name)));
  const named = make("select", {}, ...kinds.map(({ name, plural }) => new Option(plural, name)));
  const words = make("textarea", { rows: 5, value: (old.words ?? field?.printed ?? []).join("\n") });
  const [list, required] = [old.list, old.required].map((checked) => make("input", { type: "checkbox", checked }));
  [type.value, named.value, list.id, required.id] = [old.type, old.kind || kinds[0].name, "field-list", "field-required"];

  /** @type {(box: HTMLElement, label: string) => HTMLElement} */
  const tick = (box, label) => make("div", { className: "ticks" }, make("label", {}, box, label));
  /** @type {[HTMLElement, string[]][]} each question that only some types have, and those types */
  const further = [
    [labelled("field-words", "The words", "one to a line, in the game's order", words), ["word"]],
    [labelled("field-kind", "The kind of entry", "", named), ["reference"]],
    [labelled("field-unit", "Unit", "if one follows the number, such as gp", unit), ["number", "decimal"]],
    [tick(list, "An entry may have several"), ["text", "word", "reference"]],
  ];
  const showFurther = () => further.forEach(([element, its]) => (element.hidden = !its.includes(type.value)));
  type.onchange = showFurther;
  showFurther();
  const [isWord, isReference, isNumber, makesLists] = further.map(([element]) => () => !element.hidden);
  const answers = () => ({
    kind: kind.name, field: field?.name, title: title.value,
    holds: {
      type: type.value, list: makesLists() && list.checked, words: isWord() ? words.value.split("\n") : old.words,
      kind: isReference() ? named.value : "", unit: isNumber() ? unit.value : "", required: required.checked,
    },
  });

  const sharers = new Intl.ListFormat("en-GB").format(field?.sharedWith ?? []);
  const shared = sharers && `. ${sharers} have this field too, and change with it`;
  const hint = field ? `your chapters may keep the old one${shared}` : "an entry gives it in a line such as “Speed: 30”";
  const fields = [
    labelled("field-title", "Name", hint, title), labelled("field-type", "What it holds", "", type),
    ...further.map(([element]) => element), tick(required, "Every entry must have it"),
  ];
  showForm("field-form", field ? `${field.label} of ${kind.plural}` : `Add a field to ${kind.plural}`, fields, field ? {
    Save: () => send({ action: "change-field", ...answers() }),
    "Drop the field": () => send({ action: "drop-field", kind: kind.name, field: field.name }),
  } : { Add: () => send({ action: "add-field", ...answers() }) });
  title.select();
}
