// The list of a book's chapters and other files, and what can be done to them.
import { address, go, hrefOf } from "./address.js";
import { isChapter, isHidden, isPicture } from "./book.js";
import { askToChange } from "./compiler.js";
import { askTitle, button, byId, make, notify, onFiles, reporting } from "./elements.js";
import { readAll } from "./folder.js";
import { same } from "./storage.js";

/** @param {string} file */
const folderOf = (file) => file.slice(0, file.lastIndexOf("/") + 1);
const byNumber = new Intl.Collator("en", { numeric: true }).compare;

export class Chapters {
  /** @type {Studio.Chapter[]} in reading order, as the compiler last found them */
  known = [];
  /** @type {Studio.Problem[]} */
  problems = [];
  #shown = "";

  /**
   * @param {import("./book.js").Book} book
   * @param {() => void} write puts the cursor at the end of the open chapter
   */
  constructor(book, write) {
    this.book = book;
    this.write = write;
    byId("add-chapter").onclick = reporting(() => this.#add());
    byId("add-files").onclick = () => byId("added-files").click();
    onFiles("added-files", async (files) => {
      const names = await this.addFiles(files);
      notify(`Added ${names.join(", ")}.`);
      if (isChapter(names[0])) go({ file: names[0], pane: "write" });
    });
  }

  /** Returns the chapters, and then the texts that the book leaves out. */
  list() {
    const known = this.known.filter(({ file }) => this.book.files.has(file));
    const listed = new Set(known.map(({ file }) => file));
    const others = [...this.book.files.keys()].filter((file) => isChapter(file) && !listed.has(file)).sort(byNumber);
    return [...known, ...others.map((file) => ({ file, title: file.slice(folderOf(file).length) }))];
  }

  /** @param {string} file */
  titleOf(file) {
    return this.known.find((chapter) => chapter.file === file)?.title ?? file;
  }

  /** @param {Record<string, string>} settings has the titles of the files that are listed apart */
  show(settings) {
    const chapters = this.list();
    const others = [...this.book.files.keys()].filter((file) => !isChapter(file) && !settings[file] && !isHidden(file));
    const faults = this.problems.filter(({ base }) => !base).map(({ file, diagnostic }) => [file, diagnostic.severity]);
    const showing = JSON.stringify([address().file, chapters, others, faults]);
    if (showing === this.#shown) return;
    this.#shown = showing;

    /** @param {Studio.Chapter} chapter */
    const row = ({ file, title }) => {
      const link = make("a", { href: hrefOf({ file, pane: "write" }), title: file }, title);
      const own = faults.filter(([name]) => name === file).map(([, severity]) => severity);
      if (own.length) link.append(make("span", { className: own.includes("error") ? "error" : "warning" }, String(own.length)));
      if (file === address().file) link.setAttribute("aria-current", "page");
      return make("li", {}, link, file === address().file && isChapter(file) ? this.#actions(file) : "");
    };
    const focused = document.activeElement?.closest(".actions button")?.textContent;
    byId("chapter-list").replaceChildren(...chapters.flatMap((chapter, i) => {
      const folder = folderOf(chapter.file);
      const opensFolder = folder !== folderOf(chapters[i - 1]?.file ?? "");
      return [opensFolder ? make("li", { className: "folder" }, folder.slice(0, -1) || this.book.listing.folder) : "", row(chapter)];
    }));
    for (const action of byId("chapter-list").querySelectorAll("button")) if (action.textContent === focused) action.focus();
    byId("chapter-list").querySelector("li:has([aria-current])")?.scrollIntoView({ block: "nearest" });
    byId("settings-list").replaceChildren(...Object.entries(settings).map(([file, title]) => row({ file, title })));
    byId("others").hidden = !others.length;
    byId("other-list").replaceChildren(...others.sort(byNumber).map((file) =>
      make("li", {}, make("span", {}, file), button("Delete", () => this.#remove(file)))));
  }

  /** @param {string} file */
  #actions(file) {
    const order = this.known.map((chapter) => chapter.file).filter((other) => folderOf(other) === folderOf(file));
    const at = order.indexOf(file);
    /** @type {(label: string, to: number) => HTMLButtonElement} */
    const mover = (label, to) => {
      const move = () => this.#reorder(order.toSpliced(at, 1).toSpliced(to, 0, file));
      return Object.assign(button(label, move), { disabled: at < 0 || !order[to] });
    };
    return make("div", { className: "actions" },
      button("Rename", () => this.#rename(file)), mover("Up", at - 1), mover("Down", at + 1), button("Delete", () => this.#remove(file)));
  }

  async #add() {
    const text = await askTitle("What is the chapter called?", "Add");
    if (!text) return;
    const { value: file, files } = await askToChange(this.book, "add", { text });
    this.book.change(files);
    go({ file, pane: "write" });
    this.write();
  }

  /** @param {string} file */
  async #rename(file) {
    const text = await askTitle("What is the chapter called?", "Rename", this.titleOf(file));
    if (text) this.book.change((await askToChange(this.book, "retitle", { file, text })).files);
  }

  /** @param {string[]} paths */
  async #reorder(paths) {
    // A second press may come before the first has renamed the files.
    if (!paths.every((path) => this.book.files.has(path))) return;
    const { value: names, files } = await askToChange(this.book, "reorder", { paths });
    const file = names[address().file] ?? address().file;
    const queue = paths.map((path) => ({ file: names[path] ?? path, title: this.titleOf(path) }));
    this.known = this.known.map((chapter) => (paths.includes(chapter.file) && queue.shift()) || chapter);
    this.book.change(files);
    go({ file }, true);
  }

  /** @param {string} file */
  #remove(file) {
    const title = this.titleOf(file);
    const restore = this.book.change(new Map([[file, null]]), title);
    const undo = () => {
      restore();
      if (isChapter(file)) go({ file });
    };
    notify(`Deleted ${title}.`, { undo });
  }

  /**
   * Adds chapters and pictures under names that are free, and returns those.
   * @param {File[]} files
   */
  async addFiles(files) {
    const stranger = files.find((file) => !isPicture(file.name) && !isChapter(file.name));
    if (stranger) throw new Error(`${stranger.name} is no picture or .md file. For a manuscript, see “Open the next draft”.`);
    /** @type {Studio.Files} */
    const added = new Map();
    for (const file of files) {
      const [[, bytes]] = await readAll([["file", file]]);
      const wanted = isPicture(file.name) ? "images/" + file.name.replace(/[^\p{L}\p{N}.]+/gu, "-").replace(/^\./, "picture.") : file.name;
      const taken = (/** @type {string} */ name) => [...this.book.files, ...added]
        .some(([other, held]) => other.toLowerCase() === name.toLowerCase() && (other !== name || !same(held, bytes)));
      let name = wanted;
      for (let n = 2; taken(name); n++) name = wanted.replace(/\.\w+$/, `-${n}$&`);
      added.set(name, bytes);
    }
    this.book.change(added);
    return [...added.keys()];
  }
}
