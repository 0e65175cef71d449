// Keeps drafts in the browser. A phone drops a tab that is out of sight, so a draft must outlive its page.
//
// Each has its own key in localStorage, and each tab also has its own in sessionStorage.
// A tab that finds another's writing under its key takes a new key, so neither draft is lost.

/** A draft of format 1 is the answers alone, under the page's title and the form's id. */
const FORMAT_1 = /^rulewright-draft (.*) ((?:kind|preset)\/.*)$/;

/**
 * @template T
 * @param {() => T} use
 * @returns {T | undefined} nothing, in a browser that keeps nothing or has no room
 */
function attempt(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** @param {Workshop.Draft} draft */
export const placeOf = (draft) => (draft.entry ? { entry: draft.entry.id } : { form: draft.form });

/** @param {Workshop.Place} place */
const nameOf = (place) => place.entry ?? place.form;

/** @param {string} book */
export function draftsOf(book) {
  const prefix = `rulewright-drafts ${book} `;

  /**
   * @param {string} key
   * @returns {Workshop.Draft | undefined}
   */
  const read = (key) => attempt(() => {
    const value = JSON.parse(localStorage.getItem(key) ?? "");
    const old = FORMAT_1.exec(key);
    return old ? { form: old[2], answers: value, key, time: 0 } : value;
  });

  /** @param {Workshop.Draft} draft */
  const isAsLeft = (draft) => draft.key !== undefined && read(draft.key)?.time === draft.time;

  /** Returns the book's drafts, the newest first. */
  const all = () => (attempt(() => Object.keys(localStorage)) ?? [])
    .filter((key) => key.startsWith(prefix) || FORMAT_1.test(key))
    .flatMap((key) => read(key) ?? [])
    .filter((draft) => Object.values(draft.answers ?? {}).some(Boolean))
    .sort((a, b) => (b.time ?? 0) - (a.time ?? 0));

  /** @param {Workshop.Draft} draft */
  function discard(draft) {
    if (isAsLeft(draft)) attempt(() => localStorage.removeItem(draft.key ?? ""));
  }

  /** @param {Workshop.Draft} draft */
  function keep(draft) {
    if (!draft.key?.startsWith(prefix) || !isAsLeft(draft)) {
      discard(draft);
      draft.key = prefix + crypto.getRandomValues(new Uint32Array(2)).join("");
    }
    draft.time = Math.max(Date.now(), (draft.time ?? 0) + 1);
    attempt(() => sessionStorage.setItem(prefix + nameOf(placeOf(draft)), JSON.stringify(draft)));
    attempt(() => localStorage.setItem(draft.key ?? "", JSON.stringify(draft)));
  }

  return {
    all,
    keep,
    discard,
    /**
     * Keeps a draft again if another tab has written over it.
     * @param {Workshop.Draft} draft
     */
    defend(draft) {
      if (draft.key && read(draft.key) && !isAsLeft(draft)) keep(draft);
    },
    /**
     * Drops a draft that this tab is done with.
     * @param {Workshop.Draft} draft
     */
    forget(draft) {
      discard(draft);
      attempt(() => sessionStorage.setItem(prefix + nameOf(placeOf(draft)), "null"));
      draft.key = undefined;
    },
    /**
     * Notes where this tab is.
     * @param {Workshop.Place} place
     */
    visit: (place) => attempt(() => sessionStorage.setItem(prefix, JSON.stringify(place))),
    /** @returns {Workshop.Place} where this tab last was, or else the place of the newest draft */
    lastPlace: () => attempt(() => JSON.parse(sessionStorage.getItem(prefix) ?? "")) ?? all().map(placeOf)[0] ?? {},
    /**
     * Returns what this tab last had in a place, or else the newest draft of any tab.
     * @param {Workshop.Place} place
     * @returns {Workshop.Draft | undefined}
     */
    recall(place) {
      const own = attempt(() => JSON.parse(sessionStorage.getItem(prefix + nameOf(place)) ?? ""));
      if (own !== undefined) return own ?? undefined;
      const isOurs = (/** @type {string} */ key) => (FORMAT_1.exec(key)?.[1] ?? document.title) === document.title;
      return all().find((draft) => nameOf(placeOf(draft)) === nameOf(place) && isOurs(draft.key ?? ""));
    },
  };
}
