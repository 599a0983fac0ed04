/** Helps in one editor for as long as the writer is in it: checks at each pause, and shows the chip or the panel. */

import { createOverlay, takeEscape, withholdUntilReleased } from "../ui/overlay.js";
import { CHIP_CSS, createChip } from "./chip.js";
import { fieldFor } from "./field.js";
import { boxOf, giveFocus, viewOf } from "./frames.js";
import { PANEL_CSS, Panel } from "./panel.js";
import { underline } from "./underline.js";
import { watchText } from "./watch-text.js";

/** @import { Analysis, Checker, Span } from "../../shared/types.js" */
/** @import { Overlay } from "../ui/overlay.js" */
/** @import { Draft } from "./draft.js" */
/** @import { OwnWording } from "./own-wording.js" */

/**
 * @typedef {object} Memory What is kept of a draft while the writer is elsewhere.
 * @property {Set<string>} ignored Words that the writer has waved away.
 * @property {OwnWording} wording
 */

const PAUSE_MS = 1000;
// Stands for a draft that is toxic as a whole, among the ignored words.
const WHOLE_DRAFT = "";

export class Session {
  #life = new AbortController();
  #field;
  #checker;
  #ignored;
  #wording;
  #timer = 0;
  /** @type {{text: string, analysis: Analysis} | null} */
  #checked = null;
  /** @type {Span[]} */
  #spans = [];
  /** @type {(Overlay & {life: AbortController}) | null} */
  #overlay = null;
  /** @type {{name: (words: string[], language: string) => void, life: AbortController} | null} */
  #chip = null;
  /** @type {{view: Panel, life: AbortController} | null} */
  #panel = null;
  #underlines = new AbortController();

  /**
   * @param {HTMLElement} editor
   * @param {Checker} checker
   * @param {Memory} memory
   */
  constructor(editor, checker, { ignored, wording }) {
    const { signal } = this.#life;
    this.#field = fieldFor(editor, signal);
    this.#checker = checker;
    this.#ignored = ignored;
    this.#wording = wording;

    watchText(editor, () => this.#textChanged(), signal);
    // A page that posts and empties its box by script sends no event of its own.
    for (const type of ["keyup", "click"]) editor.addEventListener(type, () => this.#checkAfterPause(), { signal });
    editor.addEventListener("focusout", () => this.#focusMoved(), { signal });
    this.#checkAfterPause();
  }

  get signal() {
    return this.#life.signal;
  }

  get showsPanel() {
    return this.#panel !== null;
  }

  get overlayHasFocus() {
    return Boolean(this.#overlay?.root.activeElement);
  }

  /** The writer wants a suggestion, whether or not there is a chip. */
  ask() {
    if (this.#panel) this.#panel.view.focus();
    else this.#openPanel(true);
  }

  end() {
    clearTimeout(this.#timer);
    this.#life.abort();
    this.#closePanel();
    this.#hide();
  }

  /** Ends the session if the writer has gone elsewhere and would lose nothing by it. */
  endIfLeft() {
    const box = boxOf(this.#field.element);
    const root = /** @type {Document | ShadowRoot} */ (box.getRootNode());
    const here = box.contains(root.activeElement ?? null) || this.overlayHasFocus;
    if (!here && !this.#panel?.view.holdsWork) this.end();
  }

  #focusMoved() {
    // During `focusout` nothing has the focus yet.
    setTimeout(() => this.endIfLeft());
  }

  #textChanged() {
    this.#panel?.view.draftChanged();
    this.#checkAfterPause();
  }

  #checkAfterPause() {
    clearTimeout(this.#timer);
    if (!this.signal.aborted) this.#timer = setTimeout(() => this.#check(), PAUSE_MS);
  }

  async #check() {
    const { text } = this.#field.read();
    if (!text.trim()) {
      this.#ignored.clear();
      if (!this.#panel) this.#wording.forget();
      this.#checked = null;
    } else if (text !== this.#checked?.text) {
      // The toolbar button reports a server that is down; someone who is writing is not interrupted with it.
      const [analysis] = await this.#checker.analyze([text]).catch(() => []);
      if (this.signal.aborted || this.#field.read().text !== text) return;
      this.#checked = analysis ? { text, analysis } : null;
    }
    this.#show();
  }

  /** Brings the chip and the underlines up to date, if the last check was of the draft as it is now. */
  #show() {
    if (this.#panel || this.signal.aborted) return;
    const draft = this.#field.read();
    const spans = draft.text === this.#checked?.text ? this.#worthNaming(draft, this.#checked.analysis) : null;
    this.#spans = spans ?? [];
    if (!spans) return this.#hide();

    this.#underlines.abort();
    this.#underlines = new AbortController();
    const ranges = spans.flatMap((span) => this.#field.rangeOf(draft, span) ?? []);
    underline(this.#field.element, ranges, this.#underlines.signal);
    this.#chip ??= this.#createChip();
    this.#chip.name([...new Set(spans.map(({ text }) => text))], this.#checked?.analysis.language ?? "en");
  }

  /**
   * @param {Draft} draft
   * @param {Analysis} analysis
   * @returns {Span[] | null} Null for no chip at all.
   */
  #worthNaming(draft, { toxic, spans }) {
    if (!spans.length) return toxic && !this.#ignored.has(WHOLE_DRAFT) ? [] : null;
    const own = spans.filter((span) => !draft.fixedWithin(span) && !this.#ignored.has(span.text.toLowerCase()));
    return own.length ? own : null;
  }

  #hide() {
    this.#underlines.abort();
    this.#removeChip();
    this.#overlay?.life.abort();
    this.#overlay = null;
  }

  #layer() {
    if (!this.#overlay) {
      const life = new AbortController();
      const { element } = this.#field;
      const overlay = createOverlay({ near: boxOf(element), signal: life.signal, css: CHIP_CSS + PANEL_CSS });
      overlay.layer.addEventListener("focusout", () => this.#focusMoved());
      // A click on our buttons leaves the focus, and so the caret, in the draft.
      // A frame keeps its caret anyway, and Firefox will not copy for us while the focus is in there.
      const leavesFocus = viewOf(element) === window ? "button, .chip" : ".chip";
      overlay.layer.addEventListener("mousedown", (event) => {
        if (/** @type {Element} */ (event.target).closest(leavesFocus)) event.preventDefault();
      });
      // Enter on Apply moves the focus to the draft, where the rest of that key press might post it.
      overlay.layer.addEventListener("keydown", (event) => {
        const onButton = /** @type {Element} */ (event.target).matches("button");
        if (onButton && event.key === "Enter") withholdUntilReleased(event.key, viewOf(element));
      });
      this.#overlay = { ...overlay, life };
    }
    return this.#overlay.layer;
  }

  #createChip() {
    const life = new AbortController();
    const name = createChip({
      layer: this.#layer(),
      editor: boxOf(this.#field.element),
      signal: life.signal,
      onOpen: (byKeyboard) => this.#openPanel(byKeyboard),
      onIgnore: () => this.#ignore(),
      onEditorGone: () => this.end(),
    });
    return { name, life };
  }

  #removeChip() {
    this.#chip?.life.abort();
    this.#chip = null;
  }

  #ignore() {
    for (const { text } of this.#spans) this.#ignored.add(text.toLowerCase());
    this.#ignored.add(WHOLE_DRAFT);
    this.#returnFocus();
    this.#hide();
  }

  /** @param {boolean} takeFocus */
  #openPanel(takeFocus) {
    this.#closePanel();
    this.#removeChip();
    const life = new AbortController();
    const view = new Panel({
      layer: this.#layer(),
      field: this.#field,
      checker: this.#checker,
      wording: this.#wording,
      ignored: this.#ignored,
      signal: life.signal,
      onClose: () => this.#leavePanel(),
      onAgain: () => this.#openPanel(true),
      onNothingToOffer: () => this.#returnFocus(),
    });
    const editorsView = viewOf(this.#field.element);
    if (editorsView !== window) takeEscape(() => this.#leavePanel(), life.signal, editorsView);
    this.#panel = { view, life };
    if (takeFocus) view.focus();
  }

  #leavePanel() {
    this.#returnFocus();
    this.#closePanel();
    this.#show();
    this.#checkAfterPause();
    this.#focusMoved();
  }

  #closePanel() {
    this.#panel?.life.abort();
    this.#panel = null;
  }

  #returnFocus() {
    if (!this.overlayHasFocus) return;
    const restoreCaret = this.#field.keepCaret();
    giveFocus(this.#field.input);
    restoreCaret();
  }
}
