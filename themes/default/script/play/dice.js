// Throws dice.
import { t } from "../language.js";

const MOST_DICE = 1000;
const MOST_SIDES = 10_000;
/** How often one die may explode. It has its twin in the Go package dice, as OPERATIONS has. */
const MOST_EXPLOSIONS = 100;
/** Keeps 3/10 × 10 from being rounded up to 4. */
const SLACK = 1e-9;

/** @type {Record<string, (...numbers: number[]) => number>} */
const OPERATIONS = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => a / b,
  floor: (a) => Math.floor(a + SLACK),
  ceil: (a) => Math.ceil(a - SLACK),
  round: (a) => Math.floor(a + 0.5 + SLACK),
};

/**
 * The few highest random numbers would favour the low faces, so those are drawn again.
 * @param {number} sides
 */
function throwDie(sides) {
  const fair = 2 ** 32 - (2 ** 32 % sides);
  const random = new Uint32Array(1);
  do crypto.getRandomValues(random);
  while (random[0] >= fair);
  return (random[0] % sides) + 1;
}

/**
 * @param {RollFaces | undefined} faces
 * @param {number} face
 */
const has = (faces, face) => faces !== undefined && faces.from <= face && face <= faces.to;

/**
 * Throws one die, again if it is rerolled, and then each that it explodes into.
 * @param {RollDice} dice
 */
function throwChain({ sides, reroll, once, explode }) {
  /** @type {ThrownDie[]} */
  const chain = [];
  for (let explosions = 0; explosions === 0 || chain[chain.length - 1].exploded; explosions++) {
    let face = throwDie(sides);
    for (let again = true; again && has(reroll, face); again = !once) {
      chain.push({ face, kept: false, rerolled: true });
      face = throwDie(sides);
    }
    chain.push({ face, kept: true, exploded: has(explode, face) && explosions < MOST_EXPLOSIONS });
  }
  return chain;
}

/**
 * @param {RollDice} dice
 * @returns {Thrown}
 */
function throwGroup(dice) {
  const { count, sides, times, keep, drop, lowest, fate, compound, success, failure } = dice;
  const chains = Array.from({ length: sides > 0 ? count : 0 }, () => throwChain(dice));
  const standing = chains.map((chain) => chain.filter((die) => die.kept));
  // What is kept, dropped or a success is one die, or all of a chain that compounds.
  const units = (compound ? standing : standing.flat().map((die) => [die]))
    .map((members) => ({ members, shows: members.reduce((shows, die) => shows + die.face, 0) }))
    .sort((a, b) => (lowest ? a.shows - b.shows : b.shows - a.shows));
  for (const { members } of units.splice(keep || units.length - (drop ?? 0))) for (const die of members) die.kept = false;
  let sum = 0;
  for (const { members, shows } of units) {
    const last = members[members.length - 1];
    if (success) last.worth = has(success, shows) ? 1 : has(failure, shows) ? -1 : 0;
    sum += last.worth ?? (fate ? shows - 2 : shows);
  }
  return { sides, fate, times: times || 1, faces: chains.flat(), sum };
}

/**
 * Takes a roll's steps, with any sort of value in place of numbers.
 * @template T
 * @param {string[]} steps
 * @param {T[]} groups a value for each group of dice
 * @param {(number: number) => T} number
 * @param {(step: string, ...values: T[]) => T} apply
 */
export function evaluate(steps, groups, number, apply) {
  /** @type {T[]} */
  const stack = [];
  let next = 0;
  for (const step of steps) {
    if (Object.hasOwn(OPERATIONS, step)) stack.push(apply(step, ...stack.splice(-OPERATIONS[step].length)));
    else stack.push(step === "dice" ? groups[next++] : number(Number(step)));
  }
  return stack[0];
}

/**
 * @param {RollDice[]} dice
 * @param {number} bonus
 * @param {string[]} [steps] which work out a total that is no plain sum
 * @returns {Outcome}
 */
export function throwDice(dice, bonus, steps) {
  if (dice.some(({ count, sides }) => count > MOST_DICE || sides > MOST_SIDES)) {
    throw new RangeError(t("a roll has at most 1,000 dice of 10,000 sides"));
  }
  if (dice.some(({ sides, reroll }) => has(reroll, 1) && has(reroll, sides))) throw new RangeError(t("a die would be rerolled for ever"));
  const groups = dice.map(throwGroup);
  const sums = groups.map((group) => group.sum * group.times);
  const total = steps
    ? evaluate(steps, sums, Number, (step, ...numbers) => OPERATIONS[step](...numbers))
    : sums.reduce((a, b) => a + b, bonus);
  return { groups, bonus, steps, total: total + 0 }; // which is never -0
}

/**
 * Throws a roll as rules.json has it.
 * @param {Omit<PlainRoll, "text">} roll
 * @param {number} times how often its dice are thrown, as for a critical hit. Its numbers count once
 */
export function throwPlain({ dice_groups = [], bonus = 0, steps }, times = 1) {
  const again = Array.from({ length: times - 1 }, () => ["dice", "+"]).flat();
  const dice = dice_groups.flatMap((group) => Array.from({ length: times }, () => group));
  return throwDice(dice, bonus, steps?.flatMap((step) => (step === "dice" ? [step, ...again] : step)));
}
