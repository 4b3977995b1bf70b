// What the keys do in the editor. It holds what was typed: no word is completed, no bracket or
// quote is closed, and no line is indented again. Only Enter and Tab add any spaces.

import * as CM from "../codemirror/index.js";

const OPENS_A_BLOCK = /^(?!\s*#).*[:([{]\s*(#.*)?$/;

/** Start a line, indented like the one before it, or one level more after a colon or a bracket. */
function newLine({ state, dispatch }) {
  const change = state.changeByRange(({ from, to }) => {
    const line = state.doc.lineAt(from);
    const before = state.sliceDoc(line.from, from);
    const extra = OPENS_A_BLOCK.test(before) ? state.facet(CM.indentUnit) : "";
    const insert = `\n${before.match(/^[ \t]*/)[0]}${extra}`;
    const start = /^[ \t]*$/.test(before) ? line.from : from; // A blank line keeps no indentation.
    return { changes: { from: start, to, insert }, range: CM.EditorSelection.cursor(start + insert.length) };
  });
  dispatch(state.update(change, { scrollIntoView: true, userEvent: "input" }));
  return true;
}

/** Indent the selected lines, or else go on to the next tab stop. */
function tab(view) {
  const { state } = view;
  if (state.selection.ranges.some((range) => !range.empty)) return CM.indentMore(view);
  const { head } = state.selection.main;
  const unit = state.facet(CM.indentUnit);
  const column = head - state.doc.lineAt(head).from;
  view.dispatch(state.replaceSelection(unit.slice(column % unit.length)), { scrollIntoView: true, userEvent: "input" });
  return true;
}

/** Return Python's colours and these keys, as an extension that goes before CodeMirror's basicSetup. */
export async function plainTyping() {
  const { language } = await CM.languages.find(({ name }) => name === "Python").load();
  // Only the parser is taken. Completing, closing and indenting again all come with the rest.
  const languageData = { commentTokens: { line: "#" }, closeBrackets: { brackets: [] } };
  return [
    CM.LRLanguage.define({ name: "python", parser: language.parser, languageData }),
    CM.indentUnit.compute(["doc"], ({ doc }) => (/^\t/m.test(doc.toString()) ? "\t" : "    ")),
    CM.keymap.of([
      { key: "Enter", run: newLine, shift: newLine },
      { key: "Tab", run: tab, shift: CM.indentLess },
    ]),
  ];
}
