// Makes elements. Text only ever goes in as text.
import { t } from "./language.js";

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {...(Node | string)} children
 */
export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/**
 * @param {string} label
 * @param {() => void} act
 */
export function button(label, act, className = "button") {
  const element = make("button", { type: "button", class: className }, label);
  element.addEventListener("click", act);
  return element;
}

export function derivedMark() {
  return make("abbr", { class: "derived", title: t("derived from the rules") }, "†");
}
