// CodeMirror, on one of a book's files at a time.
import { defaultKeymap, history, historyKeymap, redo, undo } from "@codemirror/commands";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { search, searchKeymap } from "@codemirror/search";
import { Annotation, EditorState, StateEffect } from "@codemirror/state";
import { EditorView, keymap, placeholder } from "@codemirror/view";
import { assistance, positionOf, spanOf } from "./assistance.js";
import { isChapter } from "./book.js";
import { askToChange } from "./compiler.js";
import { byId, onFiles, reporting, sentence } from "./elements.js";
import { languageOf } from "./languages.js";
import { readText, writeText } from "./text.js";

/** Marks a change that the book has already. */
const fromBook = Annotation.define();

/** @type {Record<string, string>} */
const PLACEHOLDERS = {
  "book.toml": 'The book’s settings, such as: title = "Our Table"',
  "system.toml": "What this book adds to its game: kinds of entry, their fields, and the rules that they are checked against.",
  "theme.css": "The rulebook’s own style, such as: :root { --paper: ivory; }",
};

/**
 * @typedef {object} Opened what is kept of a file while others are shown
 * @property {EditorState} state
 * @property {Studio.Bytes} [bytes] the file that has the state's text
 * @property {Studio.Bytes} [model] the file when it last had several lines, since one line does not show how lines should end
 * @property {StateEffect<unknown>} [scroll]
 */

export class Editor {
  #file = "";
  /** @type {Map<string, Opened>} */
  #opened = new Map();
  #view = new EditorView({ parent: byId("editor") });

  /**
   * @param {import("./book.js").Book} book
   * @param {(file: string, at: Studio.Position) => void} moved is told where the cursor is
   * @param {(files: File[]) => Promise<string[]>} addFiles puts files in the book, and gives the names of the pictures there
   */
  constructor(book, moved, addFiles) {
    this.book = book;
    this.moved = moved;
    this.addFiles = addFiles;
    /** @type {Record<string, () => unknown>} */
    const tools = {
      "type-dot": () => this.#typeDot(), "undo": () => undo(this.#view), "redo": () => redo(this.#view),
      "add-picture": () => byId("picture-file").click(),
    };
    for (const [id, action] of Object.entries(tools)) {
      byId(id).onmousedown = (event) => event.preventDefault(); // which would close a phone's keyboard
      byId(id).onclick = action;
    }
    onFiles("picture-file", (files) => this.#addPictures(files));
    // A new problem or a phone's keyboard must not hide the line that is being typed.
    new ResizeObserver(() => this.#view.hasFocus && this.#view.dispatch({ scrollIntoView: true })).observe(this.#view.dom);
  }

  write() {
    this.#view.dispatch({ selection: { anchor: this.#view.state.doc.length } });
    this.#view.focus();
  }

  close() {
    this.#view.destroy();
  }

  /**
   * Shows a file as the book now has it. Each file keeps its cursor and what can be undone.
   * @param {string} file
   */
  open(file) {
    const view = this.#view;
    const bytes = this.book.files.get(file);
    let held = this.#opened.get(file);
    if (file === this.#file && held?.bytes === bytes) return;
    const text = readText(bytes);
    if (file !== this.#file || text === null || view.state.readOnly) {
      Object.assign(this.#opened.get(this.#file) ?? {}, { state: view.state, scroll: view.scrollSnapshot() });
      if (!held || text === null || held.state.readOnly) this.#opened.set(file, (held = { state: this.#newState(file, text), bytes }));
      this.#file = file;
      view.setState(held.state);
      view.dispatch({ effects: held.scroll ?? EditorView.scrollIntoView(0) });
      byId("type-dot").hidden = byId("add-picture").hidden = !isChapter(file);
    }
    if (!held || held.bytes === bytes) return;
    held.bytes = bytes;
    view.dispatch({ changes: difference(view.state.doc.toString(), text ?? ""), annotations: fromBook.of(true) });
  }

  /**
   * Returns a file as it was when it was last shown.
   * @param {string} file
   */
  bytesOf(file) {
    return this.#opened.get(file)?.bytes;
  }

  /**
   * Hands the open file's cursor, and what can be undone, to its new name.
   * @param {string} from
   * @param {string} to
   */
  move(from, to) {
    const held = this.#opened.get(from);
    if (!held || from !== this.#file || this.#view.state.readOnly) return;
    this.#opened.delete(from);
    this.#opened.set((this.#file = to), held);
    this.#view.dispatch({ effects: StateEffect.reconfigure.of(this.#extensions(to, false)) });
  }

  /**
   * @param {string} file
   * @param {string | null} text
   */
  #newState(file, text) {
    return EditorState.create({ doc: text ?? "", extensions: this.#extensions(file, text === null) });
  }

  /**
   * @param {string} file
   * @param {boolean} unreadable
   */
  #extensions(file, unreadable) {
    /** @type {(event: Event, data: DataTransfer | null, at?: number | null) => boolean} */
    const takeFiles = (event, data, at) => {
      const files = [...(data?.files ?? [])];
      // A word processor offers a picture of the text that it copies.
      if (!files.length || (event.type === "paste" && data?.types.includes("text/rtf"))) return false;
      if (at != null) this.#view.dispatch({ selection: { anchor: at } });
      reporting(() => this.#addPictures(files))();
      return true;
    };
    return [
      history(), search({ top: true }), lintGutter(), EditorView.lineWrapping, languageOf(file), assistance(file),
      keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap, { key: "Mod-s", run: () => true }]),
      EditorState.readOnly.of(unreadable),
      placeholder(unreadable ? "This file is not in UTF-8, so it cannot be edited here." : PLACEHOLDERS[file] ?? ""),
      EditorView.contentAttributes.of({ "aria-label": "The text", spellcheck: String(isChapter(file)), tabindex: "0" }),
      EditorView.domEventHandlers({
        paste: (event) => takeFiles(event, event.clipboardData),
        drop: (event, view) => takeFiles(event, event.dataTransfer, view.posAtCoords(event)),
      }),
      EditorView.updateListener.of((update) => this.#hear(update)),
    ];
  }

  /** @param {import("@codemirror/view").ViewUpdate} update */
  #hear(update) {
    const held = this.#opened.get(this.#file);
    if (held && update.transactions.some((transaction) => transaction.docChanged && !transaction.annotation(fromBook))) {
      if (update.startState.doc.lines > 1) held.model = held.bytes;
      held.bytes = writeText(update.state.doc.toString(), held.model ?? held.bytes);
      this.book.change(new Map([[this.#file, held.bytes]]));
    } else if (update.selectionSet) {
      this.follow();
    }
  }

  /** Says where the cursor is. */
  follow() {
    const { doc, selection } = this.#view.state;
    this.moved(this.#file, positionOf(doc, selection.main.head));
  }

  /**
   * Underlines the problems of the open file.
   * @param {Studio.Problem[]} problems
   * @param {(fix: Studio.Fix) => unknown} mend
   */
  mark(problems, mend) {
    const { state } = this.#view;
    this.#view.dispatch(setDiagnostics(state, problems.map(({ range, diagnostic: { severity, message, hint }, fixes }) => ({
      ...spanOf(state.doc, range), severity, message: sentence(`${message}\n${hint}`.trim()),
      actions: fixes.map((fix) => ({ name: fix.title, apply: () => mend(fix) })),
    }))));
  }

  /** @param {Studio.Range} range */
  select(range) {
    const { from, to } = spanOf(this.#view.state.doc, range);
    this.#view.dispatch({ selection: { anchor: from, head: to }, effects: EditorView.scrollIntoView(from, { y: "center" }) });
    this.#view.focus();
  }

  /** @param {Studio.Edit[]} edits */
  apply(edits) {
    for (const file of new Set(edits.map((edit) => edit.file))) {
      const bytes = this.book.files.get(file);
      const state = file === this.#file ? this.#view.state : EditorState.create({ doc: readText(bytes) ?? "" });
      const changes = edits.filter((edit) => edit.file === file).map((edit) => ({ ...spanOf(state.doc, edit.range), insert: edit.text }));
      if (file === this.#file) this.#view.dispatch({ changes });
      else this.book.change(new Map([[file, writeText(state.update({ changes }).newDoc.toString(), bytes)]]));
    }
  }

  /** @param {string} text */
  #type(text) {
    if (this.#view.state.readOnly) return;
    this.#view.dispatch(this.#view.state.replaceSelection(text), { scrollIntoView: true, userEvent: "input.type" });
    this.#view.focus();
  }

  #typeDot() {
    const { from, to } = this.#view.state.selection.main;
    const [before, after] = [this.#view.state.sliceDoc(Math.max(from - 1, 0), from), this.#view.state.sliceDoc(to, to + 1)];
    this.#type(`${before.trim() ? " " : ""}·${after === " " ? "" : " "}`);
  }

  /** @param {File[]} files */
  async #addPictures(files) {
    const file = this.#file;
    const names = await this.addFiles(files);
    if (file !== this.#file || !isChapter(file) || !names.length) return;
    const up = "../".repeat(file.split("/").length - 1);
    const text = names.map((name) => `![${name.slice("images/".length, name.lastIndexOf("."))}](${up}${name})`).join("\n\n");
    const { doc, selection } = this.#view.state;
    const at = positionOf(doc, selection.main.to);
    const { value: end, files: changes } = await askToChange(this.book, "paragraph", { file, text, at });
    const hasMoved = !this.#view.state.selection.eq(selection); // the writer may have typed on
    this.book.change(changes);
    if (file === this.#file && !hasMoved) this.select({ start: end, end });
  }
}

/**
 * Returns the one change that turns a text into another, so that a cursor outside it stays.
 * @param {string} before
 * @param {string} after
 */
function difference(before, after) {
  const shortest = Math.min(before.length, after.length);
  let [from, tail] = [0, 0];
  while (from < shortest && before[from] === after[from]) from++;
  while (tail < shortest - from && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return { from, to: before.length - tail, insert: after.slice(from, after.length - tail) };
}
