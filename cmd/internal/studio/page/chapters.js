// The list of a book's chapters and other files, and what can be done to them.
import { address, go, hrefOf } from "./address.js";
import { addFiles } from "./adding.js";
import { isChapter, isHidden } from "./book.js";
import { askToChange } from "./compiler.js";
import { askTitle, askWhich, button, byId, make, named, notify, onFiles, reporting } from "./elements.js";
import { bringBack } from "./kept.js";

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
    onFiles("added-files", (files) => addFiles(book, files));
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
    const at = this.known.findIndex((chapter) => chapter.file === file);
    /** @type {(label: string, to: number) => HTMLButtonElement} */
    const mover = (label, to) =>
      Object.assign(button(label, () => this.#move(file, label.toLowerCase())), { disabled: at < 0 || !this.known[to] });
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
    if (!text) return;
    const [was, retitle] = [this.titleOf(file), () => askToChange(this.book, "retitle", { file, text })];
    let reply = await retitle();
    if (reply.value) {
      if (!(await askWhich(`Rename ${was}?`, reply.value, "Rename it anyway"))) return;
      reply = await retitle(); // the book may have changed while the question stood
    }
    const linking = [...reply.files.keys()].filter((other) => other !== file);
    const links = linking.length ? ` The links in ${named(linking)} follow.` : "";
    notify(`Renamed ${was} to ${text}.${links}`, { undo: this.book.change(reply.files) });
  }

  /**
   * @param {string} file
   * @param {string} way is "up" or "down"
   */
  async #move(file, way) {
    const { value: title, files } = await askToChange(this.book, "move", { file, text: way });
    notify(`Moved ${title} ${way}. The order is kept in Settings.`, { undo: this.book.change(files) });
  }

  /** @param {string} file */
  async #remove(file) {
    // A chapter that stops the compiler can be deleted all the same.
    const unlisting = await askToChange(this.book, "unlist", { file }).then(({ files }) => files, () => new Map());
    if (!this.book.files.has(file)) return; // after a second press
    const [title, order] = [this.titleOf(file), this.list().map((chapter) => chapter.file)];
    const at = order.indexOf(file);
    if (file === address().file) go({ file: order[at - 1] ?? order[at + 1] ?? "book.toml" }, true);
    const was = new Map([[file, this.book.files.get(file) ?? null]]);
    this.book.change(new Map([[file, null]]), title);
    const relist = unlisting.size ? this.book.change(unlisting) : null;
    const undo = () => {
      relist?.();
      return bringBack(this.book, title, was);
    };
    notify(`Deleted ${title}.`, { undo });
  }
}
