// A form in a dialog, which stays open with the reason if what it says is refused.
import { button, make, sentence } from "./elements.js";

/**
 * Sets a control under its label.
 * @param {string} id
 * @param {string} label
 * @param {string} hint
 * @param {HTMLElement} control
 * @param {Node | string} more
 */
export function labelled(id, label, hint, control, more = "") {
  control.id = id;
  const title = make("label", { htmlFor: id, id: id + "-label" }, label, hint ? make("small", {}, " " + hint) : "");
  control.setAttribute("aria-labelledby", title.id);
  return make("div", { className: "field" }, title, control, more);
}

/**
 * Returns the place where the form says what went wrong.
 * @param {string} id
 * @param {string} title
 * @param {Node[]} fields
 * @param {Record<string, () => unknown>} actions by the labels of their buttons. Enter does the first, and each closes the form
 */
export function showForm(id, title, fields, actions) {
  const failure = make("p", { className: "failure", role: "alert" });
  const attempt = async (/** @type {() => unknown} */ action) => {
    if (form.ariaBusy) return;
    form.ariaBusy = "true";
    try {
      await action();
      dialog.close();
    } catch (error) {
      failure.textContent = sentence(error);
    }
    form.ariaBusy = null;
  };
  const [[label, save], ...others] = Object.entries(actions);
  const onsubmit = (/** @type {Event} */ event) => (event.preventDefault(), attempt(save));
  /** @type {HTMLFormElement} */
  const form = make("form", { onsubmit }, make("h2", { id: id + "-title" }, title), ...fields,
    make("footer", {}, failure, ...others.map(([other, action]) => make("span", {}, button(other, () => attempt(action)))),
      button("Cancel", () => dialog.close()), make("button", { className: "primary" }, label)));
  const leaving = new AbortController();
  /** @type {HTMLDialogElement} */
  const dialog = make("dialog", { id, className: "form", onclose: () => (leaving.abort(), dialog.remove()) }, form);
  dialog.setAttribute("aria-labelledby", id + "-title");
  addEventListener("popstate", () => dialog.close(), { signal: leaving.signal });
  document.body.append(dialog);
  dialog.showModal();
  return failure;
}
