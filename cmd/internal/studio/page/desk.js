// The screen of an open book: it joins the chapters, the editor, the problems, the rulebook, the workshop and the kinds.
import { address, go, hrefOf } from "./address.js";
import { addFiles } from "./adding.js";
import { isChapter } from "./book.js";
import { Chapters } from "./chapters.js";
import { compiler } from "./compiler.js";
import { showDetails } from "./details.js";
import { takeDraft } from "./draft.js";
import { Editor } from "./editor.js";
import { button, byId, make, onFiles, reporting, sentence } from "./elements.js";
import { chooseGame } from "./game.js";
import { readManuscript } from "./home.js";
import { keepSafe } from "./keeping.js";
import { showKept } from "./kept.js";
import { KindsPane } from "./kinds.js";
import { downloadOutput, tryRulebook } from "./outputs.js";
import { Preview } from "./preview.js";
import { same } from "./storage.js";
import { WorkshopPane } from "./workshop.js";

/** @type {Record<string, string>} the files that a book need not have, and that are made when something is typed in them */
const SETTINGS = { "book.toml": "Settings", "system.toml": "System", "theme.css": "Style" };

export class Desk {
  #closing = new AbortController();
  #checking = false;
  /** The revision and the file that the problems on show are about. */
  #checked = "";
  #problemsShown = "";
  #game = "";
  /** The file that the editor last showed, and the names that the book had when that was opened. */
  #open = { file: "", others: new Set() };

  /** @param {import("./book.js").Book} book */
  constructor(book) {
    const { signal } = this.#closing;
    this.book = compiler.book = book;
    /** @type {Chapters} */
    this.chapters = new Chapters(book, () => this.editor.write());
    this.preview = new Preview(signal);
    this.editor = new Editor(book, (file, at) => this.preview.follow(file, at), (files) => addFiles(book, files));
    this.workshop = new WorkshopPane(book, reporting((href) => {
      go({ pane: "read" });
      return this.preview.visit(href);
    }));
    this.kinds = new KindsPane(book, {
      visit: (place) => this.#visit(place),
      write: (kind) => (go({ pane: "workshop" }), this.workshop.startEntry(kind)),
      chooseGame: (game) => chooseGame(book, game),
    }, signal);
    keepSafe(book, signal);
    book.addEventListener("change", () => this.show(), { signal });
    byId("problems").replaceChildren();
    byId("problem-pane").toggleAttribute("open", innerWidth > 900);
    Object.assign(byId("tally"), { textContent: "Reading the book…", className: "" });
    byId("workshop-tab").hidden = true;

    for (const control of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-download]"))) {
      control.onclick = reporting(() => downloadOutput(book, control.dataset.download ?? "", "secrets" in control.dataset));
    }
    byId("try").onclick = reporting(() => tryRulebook(book));
    byId("next-draft").onclick = () => byId("draft-file").click();
    onFiles("draft-file", async (files) => takeDraft(book, await readManuscript(files)));
    byId("choose-game").onclick = reporting(() => chooseGame(book, this.#game));
    byId("show-details").onclick = reporting(() => showDetails(this.chapters));
    byId("as-form").onclick = () => (address().file === "book.toml" ? byId("show-details").click() : go({ pane: "kinds" }));
    byId("show-kept").onclick = byId("find-gone").onclick = reporting(() => showKept(book));
    const menu = /** @type {HTMLDetailsElement} */ (byId("more"));
    addEventListener("click", ({ target }) => target === menu.firstElementChild || (menu.open = false), { signal });
    addEventListener("blur", () => (menu.open = false), { signal }); // a click in a frame
    addEventListener("keydown", ({ key }) => key === "Escape" && (menu.open = false), { signal });
  }

  close() {
    this.#closing.abort();
    this.editor.close();
    this.workshop.close();
  }

  /** Shows what the address names, as the book now has it. */
  show() {
    const { file, pane } = address();
    const opens = (name = "") => this.book.files.has(name) || Object.hasOwn(SETTINGS, name);
    if (!file) {
      const last = this.book.listing.file;
      return go({ file: opens(last) ? last : this.chapters.list()[0]?.file ?? "book.toml" }, true);
    }
    const successor = !opens(file) && this.#successorOf(file);
    if (successor) {
      this.editor.move(file, successor);
      return go({ file: successor }, true);
    }
    // No other file takes the place of one that has gone, since the writer may be typing.
    byId("gone").hidden = opens(file);
    byId("editor").inert = !opens(file);
    byId("desk").dataset.pane = pane;
    if (opens(file)) this.#openFile(file);
    for (const tab of /** @type {NodeListOf<HTMLAnchorElement>} */ (document.querySelectorAll("a[data-pane]"))) {
      tab.href = hrefOf({ pane: tab.dataset.pane });
      tab.setAttribute("aria-current", String(tab.dataset.pane === pane));
    }
    this.#showTitles();
    this.preview.reveal();
    if (pane === "workshop") reporting(() => this.workshop.show())();
    if (pane === "kinds") this.kinds.show();
    this.#check();
  }

  /** @param {Studio.Place} place */
  #visit({ file, range }) {
    go({ file, pane: "write" });
    this.editor.select(range);
  }

  /** @param {string} file */
  #openFile(file) {
    if (file !== this.#open.file) this.#open = { file, others: new Set(this.book.files.keys()) };
    if (file !== this.book.listing.file) this.book.amend({ file });
    this.editor.open(file);
  }

  /**
   * Returns the name that a missing chapter has now, if just one new file has its name but for a number, or else its text.
   * @param {string} file
   */
  #successorOf(file) {
    const isNew = (/** @type {string} */ name) => isChapter(name) && (file !== this.#open.file || !this.#open.others.has(name));
    const unnumbered = (/** @type {string} */ name) => name.replace(/(^|\/)\d+[-_]/g, "$1");
    const names = [...this.book.files.keys()].filter(isNew);
    return [
      names.filter((name) => unnumbered(name) === unnumbered(file)),
      names.filter((name) => same(this.book.files.get(name), this.editor.bytesOf(file))),
    ].find((found) => found.length === 1)?.[0];
  }

  #showTitles() {
    const { file } = address();
    const title = SETTINGS[file] ?? this.chapters.titleOf(file);
    byId("book-title").textContent = this.book.listing.title;
    byId("file-title").textContent = title;
    byId("file-name").textContent = file;
    byId("as-form").hidden = file !== "book.toml" && file !== "system.toml";
    document.title = `${title} · ${this.book.listing.title}`;
    this.chapters.show(SETTINGS);
  }

  get #now() {
    return `${this.book.revision} ${address().file}`;
  }

  /** Asks one question at a time, so that however fast the typing is, only its latest state waits. */
  async #check() {
    if (this.#checking) return;
    this.#checking = true;
    while (this.#checked !== this.#now && !this.#closing.signal.aborted) {
      const [asked, { file }] = [this.#now, address()];
      const state = await compiler.ask("check", { file }).then((reply) => reply.value, sentence);
      if (asked !== this.#now || this.#closing.signal.aborted) continue;
      this.#checked = asked;
      if (typeof state === "string") this.#showProblems(state, "error", []);
      else this.#showState(state);
    }
    this.#checking = false;
  }

  /** @param {Studio.State} state */
  #showState({ title, game, chapters, problems, tally, more, failed, hasKinds, leftOut }) {
    // While the settings cannot be read, the compiler knows no title and no chapter.
    if (chapters.length || !failed) {
      [this.chapters.known, this.#game] = [chapters, game];
      byId("workshop-tab").hidden = !hasKinds;
      if (title && title !== this.book.listing.title) this.book.amend({ title }).then(() => this.#showTitles());
    }
    this.chapters.problems = problems;
    Object.assign(byId("left-out"), { textContent: leftOut, hidden: !leftOut });
    this.#showTitles();
    this.#showProblems(tally || "No mistakes", failed ? "error" : tally ? "warning" : "sound", problems, more);
    this.editor.follow();
  }

  /**
   * @param {string} tally
   * @param {string} standing
   * @param {Studio.Problem[]} problems
   */
  #showProblems(tally, standing, problems, more = 0) {
    const { file } = address();
    Object.assign(byId("tally"), { textContent: tally, className: standing });
    const isHere = (/** @type {Studio.Problem} */ problem) => !problem.base && problem.file === file;
    // A fix's places are those of the text that was checked.
    const mend = (/** @type {Studio.Fix} */ fix) => this.#checked === this.#now && this.editor.apply(fix.edits);
    this.editor.mark(problems.filter(isHere), mend);

    const showing = JSON.stringify([file, problems, more]);
    if (showing === this.#problemsShown) return;
    this.#problemsShown = showing;
    const rank = (/** @type {Studio.Problem} */ problem) => Number(!isHere(problem)) * 2 + Number(problem.diagnostic.severity !== "error");
    const rows = problems.toSorted((a, b) => rank(a) - rank(b)).map((problem) => this.#describe(problem, mend));
    byId("problems").replaceChildren(...rows, more ? make("li", {}, `… and ${more} more.`) : "");
  }

  /**
   * @param {Studio.Problem} problem
   * @param {(fix: Studio.Fix) => unknown} mend
   */
  #describe({ base, file, range, diagnostic, fixes }, mend) {
    const place = `${base ? `${base}/${file}` : SETTINGS[file] ?? this.chapters.titleOf(file)}, line ${range.start.line + 1}`;
    const visit = () => this.#visit({ file, range });
    const about = [diagnostic.severity, diagnostic.entry, diagnostic.code].filter(Boolean).join(" · ");
    return make("li", { className: diagnostic.severity },
      make("p", {}, make("b", {}, sentence(diagnostic.message))),
      diagnostic.hint ? make("p", {}, sentence(diagnostic.hint)) : "",
      make("div", {},
        base || !this.book.files.has(file) ? place : Object.assign(button(place, visit), { className: "link" }),
        make("small", {}, about), ...fixes.map((fix) => button(fix.title, () => mend(fix)))));
  }
}
