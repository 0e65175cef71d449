// The reader's characters in storage.
import { t } from "../language.js";
import {
  CURRENT, NAME, currentId, firstKey, forget, ownSheet, parseSheet, recall, remember, rememberInTab, rememberedKeys,
} from "./shared.js";

const ID = /(#\d+)?$/;

/**
 * Returns the characters of a view of any title, oldest first, each with its first key.
 * @param {View} view
 */
export function storedCharacters(view) {
  return rememberedKeys().sort().flatMap((key) => {
    const first = key.replace(ID, "");
    return first.endsWith(":" + view.name) ? [{ first, id: key.slice(first.length), state: parseSheet(recall(key)) }] : [];
  });
}

/** @param {View} view */
export function ownCharacters(view) {
  const own = firstKey(view);
  return storedCharacters(view).filter(({ first }) => first === own);
}

/** @param {URLSearchParams} state */
export const nameOf = (state) => state.get(NAME) || t("Unnamed");

/**
 * Numbers a name if one of the others has it.
 * @param {string} name
 * @param {URLSearchParams[]} others
 */
export function freeName(name, others) {
  const taken = new Set(others.map((other) => other.get(NAME)));
  let free = name;
  for (let number = 2; taken.has(free); number++) free = `${name} ${number}`;
  return free;
}

/** @type {(view: View, id: string) => boolean} */
export const isStored = (view, id) => recall(firstKey(view) + id) !== undefined;

/** @type {(view: View) => string} The character that a new tab starts with. */
export const latestId = (view) => recall(firstKey(view) + CURRENT) ?? "";

/**
 * Makes a character this tab's, and the one that a new tab starts with.
 * @param {View} view
 * @param {string} id
 */
export function switchTo(view, id) {
  rememberInTab(firstKey(view) + CURRENT, id);
  if (latestId(view) !== id) remember(firstKey(view) + CURRENT, id);
}

/**
 * Returns what stands for a character in the address. It starts with a random mark of this browser,
 * since the same address opened by someone else must not lead to their character of that id.
 * @param {string} id
 */
export function addressMark(id) {
  if (!recall("browser")) remember("browser", Math.random().toString(36).slice(2));
  return recall("browser") + id.replace("#", "-");
}

/**
 * Adds a character under a name that no other has, and makes it the current one.
 * @param {View} view
 * @param {URLSearchParams} state
 */
export function addCharacter(view, state) {
  const others = ownCharacters(view);
  state.set(NAME, freeName(state.get(NAME) || t("Character"), others.map((other) => other.state)));
  // An id is never used again, since a deleted character may come back.
  const id = "#" + Math.max(Date.now(), ...others.map((other) => Number(other.id.slice(1)) + 1));
  ownSheet(view, id).write(state);
  switchTo(view, id);
  return id;
}

/**
 * @param {View} view
 * @param {string} id
 */
export function removeCharacter(view, id) {
  forget(firstKey(view) + id);
  if (currentId(view) === id) switchTo(view, ownCharacters(view).at(-1)?.id ?? "#" + Date.now());
}
