// A Python editor that is kept in step with one file of the workspace.
//
// Every change goes into a draft in the browser at once, and into the file within a second. The
// draft is dropped only when the server has confirmed that very text. Unsaved text is set aside
// before any of it is deleted, so even what never reaches the file is among its versions.

import * as CM from "../codemirror/index.js";
import { keepDraft, keepSuperseded, sendSuperseded, superseded, thisTab, unsavedDrafts } from "./drafts.js";
import "./pad.js";
import { Disconnected, beforeActing, byId, notify, repeat, report, request, withdraw } from "./server.js";
import { plainTyping } from "./typing.js";

const PAUSE = 800; // milliseconds without typing, after which the text counts as settled
const MAX_LENGTH = 1_000_000; // characters; the server keeps no longer text

const markLine = CM.StateEffect.define();
const markedLine = CM.StateField.define({
  create: () => CM.Decoration.none,
  update(marks, change) {
    const line = change.effects.find((effect) => effect.is(markLine))?.value;
    if (line) return CM.Decoration.set(CM.Decoration.line({ class: "located" }).range(line.from));
    return change.docChanged ? CM.Decoration.none : marks;
  },
  provide: (field) => CM.EditorView.decorations.from(field),
});

const colours = () => (document.documentElement.dataset.theme === "dark" ? CM.themes.githubDark : CM.themes.githubLight);

export class Editor {
  #url = byId("editor").dataset.file;
  #view = null; // until the file has been read
  #base = ""; // the version of the file that the text is based on
  #savedText = "";
  #edits = 0; // how many changes this editor has had, so the server can tell which save is newer
  #hasNewText = false; // whether something has been typed since the text was last set aside
  #hasDraft = true;
  #undoHistory = new CM.Compartment();
  #queue = Promise.resolve();
  #pause;

  /** `onSettled` is called after a pause in typing, and when the file has changed elsewhere. */
  constructor({ onSettled = () => {}, onProgress = () => {} } = {}) {
    Object.assign(this, { onSettled, onProgress });
    beforeActing.push(() => this.save());
    repeat(() => this.sync().catch(() => {}), 1000); // The status line has said what went wrong.
    window.addEventListener("beforeunload", (event) => this.#isPending && event.preventDefault());
    window.addEventListener("pagehide", () => {
      if (this.#isDirty) request(this.#url, this.#edit, { keepalive: true }).catch(() => {});
    });
    // A link saves first, so the browser asks about leaving only if that fails.
    document.addEventListener("click", (event) => {
      const link = event.target.closest("a[href]:not([href^='#'])");
      if (!link || !this.#isPending || event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      const leave = () => location.assign(link.href);
      this.save().then(leave, leave);
    });
    // Any part of the page can point at a line, by having data-line.
    document.addEventListener("shown", ({ target }) => this.markLineOf(target));
    document.addEventListener("click", ({ target }) => {
      const line = target.closest("button[data-line]")?.dataset.line;
      if (line) this.#goTo(Number(line));
    });
  }

  /** Save what has been typed. Throws if it cannot be saved. */
  save(mode = "edit") {
    return this.#inTurn(() => this.#isDirty && this.#write(mode));
  }

  /** Save what has been typed, or else take up what has changed in the file. */
  sync() {
    return this.#inTurn(() => (this.#isDirty ? this.#write("edit") : this.#read()));
  }

  /** Mark the last line that a part of the page points at, unless the code has changed since. */
  markLineOf(part) {
    const line = [...part.querySelectorAll("[data-line]")].at(-1)?.dataset.line;
    if (line && !this.#isDirty) this.#mark(Number(line), !this.#view?.hasFocus);
  }

  /** Do not call `onSettled` for what has been typed so far. */
  skipPause() {
    clearTimeout(this.#pause);
  }

  get #text() {
    return this.#view.state.doc.toString();
  }

  get #isDirty() {
    return this.#view !== null && this.#text !== this.#savedText;
  }

  get #isPending() {
    return this.#isDirty || superseded.length > 0;
  }

  get #edit() {
    return { text: this.#text, base: this.#base, tab: thisTab, edits: this.#edits };
  }

  #inTurn(job) {
    const result = this.#queue.then(() => sendSuperseded(superseded)).then(job);
    this.#queue = result.catch((error) => {
      const cause = error instanceof Disconnected ? "no connection." : error.message;
      const place = this.#hasDraft ? "Your text is kept in this browser." : "Your text is only in this tab.";
      this.#say(this.#isDirty ? `Not saved yet: ${cause} ${place}` : cause[0].toUpperCase() + cause.slice(1), true);
      if (this.#view === null) byId("editor").firstElementChild.textContent = "The file cannot be opened yet.";
    });
    return result;
  }

  async #write(mode) {
    const edit = this.#edit;
    const { version, kept, other } = JSON.parse(await request(this.#url, { ...edit, mode }));
    [this.#base, this.#savedText] = [version, edit.text];
    this.#noteChange();
    withdraw(`unsaved ${this.#url}`);
    const topic = "another editor";
    if (kept && mode === "replace") notify(`The other version was saved. The code that it replaced is kept as ${kept}.`, { topic });
    else if (kept) {
      const action = () => this.#inTurn(() => (this.#setText(other), this.#write("replace"))).catch(report);
      const offer = other === null ? {} : { label: "Use the other version", action };
      notify(`The file was changed elsewhere as you typed. Both versions are kept: yours was saved, and the other is ${kept}.`, { topic, ...offer });
    }
  }

  async #read() {
    const leftOver = (await unsavedDrafts).find((draft) => draft.url === this.#url);
    const { text, version, kept, progress } = JSON.parse(await request(this.#url));
    this.onProgress(progress);
    if (this.#isDirty) return; // Typing began meanwhile, so the next save will find any conflict.
    if (kept) notify(`Another editor changed the file. What the pad had saved is kept as ${kept}.`, { topic: "another editor" });
    const isNew = this.#view !== null && version !== this.#base;
    [this.#base, this.#savedText] = [version, text];
    if (isNew) this.#follow(text);
    if (this.#view === null) {
      await this.#create(text);
      if (leftOver && leftOver.text !== text) {
        this.#base = leftOver.base;
        this.#setText(leftOver.text);
      }
      if (leftOver && this.#hasDraft) localStorage.removeItem(leftOver.key);
    }
    this.#noteChange();
  }

  async #create(doc) {
    const theme = new CM.Compartment();
    const extensions = [
      CM.Prec.highest(CM.keymap.of([{ key: "Mod-Enter", run: () => true }])), // The page handles it.
      await plainTyping(),
      CM.basicSetup,
      // Esc and then Tab leaves the editor, even if that Esc also drops a selection.
      CM.EditorView.domEventObservers({
        keydown(event, view) {
          if (event.key === "Escape") view.setTabFocusMode(2000);
        },
      }),
      this.#undoHistory.of([]),
      CM.EditorView.lineWrapping,
      CM.EditorView.contentAttributes.of({ tabindex: "0", "aria-label": "Your code", "aria-describedby": "editor-keys" }),
      CM.EditorView.updateListener.of((update) => update.docChanged && this.#onEdit(update)),
      markedLine,
      theme.of(colours()),
    ];
    byId("editor").replaceChildren();
    this.#view = new CM.EditorView({ doc, extensions, parent: byId("editor") });
    document.addEventListener("theme", () => this.#view.dispatch({ effects: theme.reconfigure(colours()) }));
    this.markLineOf(document);
  }

  #onEdit({ startState, changes }) {
    this.#edits += 1;
    let [deleted, inserted] = ["", ""];
    changes.iterChanges((from, to, _, __, text) => {
      deleted += startState.sliceDoc(from, to);
      inserted += text.toString();
    });
    // A text that is only added to, or only deleted from, is contained in one that is kept.
    if (deleted.trim() && this.#hasNewText) {
      const before = startState.doc.toString();
      if (before !== this.#savedText && before.length <= MAX_LENGTH) keepSuperseded(this.#url, before);
      this.#hasNewText = false;
    }
    if (inserted) this.#hasNewText = true;
    this.#noteChange();
    clearTimeout(this.#pause);
    this.#pause = setTimeout(() => this.save().then(this.onSettled, () => {}), PAUSE);
  }

  #noteChange() {
    this.#hasDraft = keepDraft(this.#url, this.#isDirty ? this.#edit : null);
    const hasFailed = byId("save-status").classList.contains("bad");
    if (!this.#isDirty) this.#say(this.#base === "missing" ? "The file is missing. Typing makes a new one." : "Saved");
    else if (!hasFailed) this.#say("Saving…");
  }

  #say(words, isBad = false) {
    byId("save-status").textContent = words;
    byId("save-status").classList.toggle("bad", isBad);
  }

  /** Show the file's new text. Undo starts afresh, so it never takes back another editor's work. */
  #follow(text) {
    this.#hasNewText = false;
    this.#setText(text);
    // A state field that is given a new initialiser is created again.
    const emptyHistory = CM.EditorState.create({ extensions: CM.history() }).field(CM.historyField);
    this.#view.dispatch({ effects: this.#undoHistory.reconfigure(CM.historyField.init(() => emptyHistory)) });
  }

  #setText(text) {
    const { doc, selection } = this.#view.state;
    const anchor = Math.min(selection.main.anchor, text.length);
    this.#view.dispatch({ changes: { from: 0, to: doc.length, insert: text }, selection: { anchor } });
  }

  #mark(number, scroll) {
    if (this.#view === null || number > this.#view.state.doc.lines) return null;
    const line = this.#view.state.doc.line(number);
    this.#view.dispatch({ effects: markLine.of(line) });
    // Only the editor scrolls. In a low window, the page stays at whatever pointed to the line.
    const [box, { top, bottom }] = [this.#view.scrollDOM, this.#view.lineBlockAt(line.from)];
    const isInView = box.scrollTop <= top && bottom + 8 <= box.scrollTop + box.clientHeight;
    if (scroll && !isInView) box.scrollTop = top - box.clientHeight / 3;
    return line;
  }

  #goTo(number) {
    const line = this.#mark(number, true);
    if (line === null) return;
    this.#view.dispatch({ selection: { anchor: line.to }, scrollIntoView: true });
    this.#view.focus();
  }
}

/** Make Ctrl or Cmd with each of some keys call a function. */
export function onShortcut(actions) {
  document.addEventListener("keydown", (event) => {
    if ((event.ctrlKey || event.metaKey) && !event.altKey && event.key in actions) {
      event.preventDefault();
      actions[event.key]();
    }
  });
}
