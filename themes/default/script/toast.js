// Short messages at the foot of the window.
import { button, make } from "./elements.js";
import { t } from "./language.js";

const toasts = make("div", { class: "toasts", role: "status" });

/** A screen reader hears only what is added to a region that was there before. */
export function startToasts() {
  document.body.append(toasts);
}

/**
 * Shows a message in place of the last one on the same subject.
 * @param {string} subject
 * @param {...(Node | string)} content
 */
export function toast(subject, ...content) {
  const message = make("p", { class: "notice toast", "data-subject": subject }, ...content);
  toasts.querySelector(`[data-subject="${subject}"]`)?.remove();
  toasts.append(message);
  return message;
}

/**
 * Shows a message until the reader closes it.
 * @param {string} subject
 * @param {...(Node | string)} content
 */
export function warn(subject, ...content) {
  const message = toast(subject, make("span", {}, ...content), button(t("Close"), () => message.remove()));
}
