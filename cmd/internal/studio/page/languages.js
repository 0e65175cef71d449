// How each kind of file is coloured. What a text means is the compiler's to say.
import { HighlightStyle, Language, StreamLanguage, defineLanguageFacet, syntaxHighlighting } from "@codemirror/language";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import { EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { GFM, parser } from "@lezer/markdown";
import { isChapter } from "./book.js";

const SETTING = /^["']?[\p{L}_][\p{L}\p{N}_ .-]*["']?\s*[:=]/u;

/**
 * Markdown would read settings between two lines of dashes as a rule and a heading.
 * @type {import("@lezer/markdown").MarkdownConfig}
 */
const frontMatter = {
  defineNodes: [{ name: "FrontMatter", block: true, style: tags.meta }],
  parseBlock: [{
    name: "FrontMatter",
    before: "HorizontalRule",
    parse(context, line) {
      const next = context.peekLine();
      if (context.lineStart > 0 || !/^(?:---|\+\+\+)\s*$/.test(line.text) || !(SETTING.test(next) || /^[#[]/.test(next))) return false;
      // A chapter may start with a rule and a title, so a blank line ends this unless a setting has come.
      let hasSetting = false;
      while (context.nextLine() && !/^(?:---|\+\+\+|\.\.\.)\s*$/.test(line.text) && (hasSetting || line.text)) {
        hasSetting ||= SETTING.test(line.text);
      }
      const end = context.lineStart + line.text.length;
      context.nextLine();
      context.addElement(context.elt("FrontMatter", 0, end));
      return true;
    },
  }],
};

const markdown = new Language(defineLanguageFacet(), parser.configure([GFM, frontMatter]));
const settings = StreamLanguage.define(toml);

const colours = syntaxHighlighting(HighlightStyle.define([
  { tag: tags.heading1, fontWeight: "bold", fontSize: "1.45em" },
  { tag: tags.heading2, fontWeight: "bold", fontSize: "1.2em" },
  { tag: [tags.heading, tags.strong], fontWeight: "bold" },
  { tag: tags.emphasis, fontStyle: "italic" },
  { tag: tags.strikethrough, textDecoration: "line-through" },
  { tag: [tags.link, tags.url, tags.string, tags.number, tags.atom], color: "var(--accent)" },
  { tag: [tags.comment, tags.processingInstruction], color: "var(--muted)" },
  { tag: tags.meta, color: "var(--muted)", fontFamily: "var(--mono)", fontSize: ".85em" },
]));

/** @param {string} file */
export function languageOf(file) {
  if (isChapter(file)) return [markdown, colours];
  return [file.endsWith(".toml") ? settings : [], colours, EditorView.editorAttributes.of({ class: "code" })];
}
