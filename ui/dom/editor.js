// <java-editor> is CodeMirror behind attributes, so that package code can render it like any other control.
// It has a value, and raises "input". morph.js fetches this script when the element first appears.
import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { java } from "@codemirror/lang-java";
import { bracketMatching, HighlightStyle, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { setDiagnostics } from "@codemirror/lint";
import { search, searchKeymap } from "@codemirror/search";
import { EditorState, StateEffect, StateField, Transaction } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";

/** @import {Text} from "@codemirror/state" */
/** @typedef {{line: number, kind: "loader" | "cause"}} Mark */
/** @typedef {{line?: number, column?: number, message: string, error?: boolean}} Problem */

// The page's work on an edit grows with the text. So from this many characters on, it hears of typing only at a pause.
const longText = 10_000;
const typingPause = 300; // milliseconds

const colours = HighlightStyle.define([
  { tag: [tags.keyword, tags.modifier, tags.null, tags.bool, tags.self], color: "var(--keyword)" },
  { tag: [tags.string, tags.character, tags.number], color: "var(--literal)" },
  { tag: [tags.typeName, tags.className], color: "var(--type)" },
  { tag: tags.comment, color: "var(--muted)", fontStyle: "italic" },
]);

/** @param {string} colour */
const marked = (colour) => ({ background: `color-mix(in srgb, ${colour} 14%, transparent)`, boxShadow: `inset 3px 0 ${colour}` });

const theme = EditorView.theme({
  "&": { height: "100%", fontSize: "12px" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.6", scrollbarWidth: "thin", scrollbarColor: "var(--line-strong) transparent" },
  "&.embedded:not(.cm-focused) .cm-scroller": { overflowY: "hidden" }, // the wheel moves the article
  ".cm-content": { caretColor: "var(--text)", padding: "8px 0" },
  ".cm-gutters": { border: "0", background: "var(--panel)", color: "var(--muted)", paddingLeft: "4px" },
  ".cm-tooltip, .cm-panels": { border: "1px solid var(--line)", background: "var(--raised)", color: "var(--text)" },
  ".cm-textfield, .cm-button": { background: "var(--field)", color: "inherit", border: "0", borderRadius: "4px" },
  ".cm-diagnostic": { fontFamily: "var(--mono)", maxWidth: "440px" },
  ".cm-line:has(.cm-lintRange-error, .cm-lintPoint-error)": marked("var(--bad)"),
  ".mark-loader": marked("var(--accent)"),
  ".mark-cause": marked("var(--cause)"),
});

/** @type {import("@codemirror/state").StateEffectType<Mark[]>} */
const setMarks = StateEffect.define();

/** @type {(doc: Text, number: number) => import("@codemirror/state").Line} */
const lineOf = (doc, number) => doc.line(Math.min(Math.max(number, 1), doc.lines));

const markedLines = StateField.define({
  create: () => Decoration.none,
  update(lines, { effects, changes, newDoc }) {
    const marks = effects.find((effect) => effect.is(setMarks))?.value;
    /** @param {Mark} mark */
    const decorate = ({ line, kind }) => Decoration.line({ class: `mark-${kind}` }).range(lineOf(newDoc, line).from);
    return marks ? Decoration.set(marks.map(decorate), true) : lines.map(changes);
  },
  provide: (field) => EditorView.decorations.from(field),
});

/**
 * Returns the change between two texts. It spares their common ends, so that the cursor stays where it is.
 * @param {string} old
 * @param {string} text
 */
function difference(old, text) {
  let [from, to, end] = [0, old.length, text.length];
  while (from < to && from < end && old[from] === text[from]) from++;
  while (from < to && from < end && old[to - 1] === text[end - 1]) [to, end] = [to - 1, end - 1];
  return { from, to, insert: text.slice(from, end) };
}

class JavaEditor extends HTMLElement {
  static observedAttributes = ["file", "text", "marks", "problems", "jump"];

  /** Each file keeps its selection and its history, even while the pane is closed. @type {Map<string, EditorState>} */
  static #files = new Map();
  static #lastJump = "0 0";

  #view = new EditorView({
    parent: this.attachShadow({ mode: "open", delegatesFocus: true }),
    dispatchTransactions: (transactions, view) => {
      view.update(transactions);
      JavaEditor.#files.set(this.#shown.file ?? "", view.state);
      for (const t of transactions) if (t.docChanged && !t.annotation(Transaction.remote)) this.#edited(t);
    },
  });
  /** The attributes that the view shows. @type {Record<string, string | null>} */
  #shown = {};
  /** Set while there are keystrokes that have raised no "input" yet. @type {ReturnType<typeof setTimeout> | undefined} */
  #untold;

  constructor() {
    super();
    // The page must have the text before it acts on anything else.
    const catchUp = () => this.#untold && this.#tell();
    for (const name of ["focusout", "mouseleave"]) this.addEventListener(name, catchUp);
    this.addEventListener("keydown", (event) => (event.ctrlKey || event.metaKey || event.key === "Escape") && catchUp());
  }

  /** @param {Transaction} edit */
  #edited(edit) {
    const isKeystroke = edit.isUserEvent("input.type") || edit.isUserEvent("delete");
    if (!isKeystroke || edit.newDoc.length < longText || this.hasAttribute("playing")) return this.#tell();
    clearTimeout(this.#untold);
    this.#untold = setTimeout(() => this.#tell(), typingPause);
  }

  #tell() {
    clearTimeout(this.#untold);
    this.#untold = undefined;
    this.dispatchEvent(new Event("input", { bubbles: true }));
  }

  get value() {
    return this.#view.state.doc.toString();
  }

  // A patch sets attributes one at a time.
  attributeChangedCallback() {
    queueMicrotask(() => this.#update());
  }

  disconnectedCallback() {
    queueMicrotask(() => this.isConnected || this.#view.destroy());
  }

  /** Returns an attribute if the view has yet to show it. @param {string} name */
  #changed(name) {
    const [last, value] = [this.#shown[name], this.getAttribute(name)];
    this.#shown[name] = value;
    return value === last ? null : value;
  }

  #update() {
    if (!this.isConnected) return;
    const [view, text, file] = [this.#view, this.getAttribute("text") ?? "", this.#changed("file")];
    if (file !== null) {
      clearTimeout(this.#untold);
      [this.#shown, this.#untold] = [{ file }, undefined];
      view.setState(JavaEditor.#files.get(file) ?? this.#newState(text));
      view.scrollDOM.scrollTop = view.lineBlockAt(view.state.selection.main.head).top - view.scrollDOM.clientHeight / 2;
    }
    if (!this.#untold && text !== this.value) view.dispatch({ changes: difference(this.value, text), annotations: Transaction.remote.of(true) });
    const [problems, marks, jump] = [this.#changed("problems"), this.#changed("marks"), this.getAttribute("jump") ?? ""];
    if (problems) view.dispatch(setDiagnostics(view.state, JSON.parse(problems).map((/** @type {Problem} */ p) => this.#diagnostic(p))));
    if (marks) this.#mark(JSON.parse(marks));
    if (jump !== JavaEditor.#lastJump) this.#jump(Number(jump.split(" ")[1]));
    JavaEditor.#lastJump = jump;
  }

  /** @param {string} doc */
  #newState(doc) {
    const label = EditorView.contentAttributes.of(() => ({ "aria-label": `Source of ${this.getAttribute("label")}`, tabindex: "0" }));
    const embedded = EditorView.editorAttributes.of({ class: this.closest("[data-embed]") ? "embedded" : "" });
    const keys = keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap, ...searchKeymap, indentWithTab]);
    const language = this.hasAttribute("java") ? [java(), syntaxHighlighting(colours), indentOnInput(), bracketMatching(), closeBrackets()] : [];
    return EditorState.create({ doc, extensions: [EditorState.readOnly.of(this.hasAttribute("readonly")), theme, embedded, label, keys, lineNumbers(), history(), search(), indentUnit.of("    "), markedLines, language] });
  }

  /**
   * @param {Problem} problem
   * @returns {import("@codemirror/lint").Diagnostic}
   */
  #diagnostic({ line = 1, column = 1, message, error }) {
    const { state } = this.#view;
    const { from: start, to: end } = lineOf(state.doc, line);
    const from = Math.min(start + column - 1, end);
    return { from, to: state.wordAt(Math.min(from + 1, end))?.to ?? Math.min(from + 1, end), message, severity: error ? "error" : "warning" };
  }

  /** @param {Mark[]} marks */
  #mark(marks) {
    const view = this.#view;
    view.dispatch({ effects: setMarks.of(marks) });
    if (marks.length === 0 || view.hasFocus) return;
    // Only the editor scrolls: on a phone, the page would leave the controls behind.
    const { top } = view.lineBlockAt(lineOf(view.state.doc, marks[0].line).from);
    const { scrollTop, clientHeight } = view.scrollDOM;
    if (top < scrollTop + 20 || top > scrollTop + clientHeight - 60) view.scrollDOM.scrollTop = top - clientHeight / 3;
  }

  /** @param {number} line */
  #jump(line) {
    if (line === 0) return;
    this.#view.dispatch({ selection: { anchor: lineOf(this.#view.state.doc, line).to }, scrollIntoView: true });
    this.#view.focus();
  }
}

customElements.define("java-editor", JavaEditor);
