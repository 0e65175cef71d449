// Takes a manuscript's next draft into the open book, and asks the writer where the two conflict.
import { address, go } from "./address.js";
import { askAside } from "./compiler.js";
import { busy, make, notify, showDialog } from "./elements.js";
import { report } from "./home.js";
import { storedManuscript } from "./storage.js";

/** How much of a long text shows above its first difference, in pixels. */
const CONTEXT = 60;

/**
 * @param {import("./book.js").Book} book
 * @param {Studio.Manuscript} manuscript
 * @param {() => void} [undoFirstStep] takes back a change that this completes
 */
export async function takeDraft(book, manuscript, undoFirstStep) {
  const { file, given } = manuscript;
  const earlier = await storedManuscript(book.listing.id);
  const revision = book.revision;
  const answers = { rewritten: false, choices: /** @type {string[]} */ ([]) };
  for (;;) {
    const reply = await busy(`Reading ${file}…`, () => askAside(book, "update", { file, body: answers }, given));
    if (revision !== book.revision) throw new Error(`The book changed while ${file} was read, so nothing was taken. Open it again.`);
    const { unrelated, conflicts, moved } = reply.value;
    if (!unrelated && !conflicts) {
      const opened = moved?.[address().file];
      const undo = book.change(reply.files, `The chapters before ${file} was taken in`);
      if (opened) go({ file: opened }, true);
      book.keepManuscript(manuscript);
      return report(`Took in ${file}`, reply.value, () => {
        undo();
        undoFirstStep?.();
        book.keepManuscript(earlier);
      });
    }
    const answered = conflicts ? (answers.choices = await settle(conflicts)).length : (answers.rewritten = await confirmRewritten(file));
    if (!answered) return notify(`Nothing was taken from ${file}.`, { undo: undoFirstStep });
  }
}

/** @param {string} file */
async function confirmRewritten(file) {
  return "replace" === await ask("Is this the next draft?",
    make("p", {}, `${file} has little of this book’s text. Taking it in would replace the chapters that came from the last draft.`),
    make("footer", {}, choice("", "Cancel"), choice("replace", "Replace the chapters")));
}

/**
 * Gives a choice for each conflict, or none if the writer gives up.
 * @param {Studio.Conflict[]} conflicts
 */
async function settle(conflicts) {
  /** @type {string[]} */
  const choices = [];
  while (choices.length < conflicts.length) {
    const { file, line, heading, book, draft } = conflicts[choices.length];
    const left = conflicts.length - choices.length;
    const forAll = make("input", { type: "checkbox" });
    const count = conflicts.length > 1 ? ` (${choices.length + 1} of ${conflicts.length})` : "";
    const chosen = await ask(`You and the draft both changed this${line ? "" : " chapter"}${count}`,
      make("p", {}, [heading, line ? `${file}, line ${line}` : file].filter(Boolean).join(" — ")),
      make("div", { className: "sides" },
        side("In your book", book, draft, choice("book", book ? "Keep mine" : "Leave it out")),
        side("In the draft", draft, book, choice("draft", draft ? "Take the draft’s" : "Remove it"))),
      make("footer", {},
        left > 1 ? make("label", {}, forAll, `Choose the same for the other ${left - 1}`) : "",
        book && draft ? choice("both", "Keep both") : "", choice("", "Cancel")));
    if (!chosen) return [];
    choices.push(...Array(forAll.checked ? left : 1).fill(chosen));
  }
  return choices;
}

/**
 * Shows one of two texts, and marks its words from the first that differs to the last.
 * @param {string} title
 * @param {string} text
 * @param {string} other
 * @param {HTMLElement} control
 */
function side(title, text, other, control) {
  const [words, others] = [text, other].map((whole) => whole.split(/(\s+)/));
  const shortest = Math.min(words.length, others.length);
  let [start, fromEnd] = [0, 0];
  while (start < shortest && words[start] === others[start]) start++;
  while (start + fromEnd < shortest && words.at(-1 - fromEnd) === others.at(-1 - fromEnd)) fromEnd++;
  const end = words.length - fromEnd;
  const marked = [words.slice(0, start).join(""), make("mark", {}, words.slice(start, end).join("")), words.slice(end).join("")];
  const shown = text ? (other ? marked : [text]) : [make("i", {}, "Removed")];
  return make("section", {}, make("h3", {}, title), make("blockquote", { tabIndex: 0 }, ...shown), control);
}

/**
 * @param {string} value
 * @param {string} label
 */
const choice = (value, label) => make("button", { value }, label);

/**
 * @param {string} title
 * @param {...Node} content
 */
function ask(title, ...content) {
  const answer = showDialog("draft", title, ...content);
  for (const mark of document.querySelectorAll("mark")) mark.parentElement?.scrollTo(0, mark.offsetTop - CONTEXT);
  return answer;
}
