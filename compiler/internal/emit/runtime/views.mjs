/* eslint-disable no-unused-vars -- the functions of the views use these */

/** @typedef {{ field?: string, choice?: string, value?: string, at_most?: boolean }} _Condition */

/**
 * Sorts a book's entries into one list of a view.
 * @param {import("./rules.js").Rulebook} book
 * @param {Map<string, string>} chosen
 * @param {{ title: string, kind: string, any_of?: _Condition[][], ready?: _Condition[], granted?: boolean }} list
 */
function _viewList(book, chosen, list) {
  /** @type {Map<string, any[]>} */
  const entries = new Map(Object.entries(book.entries));
  /** @param {_Condition} condition @returns {(entry: any) => boolean} */
  const testFor = ({ field: name, choice, value = "", at_most }) => {
    const wanted = (choice ? chosen.get(choice) ?? "" : value).toLowerCase();
    if (!name) return () => wanted === value.toLowerCase();
    if (name === "name") return (entry) => entry.name.toLowerCase() === wanted;
    const field = book.kinds.find((kind) => kind.name === list.kind)?.fields.find((field) => field.name === name);
    if (!field || !wanted) return () => false;
    const words = _wordsOf(book, field.vocabulary).map((word) => word.toLowerCase());
    const accepted = [wanted, ...(at_most ? words.slice(0, words.indexOf(wanted) + 1) : [])];
    const names = new Map(entries.get(field.kind ?? "")?.map((entry) => [entry.id, entry.name]));
    return (entry) => Object.hasOwn(entry, name) && [entry[name]].flat().some((item) => {
      if (typeof item === "number") return item === Number(wanted);
      const text = typeof item === "boolean" ? (item ? "yes" : "no") : item.value ?? item.text ?? names.get(item) ?? item;
      return accepted.includes(text.toLowerCase());
    });
  };
  /** @param {_Condition[]} conditions */
  const allOf = (conditions) => {
    const tests = conditions.map(testFor);
    return (/** @type {unknown} */ entry) => tests.every((test) => test(entry));
  };
  const groups = (list.any_of ?? [[]]).map(allOf);
  const isReady = allOf(list.ready ?? []);
  const listed = (entries.get(list.kind) ?? []).filter((entry) => groups.some((group) => group(entry)));
  return { title: list.title, granted: Boolean(list.granted), ready: listed.filter(isReady), later: listed.filter((e) => !isReady(e)) };
}

/**
 * Returns the word of each choice, or "".
 * @param {import("./rules.js").Rulebook} book
 * @param {object} given
 * @param {[name: string, vocabulary: string, isLadder: boolean][]} choices
 */
function _chosen(book, given, choices) {
  const picked = new Map(Object.entries(given));
  for (const name of picked.keys()) {
    if (!choices.some((choice) => choice[0] === name)) throw new RangeError(`the view has no choice ${name}`);
  }
  return new Map(choices.map(([name, vocabulary, isLadder]) => {
    const words = _wordsOf(book, vocabulary);
    const word = picked.get(name);
    if (word && !words.includes(word)) throw new RangeError(`${word} is not a word of the vocabulary ${vocabulary}`);
    return [name, word || (isLadder && words[0]) || ""];
  }));
}

/**
 * @param {import("./rules.js").Rulebook} book
 * @param {string | undefined} name
 */
function _wordsOf(book, name) {
  return book.vocabularies.find((vocabulary) => vocabulary.name === name)?.words.map((word) => word.name) ?? [];
}
