// The small parts of the page: elements, notices and questions.

import { byId, make, when } from "../../workshop/assets/elements.js";

export { byId, make, when };

/** @param {string} id */
export const inputById = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @param {unknown} error */
export function sentence(error) {
  const text = error instanceof Error ? error.message : String(error);
  return text.replace(/^[a-z]+[ ,]/gm, (word) => word[0].toUpperCase() + word.slice(1));
}

/**
 * Returns a listener that shows the writer why an action failed.
 * @template {unknown[]} Arguments
 * @param {(...all: Arguments) => unknown} action
 */
export function reporting(action) {
  return async (/** @type {Arguments} */ ...all) => {
    try {
      await action(...all);
    } catch (error) {
      notify(sentence(error), { failure: true });
    }
  };
}

/**
 * @param {string} label
 * @param {() => unknown} action
 */
export const button = (label, action) => make("button", { type: "button", onclick: reporting(action) }, label);

/**
 * Calls an action with the files that are chosen in an input, even if they are the same as last time.
 * @param {string} id
 * @param {(files: File[]) => unknown} action
 */
export function onFiles(id, action) {
  const input = inputById(id);
  input.onchange = reporting(async () => {
    try {
      if (input.files?.length) await action([...input.files]);
    } finally {
      input.value = "";
    }
  });
}

/**
 * Shows a notice in place of the last, until it is closed.
 * @param {string} text
 * @param {{failure?: boolean, undo?: () => unknown, offer?: HTMLElement, more?: Node}} options
 */
export function notify(text, { failure, undo, offer, more } = {}) {
  const notice = make("div", { className: failure ? "notice failure" : "notice" }, make("p", {}, text));
  if (undo) notice.append(button("Undo", () => (notice.remove(), undo())));
  notice.append(offer ?? "", button("Close", () => notice.remove()), more ?? "");
  byId("notices").replaceChildren(notice);
}

/**
 * Says what is being done until it is.
 * @template Result
 * @param {string} text
 * @param {() => Promise<Result>} work
 */
export async function busy(text, work) {
  const notice = make("div", { className: "notice busy" }, make("p", {}, text));
  byId("notices").replaceChildren(notice);
  try {
    return await work();
  } finally {
    notice.remove();
  }
}

/**
 * Asks for a title, and gives "" if the writer thinks better of it.
 * @param {string} question
 * @param {string} action names the button
 * @returns {Promise<string>}
 */
export function askTitle(question, action, title = "") {
  const dialog = /** @type {HTMLDialogElement} */ (byId("asking"));
  const input = inputById("answer");
  byId("question").textContent = question;
  byId("agree").textContent = action;
  byId("cancel").onclick = () => dialog.close();
  input.value = title;
  dialog.returnValue = "";
  dialog.showModal();
  input.select();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue && input.value.trim())));
}

/**
 * Asks for one of some choices, the likeliest last, and gives "" if the writer takes none.
 * @param {string} question
 * @param {Node | string} detail
 * @param {string[]} choices
 */
export function askWhich(question, detail, ...choices) {
  const buttons = choices.map((value, i) => make("button", { value, className: i === choices.length - 1 ? "primary" : "" }, value));
  return showDialog("choosing", question, make("div", {}, detail), make("p", {}, make("button", { value: "" }, "Cancel"), ...buttons));
}

/**
 * Gives the value of the button that closed the dialog, or "" for none.
 * @param {string} className
 * @param {string} title
 * @param {...Node} content
 * @returns {Promise<string>}
 */
export function showDialog(className, title, ...content) {
  const dialog = make("dialog", { className, ariaLabel: title },
    make("form", { method: "dialog" }, make("h2", { tabIndex: -1, autofocus: true }, title), ...content));
  const leaving = new AbortController();
  addEventListener("popstate", () => dialog.close(), { signal: leaving.signal }); // Back
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => {
    leaving.abort();
    dialog.remove();
    resolve(dialog.returnValue);
  }));
}

/**
 * Names a few files, or counts many.
 * @param {Iterable<string>} files
 */
export function named(files) {
  const all = [...files].sort();
  return all.length > 3 ? `${all.length} files` : new Intl.ListFormat("en-GB").format(all);
}
