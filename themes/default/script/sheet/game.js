// Gathers what a view's page knows of its game.
import { loadPlay, loadTables } from "./shared.js";

/** @typedef {Awaited<ReturnType<typeof loadGame>>} Game */

/** @param {SheetView} view */
export async function loadGame(view) {
  const kinds = view.roster ?? (view.lists ?? []).map((list) => list.kind);
  const plays = view.code.size > 0 || [...view.numbers ?? [], ...view.actions ?? []].some(({ roll }) => roll);
  const [tables, play] = await Promise.all([loadTables(kinds), plays ? loadPlay() : undefined]);
  /** @type {Map<string, SheetEntry>} */
  const entries = new Map();
  for (const [kind, table] of tables) {
    table.stems.forEach((stem, row) => {
      const name = table.names[row];
      entries.set(stem, { stem, name, kind, table, row, facts: { name, kind, ...view.facts[stem] } });
    });
  }
  return { view, tables, entries, play };
}
