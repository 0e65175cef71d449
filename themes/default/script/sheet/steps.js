// Takes steps on a sheet, and takes them back. Those of the reader's own sheets outlast the page.
import { Refusal } from "./actions.js";
import { setAll } from "./character.js";
import { addCharacter, nameOf, removeCharacter, switchTo } from "./characters.js";
import { STAR, currentId, firstKey, ownSheet, parseSheet, recall, remember } from "./shared.js";

/** @import { Sheet } from "../sheets.js" */
/** @typedef {(state: URLSearchParams) => string[] | void} Change edits a state, and may say what it did */
/** @typedef {(label: string, change: Change, field?: string) => boolean} Take reports whether the step was taken */

/**
 * @typedef {object} Step
 * @property {string} id of its character
 * @property {string} label
 * @property {string} [before] is missing where the character was added
 * @property {string} [after] is missing where the character was deleted
 * @property {string} [field] that was typed in. A run of typing is one step
 * @property {string} [from] is the character that was current before this one was added
 */

const MOST_STEPS = 100;

/**
 * @param {Sheet} sheet
 * @param {boolean} own
 * @param {() => void} changed
 */
export function trackSteps(sheet, own, changed) {
  const { view } = sheet;
  const key = () => firstKey(view) + "#steps";
  let visitorSteps = "[]";
  let message = "";
  const id = () => (own ? currentId(view) : "");
  /** @returns {Step[]} */
  const load = () => {
    try {
      return JSON.parse((own ? recall(key()) : visitorSteps) ?? "[]").filter((/** @type {Step} */ step) => step.label);
    } catch {
      return [];
    }
  };
  /** @param {Step[]} steps */
  const save = (steps) => {
    const text = JSON.stringify(steps.slice(-MOST_STEPS));
    if (own) remember(key(), text);
    else visitorSteps = text;
    say("");
  };
  /** @param {string} words */
  const say = (words) => {
    message = words;
    changed();
  };
  /** @param {Step[]} steps */
  const lastOf = (steps) => steps.filter((step) => step.id === id() || step.after === undefined).at(-1);

  /** @type {Take} */
  const take = (label, change, field) => {
    const state = sheet.read();
    const before = String(state);
    try {
      const told = change(state);
      if (told?.length) label += ": " + told.join(", ");
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      say(error.message);
      return false;
    }
    if (sameState(state, parseSheet(before))) {
      say(field ? "" : `${label}: nothing changes.`);
      return true;
    }
    sheet.write(state);
    const steps = load();
    const run = field && steps.at(-1)?.field === field && steps.at(-1)?.id === id() ? steps.pop() : undefined;
    save([...steps, { id: id(), label, before: run?.before ?? before, after: String(state), field }]);
    return true;
  };

  const undo = () => {
    const steps = load();
    const step = lastOf(steps);
    if (!step) return;
    const others = steps.filter((other) => other !== step);
    if (step.before === undefined) {
      // Stars that were set since then are no steps, and must not go without a way back.
      if (!sameState(sheet.read(), parseSheet(step.after))) return remove(others);
      removeCharacter(view, step.id);
      switchTo(view, step.from ?? "");
    } else if (step.after === undefined) {
      ownSheet(view, step.id).write(parseSheet(step.before));
      switchTo(view, step.id);
    } else {
      sheet.write(takeBack(sheet.read(), parseSheet(step.before), parseSheet(step.after)));
    }
    save(others);
  };

  /**
   * @param {string} verb
   * @param {URLSearchParams} state
   */
  const add = (verb, state) => {
    const from = id();
    const added = addCharacter(view, state);
    save([...load(), { id: added, label: `${verb} ${nameOf(state)}`, after: String(state), from }]);
  };

  const remove = (steps = load()) => {
    const step = { id: id(), label: `Deleted ${nameOf(sheet.read())}`, before: String(sheet.read()) };
    removeCharacter(view, step.id);
    save([...steps, step]);
  };

  return { take, undo, add, remove, say, last: () => lastOf(load()), message: () => message };
}

/** @typedef {ReturnType<typeof trackSteps>} Steps */

/**
 * @param {URLSearchParams} a
 * @param {URLSearchParams} b
 */
export function sameState(a, b) {
  const [first, second] = [new URLSearchParams(a), new URLSearchParams(b)];
  first.sort();
  second.sort();
  return String(first) === String(second);
}

/**
 * Reverses one step, and keeps the stars that were set or taken off since.
 * @param {URLSearchParams} state
 * @param {URLSearchParams} before
 * @param {URLSearchParams} after
 */
function takeBack(state, before, after) {
  const [now, was, became] = [state, before, after].map((each) => each.getAll(STAR));
  const kept = now.filter((stem) => was.includes(stem) || !became.includes(stem));
  setAll(before, STAR, [...new Set([...kept, ...was.filter((stem) => !became.includes(stem))])]);
  return before;
}
