// The small parts of a sheet. Each is made once and then drawn again, so that no field loses the focus and no tap its button.
import { hrefOf } from "../address.js";
import { BOOK } from "../book.js";
import { button, make } from "../elements.js";
import { t, withDecimalMark } from "../language.js";
import { dropWhatFollows, readNumber, setAll } from "./character.js";
import { DONE, UNDONE } from "./shared.js";

/** @import { Character } from "./character.js" */
/** @import { Game } from "./game.js" */
/** @import { Steps, Take } from "./steps.js" */
/** @typedef {{element: HTMLElement, draw: (character: Character) => void}} Part */

/**
 * @param {HTMLElement} element
 * @param {Part[]} parts
 * @returns {Part}
 */
export function group(element, parts) {
  element.append(...parts.map((part) => part.element));
  return { element, draw: (character) => parts.forEach((part) => part.draw(character)) };
}

/**
 * A part with one child for each key, which is made when the key first comes.
 * @template Item
 * @param {HTMLElement} element
 * @param {(character: Character) => [key: string, item: Item][]} itemsOf
 * @param {(item: Item) => Part} makePart
 * @returns {Part}
 */
export function keyed(element, itemsOf, makePart) {
  /** @type {Map<string, Part>} */
  let parts = new Map();
  return { element, draw(character) {
    const next = new Map(itemsOf(character).map(([key, item]) => [key, parts.get(key) ?? makePart(item)]));
    if (String([...next.keys()]) !== String([...parts.keys()])) element.replaceChildren(...[...next.values()].map((part) => part.element));
    parts = next;
    for (const part of parts.values()) part.draw(character);
  } };
}

/** @type {(element: HTMLElement) => Part} */
export const still = (element) => ({ element, draw() {} });

/**
 * @param {number | undefined} number
 * @param {boolean} [signed]
 */
export function printNumber(number, signed) {
  return number === undefined ? "–" : `${number < 0 ? "−" : signed ? "+" : ""}${withDecimalMark(Math.abs(number))}`;
}

/** @type {(label: string, control: HTMLElement) => HTMLElement} */
const labelled = (label, control) => make("label", {}, make("span", {}, label), control);

/**
 * @param {Game} game
 * @param {ViewChoice} choice
 * @param {Take} take
 * @returns {Part}
 */
export function choiceField(game, { name, label, vocabulary, none }, take) {
  const blank = new Option(none ?? t("Choose…"), "");
  const select = make("select", { name }, blank, ...BOOK.words[vocabulary].map((word) => new Option(word, word)));
  select.addEventListener("change", () => take(`${label}: ${select.selectedOptions[0].text}`, (state) => {
    const followers = (game.view.choices ?? []).filter((other) => other.follows === name && state.get(other.name) === state.get(name));
    dropWhatFollows(game, state);
    for (const choice of [{ name }, ...followers]) setAll(state, choice.name, [select.value]);
    return followers.map((follower) => t("also under {field}", follower.label));
  }));
  return { element: labelled(label, select), draw({ variables, state }) {
    // A ladder has a word without being chosen, and so is never blank.
    if (variables[name] && !state.has(name)) blank.remove();
    select.value = String(variables[name] ?? "");
  } };
}

/**
 * @param {string} key
 * @param {string} label
 * @param {HTMLInputElement | HTMLTextAreaElement} input
 * @param {Take} take
 * @returns {Part}
 */
export function textField(key, label, input, take) {
  input.name = key;
  input.addEventListener("input", () => take(t("Typed {field}", label), (state) => setAll(state, key, [input.value.trim()]), key));
  return { element: labelled(label, input), draw({ state }) {
    if (input.value.trim() !== (state.get(key) ?? "")) input.value = state.get(key) ?? "";
  } };
}

/**
 * An empty field shows what the formulas give.
 * @param {ViewNumber} number
 * @param {Take} take
 * @returns {Part}
 */
export function numberField({ name, label, description = "" }, take) {
  const input = make("input", { type: "number", name, step: "1", min: "-999999999", max: "999999999", title: description });
  input.addEventListener("input", () => {
    const typed = String(readNumber(input.value) ?? "");
    take(`${label}: ${typed || t("cleared")}`, (state) => setAll(state, name, [typed]), name);
  });
  return { element: labelled(label, input), draw({ state, numbers }) {
    if (readNumber(input.value) !== readNumber(state.get(name))) input.value = String(readNumber(state.get(name)) ?? "");
    input.placeholder = String(numbers.find((number) => number.name === name)?.derived ?? "");
  } };
}

/**
 * Returns each notice that applies, with the entry that it is about.
 * @param {Character} character
 * @param {ViewNotice[]} notices
 */
export function noticesFor(character, notices = []) {
  return notices.flatMap((notice) => {
    if (!notice.kinds) return character.holds(notice.when) ? [notice] : [];
    const entries = character.heldOf(notice.kinds).filter((entry) => character.holds(notice.when, { it: entry.facts }));
    return entries.map((entry) => ({ ...notice, text: `${entry.name}: ${notice.text ?? ""}` }));
  });
}

/**
 * @param {SheetView} view
 * @param {string} className
 * @param {(character: Character) => Omit<ViewNotice, "when">[]} noticesOf
 */
export function noticeList(view, className, noticesOf) {
  const element = make("div", { class: className, role: "status" });
  return keyed(element, (character) => noticesOf(character).map((notice) => [notice.label + notice.text, notice]), (notice) => {
    const { label, text, see } = notice;
    const name = see && view.rules[see] ? make("a", { class: "ref", href: hrefOf(view.rules[see]) }, label) : label;
    return still(make("p", {}, make("b", {}, name), " ", text ?? ""));
  });
}

/**
 * Says what the last step did, or why it was not taken.
 * @param {Steps} steps
 * @param {string} advice for an empty page
 * @returns {Part}
 */
export function undoLine(steps, advice) {
  const words = make("span", { role: "status" });
  const buttons = [{ list: DONE, control: button(t("Undo"), steps.undo) }, { list: UNDONE, control: button(t("Redo"), steps.redo) }];
  const element = make("p", { class: "last-step" }, words, ...buttons.map(({ control }) => control));
  return { element, draw({ state }) {
    const message = steps.message();
    const text = message?.words ?? steps.last(DONE)?.label ?? (String(state) ? "" : advice);
    if (words.textContent !== text) words.textContent = text;
    element.classList.toggle("urgent", Boolean(message?.urgent));
    for (const { list, control } of buttons) {
      const step = steps.last(list);
      control.disabled = !step;
      control.title = step ? `${control.textContent}: ${step.label}` : "";
    }
  } };
}
