// Works out which entries a reader's choices lead to.
import { BOOK } from "./book.js";
import { keysAt } from "./table.js";

/**
 * Returns the word of each choice, or "". A ladder, which "at most" climbs,
 * starts on its first rung.
 * @param {View} view
 * @param {URLSearchParams} state
 */
export function chosenWords(view, state) {
  const conditions = (view.lists ?? []).flatMap((list) => [...(list.any_of ?? []).flat(), ...(list.ready ?? [])]);
  return new Map((view.choices ?? []).map((choice) => {
    const words = BOOK.words[choice.vocabulary];
    const isLadder = !choice.none && conditions.some((condition) => condition.at_most && condition.choice === choice.name);
    const asked = state.get(choice.name)?.toLowerCase();
    return [choice.name, words.find((word) => word.toLowerCase() === asked) ?? (isLadder ? words[0] : "")];
  }));
}

/**
 * @param {ViewList} list
 * @param {KindTable} table
 * @param {Map<string, string>} chosen
 */
export function selectRows(list, table, chosen) {
  /** @param {ViewCondition[]} conditions */
  const allOf = (conditions) => {
    const tests = conditions.map((condition) => testFor(condition, table, chosen));
    return (/** @type {number} */ row) => tests.every((test) => test(row));
  };
  const groups = (list.any_of?.length ? list.any_of : [[]]).map(allOf);
  const isReady = allOf(list.ready ?? []);
  const listed = [...table.names.keys()].filter((row) => groups.some((group) => group(row)));
  return { ready: listed.filter(isReady), later: listed.filter((row) => !isReady(row)) };
}

/**
 * Returns the stems of the entries that a sheet's choices give without a star.
 * @param {View} view
 * @param {Map<string, KindTable>} tables by kind
 * @param {URLSearchParams} state
 */
export function grantedStems(view, tables, state) {
  const chosen = chosenWords(view, state);
  return (view.lists ?? []).flatMap((list) => {
    const table = tables.get(list.kind);
    return list.granted && table ? selectRows(list, table, chosen).ready.map((row) => table.stems[row]) : [];
  });
}

/**
 * @param {ViewCondition} condition
 * @param {KindTable} table
 * @param {Map<string, string>} chosen
 * @returns {(row: number) => boolean}
 */
function testFor({ field, choice, value = "", at_most }, table, chosen) {
  const wanted = choice ? chosen.get(choice) ?? "" : value;
  if (!field) return () => wanted === value;
  if (field === "name") return (row) => table.names[row].toLowerCase() === wanted.toLowerCase();
  const column = table.fields.find(({ name }) => name === field);
  if (!column || !wanted) return () => false;
  const passes = column.keys.map((key) => {
    if (column.numeric) return at_most ? Number(key) <= Number(wanted) : Number(key) === Number(wanted);
    const rank = column.words.indexOf(key);
    return key.toLowerCase() === wanted.toLowerCase() || (Boolean(at_most) && rank >= 0 && rank <= column.words.indexOf(wanted));
  });
  return (row) => keysAt(column, row).some((key) => passes[key]);
}
