// The reader's characters in storage.
import { CURRENT, NAME, currentId, firstKey, forget, ownSheet, parseSheet, recall, remember, rememberedKeys } from "./shared.js";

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
export const nameOf = (state) => state.get(NAME) || "Unnamed";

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

/**
 * @param {View} view
 * @param {string} id
 */
export const switchTo = (view, id) => remember(firstKey(view) + CURRENT, id);

/**
 * Adds a character under a name that no other has, and makes it the current one.
 * @param {View} view
 * @param {URLSearchParams} state
 */
export function addCharacter(view, state) {
  const others = ownCharacters(view);
  state.set(NAME, freeName(state.get(NAME) || "Character", others.map((other) => other.state)));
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
