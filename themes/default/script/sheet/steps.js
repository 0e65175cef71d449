// Takes steps on a sheet, takes them back and takes them again. Those of the reader's own sheets outlast the page.
import { t } from "../language.js";
import { Refusal } from "./actions.js";
import { setAll } from "./character.js";
import { addCharacter, isStored, nameOf, removeCharacter, switchTo } from "./characters.js";
import { DONE, STAR, UNDONE, keepSteps, ownSheet, parseSheet, recordStep, stepsOf } from "./shared.js";

/** @import { Sheet } from "../sheets.js" */
/** @import { Step } from "../steps.js" */
/** @typedef {(state: URLSearchParams) => string[] | void} Change edits a state, and may say what it did */
/** @typedef {(label: string, change: Change, run?: string) => boolean} Take reports whether the step was taken */
/** @typedef {ReturnType<typeof trackSteps>} Steps */

/**
 * @param {Sheet} sheet
 * @param {() => void} changed
 */
export function trackSteps(sheet, changed) {
  const { view } = sheet;
  /**
   * Returns the steps of this character, and those that deleted one.
   * @param {string} list
   */
  const relevant = (list) => stepsOf(sheet, list).filter((step) => step.id === sheet.id() || step.after === undefined);
  /** @param {string} list */
  const last = (list) => relevant(list).at(-1);

  // A message lasts until the sheet moves on, here or in another tab.
  const moment = () => JSON.stringify([sheet.id(), last(DONE)]);
  let message = { words: "", urgent: false, at: "" };
  /** @param {string} words */
  const say = (words, urgent = true) => {
    message = { words, urgent, at: moment() };
    changed();
  };

  /** @type {(...parameters: [...Parameters<Take>, from?: string]) => boolean} */
  const take = (label, change, run, from = String(sheet.read())) => {
    const [before, state] = [sheet.read(), parseSheet(from)];
    try {
      const told = change(state);
      if (told?.length) label += ": " + told.join(", ");
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      say(error.message);
      return false;
    }
    const changes = !sameState(state, before);
    if (changes) sheet.write(state);
    // A button's step is kept even if it changes nothing, so that Undo never reaches past it.
    if (changes || !run || run.startsWith(ACTION)) {
      recordStep(sheet, { id: sheet.id(), label, before: String(before), after: String(state), run });
    }
    say("");
    return true;
  };

  /**
   * Takes the step that follows from an action's roll. Rolling again takes its place, so that only one roll counts.
   * @param {string} action the run of that action's step
   * @param {string} label
   * @param {Change} change
   */
  const follow = (action, label, change) => {
    const run = "after " + action;
    const steps = relevant(DONE);
    const earlier = steps.find((step) => step.run === run);
    if (earlier ? earlier === steps.at(-1) : steps.some((step) => step.run === action)) return take(label, change, run, earlier?.before);
    say(t("{name} is not counted, since the sheet has moved on. Tap its button again.", label));
    return false;
  };

  /**
   * Reverses the last step of one list, and moves it to the other.
   * @param {string} source
   * @param {string} target
   * @param {string} verb
   */
  const reverse = (source, target, verb) => {
    const step = last(source);
    if (!step) return;
    const others = stepsOf(sheet, source);
    others.splice(others.map((other) => JSON.stringify(other)).lastIndexOf(JSON.stringify(step)), 1);
    keepSteps(sheet, target, [...stepsOf(sheet, target), takeBack(sheet, step)]);
    keepSteps(sheet, source, others);
    say(`${verb}: ${step.label}`, false);
  };

  /**
   * @param {string} english says what was done, and has a gap for the name
   * @param {URLSearchParams} state
   */
  const add = (english, state) => {
    const from = sheet.id();
    const id = addCharacter(view, state);
    recordStep(sheet, { id, label: t(english, nameOf(state)), after: String(state), from });
    say("");
  };

  const remove = () => {
    const step = { id: sheet.id(), label: t("Deleted {name}", nameOf(sheet.read())), before: String(sheet.read()) };
    removeCharacter(view, step.id);
    recordStep(sheet, step);
    say("");
  };

  return {
    take, follow, add, remove, say, last,
    undo: () => reverse(DONE, UNDONE, t("Undone")),
    redo: () => reverse(UNDONE, DONE, t("Redone")),
    message: () => (message.words && message.at === moment() ? message : undefined),
  };
}

const ACTION = "action ";

/** Returns a run that no other step has, by which a roll finds the action that called for it. */
export const newAction = () => ACTION + Math.random();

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
 * Reverses a step, and returns the step that would reverse that.
 * @param {Sheet} sheet
 * @param {Step} step
 * @returns {Step}
 */
function takeBack(sheet, { id, label, before, after, run, from }) {
  const { view } = sheet;
  const [current, now] = [sheet.id(), sheet.read()];
  if (before === undefined) {
    removeCharacter(view, id);
    if (from !== undefined) switchTo(view, from);
    return { id, label, before: String(now) };
  }
  const state = parseSheet(before);
  if (after === undefined) {
    // A tab that still showed the deleted character may have started another in its place.
    if (isStored(view, id)) return { id: addCharacter(view, state), label, after: before, from: current };
    ownSheet(view, id).write(state);
    switchTo(view, id);
    return { id, label, after: before, from: current };
  }
  // Only this step's stars are reversed: the first release kept no step for a star.
  const [was, became] = [state, parseSheet(after)].map((each) => each.getAll(STAR));
  const kept = now.getAll(STAR).filter((stem) => was.includes(stem) || !became.includes(stem));
  setAll(state, STAR, [...new Set([...kept, ...was.filter((stem) => !became.includes(stem))])]);
  sheet.write(state);
  return { id, label, before: String(now), after: String(state), run };
}
