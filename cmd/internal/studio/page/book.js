// An open book. Its files change at once in memory, and are stored as soon as IndexedDB is free.
import { notify, sentence } from "./elements.js";
import { amendListing, keep, newId, readBook, same, storeManuscript, writeBook } from "./storage.js";
import { readText, writeText } from "./text.js";

const TAB = newId();
const UNSAVED = "rulewright:studio:unsaved:";

/** Sends "change" when its files change, and "status" when anything else does. */
export class Book extends EventTarget {
  /** @type {Studio.Files} */
  files = new Map();
  /** Counts the changes, so that an answer can be known for stale. */
  revision = 0;
  /** Why the last changes are not stored, or "". */
  trouble = "";
  /** @type {Map<string, string>} the stored versions that this tab has seen */
  #known = new Map();
  /** @type {Studio.Changes} */
  #unsaved = new Map();
  /** @type {Studio.Kept[]} */
  #kept = [];
  #queue = Promise.resolve();

  /** @param {Pick<Studio.Listing, "id"> & Partial<Studio.Listing>} listing */
  constructor(listing) {
    super();
    /** @type {Studio.Listing} */
    this.listing = { folder: "", title: "", changed: 0, versions: new Map(), ...listing };
  }

  /**
   * Returns null for a book that this browser does not have.
   * @param {string} id
   */
  static async open(id) {
    const book = new Book({ id });
    await book.#read();
    if (!book.listing.changed) return null;
    book.#recover();
    return book;
  }

  get saved() {
    return this.#unsaved.size === 0;
  }

  /**
   * Changes files, and returns a function that changes them back.
   * @param {Studio.Changes} changes
   * @param {string} [what] names the files as they were, if they are to be kept
   */
  change(changes, what) {
    /** @type {Studio.Changes} */
    const before = new Map([...changes.keys()].map((name) => [name, this.files.get(name) ?? null]));
    if (what && [...before.values()].some(Boolean)) this.#kept.push(keep(this.listing.id, what, before));
    this.listing.changed = Date.now();
    for (const [name, bytes] of changes) this.#unsaved.set(name, bytes);
    this.#apply(changes, () => `${TAB}:${newId()}`);
    this.save();
    return () => {
      const edited = [...changes].some(([name, bytes]) => !same(this.files.get(name), bytes));
      this.change(before, edited ? "What was written before an undo" : undefined);
      if (edited) notify("What you had written in those files since is kept under “Deleted and replaced”.");
    };
  }

  /**
   * Numbers a name until no other file has it, on a disk that ignores capitals and how accents are stored.
   * @param {string} wanted
   * @param {Studio.Bytes} bytes a file that has just these already is no other
   * @param {Studio.Changes} coming has files that are about to be added
   */
  freeName(wanted, bytes, coming = new Map()) {
    const folded = (/** @type {string} */ name) => name.normalize().toLowerCase();
    const files = [...this.files, ...coming];
    for (let n = 1; ; n++) {
      const name = n === 1 ? wanted : wanted.replace(/\.\w+$/, `-${n}$&`);
      const [holder = name, held = bytes] = files.find(([other]) => folded(other) === folded(name)) ?? [];
      if (same(held, bytes)) return holder;
    }
  }

  /** @param {Partial<Studio.Listing>} changes */
  amend(changes) {
    return this.#inTurn(() => {
      Object.assign(this.listing, changes);
      return amendListing(this.listing.id, changes);
    });
  }

  /**
   * Keeps what the chapters were read from, if there is room. Without it, the writer is asked for the file when it is needed.
   * @param {Studio.Manuscript | undefined} manuscript
   */
  keepManuscript(manuscript) {
    return this.#inTurn(() => storeManuscript(this.listing.id, manuscript).then(() => {}, () => {}));
  }

  /** Takes in what other tabs have stored. */
  refresh() {
    return this.#inTurn(() => this.#read());
  }

  /** Ends when all changes so far are stored, or could not be. */
  save() {
    return this.#inTurn(async () => {
      if (this.saved) return;
      const [changes, versions, kept] = [new Map(this.#unsaved), new Map(this.listing.versions), [...this.#kept]];
      const { clashes, revived } = await writeBook({ ...this.listing, versions }, changes, this.#known, kept);
      for (const [name, bytes] of changes) {
        setOrDelete(this.#known, name, versions.get(name));
        if (this.#unsaved.get(name) === bytes) this.#unsaved.delete(name);
      }
      this.#kept.splice(0, kept.length);
      this.trouble = "";
      if (this.saved) this.leaveNote();
      if (clashes.length) notify(`Another tab changed ${clashes.join(", ")} too. Its text is kept under “Deleted and replaced”.`);
      else if (revived.length) notify(`Another tab had just moved or deleted ${revived.join(", ")}. It is back, with what you typed.`);
    });
  }

  /** A page that is closing may not finish its transaction, so it leaves its last texts in localStorage, which never waits. */
  leaveNote() {
    const key = `${UNSAVED}${this.listing.id}:${TAB}`;
    try {
      if (this.saved) return localStorage.removeItem(key);
      const texts = [...this.#unsaved].filter(([name, bytes]) => bytes && isText(name));
      const entries = texts.map(([name, bytes]) => [name, this.#known.get(name), readText(bytes ?? undefined)]);
      localStorage.setItem(key, JSON.stringify(entries.filter(([, , text]) => text !== null)));
    } catch {
      // The transaction may still finish.
    }
  }

  #recover() {
    const prefix = `${UNSAVED}${this.listing.id}:`;
    for (const key of Object.keys(localStorage).filter((key) => key.startsWith(prefix))) {
      for (const [name, version, text] of JSON.parse(localStorage.getItem(key) ?? "[]")) {
        if (!this.#known.get(name)?.startsWith(key.slice(prefix.length))) setOrDelete(this.#known, name, version);
        this.change(new Map([[name, writeText(text, this.files.get(name))]]));
      }
      this.save().then(() => this.saved && localStorage.removeItem(key));
    }
  }

  async #read() {
    const { listing, changes } = await readBook(this.listing.id, this.#known);
    if (!listing) {
      // It was erased, or the browser cleared its storage. Its next change stores all of it again.
      if (this.#known.size) this.trouble = "This browser no longer has the book.";
      this.#unsaved = new Map(this.files);
      return this.#known.clear();
    }
    for (const name of this.#unsaved.keys()) changes.delete(name);
    for (const name of changes.keys()) setOrDelete(this.#known, name, listing.versions.get(name));
    this.listing = { ...listing, versions: this.listing.versions, file: this.listing.file ?? listing.file };
    if (changes.size) this.#apply(changes, (name) => listing.versions.get(name));
  }

  /**
   * @param {Studio.Changes} changes
   * @param {(name: string) => string | undefined} versionOf
   */
  #apply(changes, versionOf) {
    for (const [name, bytes] of changes) {
      setOrDelete(this.files, name, bytes);
      setOrDelete(this.listing.versions, name, bytes && versionOf(name));
    }
    this.revision++;
    this.dispatchEvent(new Event("change"));
  }

  /** @param {() => Promise<void>} work */
  #inTurn(work) {
    return (this.#queue = this.#queue.then(work).catch((error) => void (this.trouble = sentence(error) || "The browser has no room."))
      .then(() => void this.dispatchEvent(new Event("status"))));
  }
}

/**
 * @template Value
 * @param {Map<string, Value>} map
 * @param {string} key
 * @param {Value | null | undefined} value
 */
function setOrDelete(map, key, value) {
  if (value == null) map.delete(key);
  else map.set(key, value);
}

/** @param {string} name */
export const isHidden = (name) => /(^|\/)\./.test(name);
/** @param {string} name */
export const isChapter = (name) => /\.(md|mdx|markdown)$/i.test(name) && !isHidden(name);
/** @param {string} name */
export const isPicture = (name) => /\.(png|jpe?g|gif|webp|avif|svg|bmp)$/i.test(name);
/** @param {string} name */
const isText = (name) => isChapter(name) || /\.(toml|css)$/.test(name);
