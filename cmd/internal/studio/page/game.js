// Choosing the open book's game.
import { askToChange } from "./compiler.js";
import { takeDraft } from "./draft.js";
import { askWhich, byId, make, notify } from "./elements.js";
import { storedManuscript } from "./storage.js";

/** @param {string} name is that of a bundled game */
export const titleOfGame = (name) => [...byId("game").querySelectorAll("option")].find(({ value }) => value === name)?.text ?? name;

/**
 * Only an import with the game finds a manuscript's entries, so a book that came from one reads it again.
 * @param {import("./book.js").Book} book
 * @param {string} present the name of the game that the menu starts at, or ""
 */
export async function chooseGame(book, present) {
  const menu = make("select", { id: "later-game", ariaLabel: "Game", innerHTML: byId("game").innerHTML, value: present });
  menu.value ||= "none";
  const detail = make("div", {}, menu, make("small", {}, "Whatever the book has under System is added to it."));
  if (!(await askWhich("Which game is this book for?", detail, "Use this game"))) return;
  const { value, files } = await askToChange(book, "game", { game: menu.value });
  const undo = book.change(files);
  const manuscript = await storedManuscript(book.listing.id);
  if (manuscript) return takeDraft(book, manuscript, undo);
  const advice = value.imported ? " To have the manuscript’s entries found, open it again with “Open the next draft”." : "";
  notify(`The book now has ${value.contents}.${advice}`, { undo });
}
