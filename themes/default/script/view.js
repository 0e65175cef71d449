// Starts a view's page, whose script and data no other page loads.
import { printCards } from "./deck.js";
import { loadTables } from "./held.js";
import { t } from "./language.js";
import { ROWS_AT_ONCE } from "./list.js";
import { PAGES_FORGET, forget, recall, remember, rememberInTab, rememberedKeys, singleFileAdvice } from "./memory.js";
import { notLoaded } from "./missing.js";
import { loadPlay } from "./play/load.js";
import { CURRENT, NAME, STAR, currentId, firstKey, ownSheet, parseSheet, setStar, titleOf } from "./sheets.js";
import { lightStars, setShownSheet, starFor } from "./stars.js";
import { DONE, UNDONE, keepSteps, recordStep, stepsOf } from "./steps.js";
import { NotLoaded, loadCard, loadData } from "./store.js";

/** These modules hold a state, so the sheet's script must not bundle its own copy. */
export const SHARED = {
  printCards, loadTables, ROWS_AT_ONCE, PAGES_FORGET, forget, recall, remember, rememberInTab, rememberedKeys, singleFileAdvice, CURRENT,
  NAME, STAR, currentId, firstKey, ownSheet, parseSheet, setStar, titleOf, lightStars, setShownSheet, starFor, loadCard, loadPlay,
  DONE, UNDONE, keepSteps, recordStep, stepsOf,
};
window.Rulewright.shared = SHARED;

/**
 * @param {HTMLElement} host
 * @param {View} view
 * @returns {Promise<void>}
 */
export async function startView(host, view) {
  try {
    const loaded = await Promise.all([loadData("sheet"), loadData("views/" + view.name)]);
    const [start, data] = /** @type {[(host: HTMLElement, view: SheetView) => Promise<void>, SheetView]} */ (loaded);
    await start(host, data);
  } catch (error) {
    if (!(error instanceof NotLoaded)) throw error;
    host.replaceChildren(notLoaded(t("This page could not be loaded."), () => startView(host, view)));
  }
}
