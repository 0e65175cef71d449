// The card of one kind: a sample entry, the fields with their counts, and the rules.
import { button, make, reporting, sentence } from "./elements.js";
import { describeHolding, showFieldForm, showKindForm } from "./kind-forms.js";

/**
 * @typedef {object} Actions
 * @property {import("./kind-forms.js").Send} send
 * @property {(place: Studio.Place) => void} visit shows a place in the editor
 * @property {(kind: string) => unknown} write opens the workshop's form for a kind
 */

/**
 * Marks a control, so that it is known again when the cards are drawn anew.
 * @template {HTMLElement} Control
 * @param {Control} control
 * @param {string} key
 */
export const keyed = (control, key) => (control.setAttribute("data-key", key), control);

/** @type {(label: string, action: () => unknown) => HTMLButtonElement} */
const link = (label, action) => Object.assign(button(label, action), { className: "link" });

/**
 * @param {Studio.Kind} kind
 * @param {Studio.Kinds} game
 * @param {Actions} actions
 * @param {string} found says where the kind was found, if it is only proposed
 */
export function kindCard(kind, game, actions, found) {
  const { name, plural, count, own } = kind;
  /** @type {(label: string, inFull: string, action: () => unknown) => HTMLElement} */
  const control = (label, inFull, action) => keyed(Object.assign(button(label, action), { ariaLabel: inFull }), `${name} ${label}`);
  const controls = own ? [
    control("Rename", `Rename ${plural}`, () => showKindForm(actions.send, kind)),
    control("Drop", `Drop ${plural}`, () => actions.send({ action: "drop-kind", kind: name })),
  ] : [make("small", {}, "From the game that this book builds on")];
  const title = keyed(make("h3", { tabIndex: -1 }, `${count} ${count === 1 ? kind.title : plural}`), name);
  return make("article", { className: "kind", ariaLabel: plural },
    make("header", {}, make("div", {}, title), ...controls), found ? make("small", { className: "found" }, found) : "",
    sampleOf(kind, actions), fieldTable(kind, game.kinds, actions),
    make("p", { className: "further" },
      control("Add a field", `Add a field to ${plural}`, () => showFieldForm(actions.send, game.kinds, kind)),
      found ? "" : control("Write one", `Write one of the ${plural}`, () => actions.write(name))),
    ...ruleList(kind.rules, name, actions));
}

/**
 * @param {Studio.Kind} kind
 * @param {Actions} actions
 */
function sampleOf({ name, sample, headings }, { visit }) {
  if (!sample) {
    const where = headings.length ? ` Each heading under “${headings[0]}” will be one.` : "";
    return make("p", { className: "sample none" }, `Your chapters have none yet.${where}`);
  }
  return make("div", { className: "sample" },
    make("h4", {}, keyed(link(sample.name, () => visit(sample)), `${name} sample`)), make("p", {}, sample.text));
}

/**
 * @param {Studio.Kind} kind
 * @param {Studio.Kind[]} kinds
 * @param {Actions} actions
 */
function fieldTable(kind, kinds, { send, visit }) {
  const rows = kind.fields.map((field) => {
    const change = () => showFieldForm(send, kinds, kind, field);
    const label = field.own ? keyed(link(field.label, change), `${kind.name} field ${field.name}`) : field.label;
    const { unread, firstUnread } = field;
    return make("tr", {},
      make("th", { scope: "row" }, label, field.guessed ? make("small", { className: "warning" }, " a guess") : "",
        make("small", { className: "holds" }, describeHolding(field.holds, kinds))),
      make("td", {}, make("span", {}, field.sample)),
      make("td", {}, String(field.count), firstUnread ? make("small", {}, link(`${unread} not read`, () => visit(firstUnread))) : ""));
  });
  const heads = ["Field", kind.sample ? `In ${kind.sample.name}` : "Sample", "Entries"].map((head) => make("th", { scope: "col" }, head));
  return rows.length ? make("table", {}, make("thead", {}, make("tr", {}, ...heads)), make("tbody", {}, ...rows)) : "";
}

/**
 * @param {Studio.Rule[]} rules
 * @param {string} kind is "" for the rules of tables
 * @param {Actions} actions
 */
export function ruleList(rules, kind, { send, visit }) {
  const items = rules.map(({ name, description, own, on, count, slips }) => {
    const box = keyed(make("input", { type: "checkbox", checked: on, disabled: !own }), `${kind} rule ${name}`);
    box.onchange = reporting(() => send({ action: box.checked ? "rule-on" : "rule-off", kind, rule: name }));
    const item = make("li", {}, make("label", {}, box, description));
    const places = slips.map((slip) =>
      make("li", {}, link(slip.diagnostic.entry || slip.file, () => visit(slip)), " ", sentence(slip.diagnostic.message)));
    const broken = make("details", {}, make("summary", { className: "warning" }, count === 1 ? "Broken once" : `Broken ${count} times`),
      make("ul", {}, ...places, count > slips.length ? make("li", {}, `… and ${count - slips.length} more.`) : ""));
    item.append(count ? keyed(broken, `${kind} slips ${name}`) : make("small", {}, on ? "No warnings" : "Off"));
    return item;
  });
  return items.length ? [kind ? make("h4", {}, "Rules") : "", make("ul", { className: "rules" }, ...items)] : [];
}
