// Runs a game's formulas, calculators and rolls.
import { t } from "../language.js";
import { throwDice } from "./dice.js";

/** Far more calls than any calculation of a game takes, and few enough not to be felt. */
const MOST_STEPS = 1_000_000;

/** Says that an expression needs a value which nobody has given. */
export class Missing extends RangeError {
  /** @param {string} input */
  constructor(input) {
    super(t("there is no {input}", input));
    this.input = input;
  }
}

/** Says, in the game's words, that its rules do not allow some inputs. */
export class Forbidden extends RangeError {}

/**
 * Returns the game's data, and its forms by id.
 * @param {Game} load
 */
export function openGame(load) {
  let steps = 0;
  const game = load(() => {
    if (++steps > MOST_STEPS) throw new RangeError(t("it takes too many steps"));
  });
  const code = new Map(game.code.map(([id, text, compute]) => [`${id} ${text}`, compute]));
  /** @type {Map<string, Form>} */
  const forms = new Map();
  /**
   * @param {string} id
   * @param {Calculator & Partial<Form>} declared
   */
  const add = (id, declared) => forms.set(id, {
    inputs: [], results: [], examples: [], ...declared, words: game.words,
    run(expression, values) {
      steps = 0;
      try {
        return code.get(`${id} ${expression}`)?.((name) => valueOf(values, name)) ?? 0;
      } catch (error) {
        // Each browser has its own error for a formula that calls itself too often.
        throw error instanceof RangeError && !/stack/.test(error.message) ? error : new RangeError(t("it takes too many steps"));
      }
    },
  });
  for (const roll of game.rolls) add("roll-" + roll.name, roll);
  for (const calculator of game.calculators) add("calculator-" + calculator.name, calculator);
  for (const formula of game.formulas) {
    const result = { name: "", label: formula.title, type: formula.result, expression: formula.expression };
    add("calculator-" + formula.name, { ...formula, inputs: formula.parameters ?? [], results: [result] });
  }
  return { ...game, forms };
}

/**
 * @param {Scalars} values
 * @param {string} name
 */
function valueOf(values, name) {
  const value = Object.hasOwn(values, name) ? values[name] : undefined;
  if (value === undefined) throw new Missing(name);
  return value;
}

/**
 * Returns what a form opens with: a worked example that the formula agrees with, or each input's own start.
 * @param {Form} form
 * @returns {Scalars}
 */
export function startOf(form) {
  const example = form.examples.find((example) => !example.waived) ?? form.examples[0];
  /** @param {FormInput} input */
  const first = (input) => (input.type === "flag" ? false : input.options?.[0].value ?? form.words[input.vocabulary ?? ""]?.[0]);
  return { ...Object.fromEntries(form.inputs.map((input) => [input.name, input.start ?? first(input)])), ...example?.given };
}

/**
 * Returns the first rule that some inputs break. One that needs a blank input is not broken yet.
 * @param {Form} form
 * @param {Scalars} inputs
 */
function brokenRule(form, inputs) {
  const rule = form.refuse?.find(({ when }) => {
    try {
      return form.run(when, inputs);
    } catch {
      return false;
    }
  });
  return rule && new Forbidden(rule.text);
}

/**
 * Works out each result that can be. The error says why the first of the others cannot.
 * @param {Form} form
 * @param {Scalars} given
 */
export function resultsOf(form, given) {
  /** @type {Scalars} */
  const results = {};
  /** @type {RangeError | undefined} */
  let error = brokenRule(form, given);
  for (const { name, expression } of error ? [] : form.results) {
    try {
      results[name] = form.run(expression, { ...given, ...results });
    } catch (cause) {
      error ??= /** @type {RangeError} */ (cause);
    }
  }
  return { results, error };
}

/**
 * Throws a roll of the game.
 * @param {Form} form
 * @param {Scalars} inputs
 */
export function throwRoll(form, inputs) {
  const forbidden = brokenRule(form, inputs);
  if (forbidden) throw forbidden;
  /** @param {string | undefined} expression */
  const number = (expression) => (expression ? Number(form.run(expression, inputs)) : 0);
  const declared = form.dice ?? [];
  const unmarked = declared.map((group) => Math.max(0, number(group.count)));
  const dice = declared.map((group, i) => ({
    count: unmarked[i] + Math.max(0, number(group.marked?.count)),
    sides: number(group.sides), keep: Math.max(0, number(group.keep)), lowest: number(group.lowest) > 0,
  }));
  if (!dice.some(({ count, sides }) => count > 0 && sides > 0)) throw new RangeError(t("there are no dice to roll"));
  const outcome = throwDice(dice, number(form.bonus));
  const sums = Object.fromEntries(declared.map(({ name = "" }, i) => [name, outcome.groups[i].sum]));
  declared.forEach(({ marked }, i) => {
    if (!marked) return;
    const faces = outcome.groups[i].faces.slice(unmarked[i]);
    for (const die of faces) die.mark = marked.label;
    sums[marked.name] = faces.filter(({ face }) => face === number(marked.face)).length;
  });
  return { ...outcome, results: resultsOf(form, { ...inputs, ...sums, total: outcome.total }).results };
}
