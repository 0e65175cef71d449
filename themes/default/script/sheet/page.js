// A view's page: a character in play, who they are, what they have, and what is open to them.
import { SINGLE, pageFragment, readQuery, writeQuery } from "../address.js";
import { chosenWords, selectRows } from "../conditions.js";
import { button, make } from "../elements.js";
import { t, tCount } from "../language.js";
import { notLoaded } from "../missing.js";
import { dropWhatFollows, setAll, workOut } from "./character.js";
import { addressMark, isStored, latestId, ownCharacters, switchTo } from "./characters.js";
import { formPanel, warningsOf } from "./form.js";
import { readLink } from "./link.js";
import { makeHave, makePicks } from "./lists.js";
import { characterMenu } from "./menu.js";
import { forgetfulNotices, lostStarNotices, notice, otherTitleNotices } from "./notices.js";
import { undoLine } from "./parts.js";
import { NAME, STAR, lightStars, ownSheet, parseSheet, setShownSheet, titleOf } from "./shared.js";
import { sameState, trackSteps } from "./steps.js";
import { turnPanel } from "./turn.js";

/** @import { Game } from "./game.js" */
/** @import { Sheet } from "../sheets.js" */

/** The address of the reader's own sheet says under this whose it is, so that a bookmark opens it as it is by then. */
const OWN = "my-own";

/**
 * Returns the sheet in the address unless it is the reader's own. It lasts as long as its page.
 * @param {Game} game
 * @param {Sheet} own
 * @returns {{visited?: Sheet, problem?: string}}
 */
function visit(game, own) {
  const { view } = game;
  const bookmarked = ownCharacters(view).find(({ id }) => addressMark(id) === readQuery().get(OWN));
  // From here on the tab keeps its character, whichever other tabs choose.
  switchTo(view, bookmarked?.id ?? (isStored(view, own.id()) ? own.id() : latestId(view)));
  if (bookmarked) return {};
  const { state, problem } = readLink(view, readQuery());
  if (!state || !String(state)) return { problem };
  if (history.state?.own) {
    // Going back to one's own sheet finds an old address. It counts only where the browser stores nothing.
    if (ownCharacters(view).length === 0 && !own.id()) own.write(state);
    return {};
  }
  dropWhatFollows(game, state);
  if (sameState(dropWhatFollows(game, own.read()), state)) return { problem };
  return { problem, visited: unsavedSheet(view, state) };
}

/**
 * @param {View} view
 * @param {URLSearchParams} state
 * @returns {Sheet}
 */
function unsavedSheet(view, state) {
  let text = String(state);
  /** @type {Map<string, string>} */
  const kept = new Map();
  return {
    view, id: () => "", read: () => parseSheet(text), write: (next) => (text = String(next)),
    recall: (part) => kept.get(part), remember: (part, value) => kept.set(part, value),
  };
}

/**
 * @param {HTMLElement} host
 * @param {Game} game
 */
export async function startSheet(host, game) {
  const { view } = game;
  const own = ownSheet(view);
  const { visited, problem } = visit(game, own);
  const sheet = visited ?? own;
  const steps = trackSteps(sheet, () => changed());
  // The single file shows other pages under other addresses, while this one waits.
  const page = pageFragment();

  const notices = make("div");
  const have = make("section", { class: "have" });
  const picks = make("div", { class: "picks" });
  const whose = make("p", { class: "hint whose" });
  const menu = characterMenu(game, sheet, steps, !visited);
  const undo = undoLine(steps, t("Start under “Who you are”."));
  const turn = turnPanel(game, steps);
  const form = formPanel(game, steps.take);
  const toWarnings = jump("", form.element.querySelector(".counts") ?? form.element);
  const jumps = make("nav", { class: "jumps", "aria-label": t("Parts of the sheet") },
    jump(t("Who you are"), form.element), jump(t("Cards"), have), jump(t("Add more"), picks), toWarnings);
  const drawn = { picks: "", have: "", notices: "" };

  const showInAddress = () => {
    const query = sheet.read();
    if (!visited && String(query)) query.set(OWN, addressMark(sheet.id()));
    if (page === pageFragment()) writeQuery(query, { own: !visited });
  };
  const showOwn = () => {
    writeQuery(new URLSearchParams());
    startSheet(host, game);
  };
  const keepAsOwn = () => {
    trackSteps(own, () => {}).add("Kept {name}", sheet.read());
    showOwn();
  };
  const drawNotices = () => {
    const name = sheet.read().get(NAME);
    const whence = name ? t("This is the sheet of {name}.", name) : t("This sheet came from a link.");
    const words = `${whence} ${t("Nothing here is saved until you keep it.")}`;
    const others = visited ? [notice([words], button(t("Keep it as mine"), keepAsOwn), button(t("Back to mine"), showOwn))]
      : otherTitleNotices(own, game.entries, showOwn);
    const all = [...forgetfulNotices(), ...others, ...lostStarNotices(sheet, game.entries, changed)];
    if (problem) all.unshift(notice([problem]));
    if (isNew("notices", all.map((each) => each.textContent))) notices.replaceChildren(...all);
  };
  /**
   * A part stays as it is while its reasons do, so that what is unfolded or has the focus is kept.
   * @param {keyof typeof drawn} part
   * @param {unknown} reasons
   */
  const isNew = (part, reasons) => drawn[part] !== (drawn[part] = JSON.stringify(reasons));
  /** @param {SheetEntry} entry */
  const remove = ({ stem, name }) => steps.take(t("Removed {name}", name), (state) => {
    setAll(state, STAR, state.getAll(STAR).filter((other) => other !== stem));
  });
  /** @param {HTMLElement} [star] that was pressed */
  const changed = async (star) => {
    // On a phone the cards stand above the lists, and would push the star from under the finger.
    const top = star?.getBoundingClientRect().top ?? 0;
    const character = workOut(game, sheet.read());
    showInAddress();
    drawNotices();
    for (const part of [menu, turn, form, undo]) part.draw(character);
    const broken = warningsOf(character).length;
    toWarnings.textContent = tCount(broken, "{n} warning", "{n} warnings");
    toWarnings.hidden = broken === 0;
    whose.textContent = t("Stars here go to {sheet}.", visited ? t("this sheet from a link") : titleOf(sheet));
    const chosen = chosenWords(view, character.state);
    if (isNew("picks", [...chosen])) {
      picks.replaceChildren(whose, ...(view.lists ?? []).flatMap((list) => {
        const table = game.tables.get(list.kind);
        return table ? makePicks(list, table, selectRows(list, table, chosen)) : [];
      }));
    }
    if (isNew("have", [character.held.map(({ stem }) => stem), [...character.granted]])) {
      const reasons = drawn.have;
      const content = await makeHave(character, remove).catch(() => [notLoaded(t("Your cards could not be loaded."), () => {
        drawn.have = "";
        changed();
      })]);
      if (reasons === drawn.have) have.replaceChildren(...content);
    }
    lightStars();
    if (star?.isConnected) scrollBy(0, star.getBoundingClientRect().top - top);
  };

  setShownSheet({ sheet, changed });
  // A star set in a preview changed the address of the preview's step. The single file starts the page again instead.
  if (!SINGLE) window.onpopstate = showInAddress;
  await changed();
  host.replaceChildren(notices, menu.element, jumps, undo.element, make("div", { class: "character" }, turn.element, form.element),
    make("div", { class: "sheet" }, have, picks));
}

/**
 * The single file keeps its fragment for pages, so a jump is no link.
 * @param {string} label
 * @param {Element} target
 */
function jump(label, target) {
  target.setAttribute("tabindex", "-1");
  return button(label, () => {
    target.scrollIntoView();
    if (target instanceof HTMLElement) target.focus({ preventScroll: true });
  }, "jump");
}
