// Completion and hover, and the way between the compiler's positions and CodeMirror's.
import {
  acceptCompletion, autocompletion, completionStatus, moveCompletionSelection, selectedCompletion, snippet,
} from "@codemirror/autocomplete";
import { EditorView, hoverTooltip, keymap } from "@codemirror/view";
import { compiler } from "./compiler.js";
import { make } from "./elements.js";

/** @typedef {import("@codemirror/state").Text} Text */

/**
 * @param {Text} text
 * @param {number} offset
 * @returns {Studio.Position}
 */
export function positionOf(text, offset) {
  const line = text.lineAt(offset);
  return { line: line.number - 1, column: offset - line.from };
}

/**
 * @param {Text} text
 * @param {Studio.Range} range
 */
export function spanOf(text, { start, end }) {
  const [from, to] = [start, end].map((at) => {
    const line = text.line(Math.min(at.line + 1, text.lines));
    return Math.min(line.from + at.column, line.to);
  });
  return { from, to: Math.max(from, to) };
}

/**
 * @param {string} file
 * @param {import("@codemirror/autocomplete").CompletionContext} context
 */
async function complete(file, { state: { doc }, pos }) {
  const reply = await compiler.ask("complete", { file, at: positionOf(doc, pos) }).catch(() => null);
  if (!reply?.value.length) return null;
  const options = reply.value.map((offer) => {
    /** @type {(view: EditorView, chosen: import("@codemirror/autocomplete").Completion) => void} */
    const apply = (view, chosen) => {
      // More may have been typed since the offer was made.
      const span = spanOf(doc, offer.range);
      const [from, to] = [span.from, span.to + view.state.doc.length - doc.length];
      if (offer.snippet) snippet(offer.snippet.replace(/\\([\\$])/g, "$1"))(view, chosen, from, to);
      else view.dispatch({ changes: { from, to, insert: offer.text }, selection: { anchor: from + offer.text.length } });
    };
    return { label: offer.label, detail: offer.detail, apply };
  });
  return { from: spanOf(doc, reply.value[0].range).from, options, filter: false };
}

/**
 * @param {string} file
 * @param {Text} doc
 * @param {number} offset
 */
async function hover(file, doc, offset) {
  const found = (await compiler.ask("hover", { file, at: positionOf(doc, offset) }).catch(() => null))?.value;
  if (!found) return null;
  const { from, to } = spanOf(doc, found.range);
  return { pos: from, end: to, create: () => ({ dom: make("div", { className: "hover", innerHTML: found.html }) }) };
}

/** @param {EditorView} view */
const acceptFirst = (view) => (selectedCompletion(view.state) || moveCompletionSelection(true)(view)) && acceptCompletion(view);

/** @type {Text | undefined} the text in which Tab was pressed while the suggestions on show were being renewed */
let tabbed;

/** @param {EditorView} view */
function takeFirst(view) {
  if (!view.dom.querySelector(".cm-tooltip-autocomplete-disabled")) return acceptFirst(view);
  tabbed = view.state.doc;
  return true;
}

const takeFirstWhenRenewed = EditorView.updateListener.of(({ view, state }) => {
  if (!tabbed || (state.doc === tabbed && completionStatus(state) === "pending")) return;
  if (state.doc === tabbed) queueMicrotask(() => acceptFirst(view));
  tabbed = undefined;
});

/** @param {string} file */
export const assistance = (file) => [
  // Nothing is chosen unasked, so that Enter always ends a line of prose.
  autocompletion({ override: [(context) => complete(file, context)], selectOnOpen: false, icons: false, interactionDelay: 0 }),
  keymap.of([{ key: "Tab", run: takeFirst }]),
  takeFirstWhenRenewed,
  hoverTooltip((view, offset) => hover(file, view.state.doc, offset)),
];
