// The steps that were taken on a sheet, and those that Undo has taken back. A star on any page is a step too.

/** @import { Sheet } from "./sheets.js" */

/**
 * @typedef {object} Step
 * @property {string} id of its character
 * @property {string} label
 * @property {string} [before] is missing where the character was added
 * @property {string} [after] is missing where the character was deleted
 * @property {string} [run] is the same for steps that become one if they follow each other, as typing in one field does
 * @property {string} [from] is the character that was current before this one was added
 */

export const DONE = "#steps";
/** Each of these has its before and after swapped, so that Redo is Undo of this list. */
export const UNDONE = "#undone";

const MOST_STEPS = 100;

/**
 * @param {Sheet} sheet
 * @param {string} list DONE or UNDONE
 * @returns {Step[]}
 */
export function stepsOf(sheet, list) {
  try {
    return JSON.parse(sheet.recall(list) ?? "[]").filter((/** @type {Step} */ step) => step.label);
  } catch {
    return [];
  }
}

/** @type {(sheet: Sheet, list: string, steps: Step[]) => void} */
export const keepSteps = (sheet, list, steps) => sheet.remember(list, JSON.stringify(steps.slice(-MOST_STEPS)));

/**
 * Adds a step. It ends Redo for its own character only, so one whom Undo took away can still come back.
 * @param {Sheet} sheet
 * @param {Step} step
 */
export function recordStep(sheet, step) {
  const steps = stepsOf(sheet, DONE);
  const earlier = step.run && steps.at(-1)?.run === step.run && steps.at(-1)?.id === step.id ? steps.pop() : undefined;
  keepSteps(sheet, DONE, [...steps, { ...step, before: earlier?.before ?? step.before }]);
  keepSteps(sheet, UNDONE, stepsOf(sheet, UNDONE).filter(({ id, after }) => id !== step.id || after === undefined));
}
