// What the browser remembers for the reader. Other tabs change it too, and so
// do the pages after this one while it waits for Back, so nothing keeps a copy.
import { SINGLE, addressInSingleFile } from "./address.js";
import { make } from "./elements.js";
import { t, tNodes } from "./language.js";
import { warn } from "./toast.js";

const PREFIX = "rulewright:";

/** Firefox gives each file a storage of its own. */
export const PAGES_FORGET = !SINGLE && location.protocol === "file:" && navigator.userAgent.includes("Firefox/");

/**
 * Stands in for localStorage where the browser refuses it.
 * @type {Map<string, string>}
 */
const unsaved = new Map();

/** @param {string} key */
export function recall(key) {
  try {
    return unsaved.get(key) ?? localStorage.getItem(PREFIX + key) ?? undefined;
  } catch {
    return undefined;
  }
}

export function rememberedKeys() {
  try {
    const stored = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
    return [...new Set([...stored, ...unsaved.keys()])];
  } catch {
    return [...unsaved.keys()];
  }
}

/**
 * Reports whether the value will outlast the page.
 * @param {string} key
 * @param {string} value
 */
export function remember(key, value) {
  try {
    localStorage.setItem(PREFIX + key, value);
    unsaved.delete(key);
    return true;
  } catch {
    unsaved.set(key, value);
    return false;
  }
}

/**
 * Stands in for sessionStorage, likewise.
 * @type {Map<string, string>}
 */
const unsavedInTab = new Map();

/** @param {string} key */
export function recallInTab(key) {
  try {
    return unsavedInTab.get(key) ?? sessionStorage.getItem(PREFIX + key) ?? undefined;
  } catch {
    return undefined;
  }
}

/**
 * Remembers something for this tab alone, from page to page.
 * @param {string} key
 * @param {string} value
 */
export function rememberInTab(key, value) {
  try {
    sessionStorage.setItem(PREFIX + key, value);
    unsavedInTab.delete(key);
  } catch {
    unsavedInTab.set(key, value);
  }
}

/** @param {string} key */
export function forget(key) {
  unsaved.delete(key);
  try {
    localStorage.removeItem(PREFIX + key);
  } catch {
    // Then it was never stored.
  }
}

/**
 * Remembers something that the reader chose, and tells them if it will not last.
 * @param {string} key
 * @param {string} value
 */
export function rememberChoice(key, value) {
  if (!remember(key, value)) {
    warn("memory", t("Not saved: this browser refuses to store anything, so your choices are lost when you leave the page."));
  } else if (PAGES_FORGET) {
    warn("memory", ...singleFileAdvice());
  }
}

export function singleFileAdvice() {
  const link = make("a", { href: addressInSingleFile() }, t("Go on in rulebook.html"));
  // The address follows the reader's choices.
  link.addEventListener("click", () => (link.href = addressInSingleFile()));
  return tNodes(
    "In a folder, Firefox keeps your stars and colours for each page alone. {link}, which keeps them for the whole book.", link);
}

/** @param {() => void} listener is called whenever another page may have changed something */
export function watchMemory(listener) {
  addEventListener("storage", listener);
  addEventListener("pageshow", (event) => event.persisted && listener());
}
