/** The comments of one frame: keeps each read, checked and marked as the page and the settings change. */

import { CheckQueue } from "./queue.js";
import { Painter } from "./marks/painter.js";
import { planMarks } from "./marks/plan.js";
import { OffScreenVerdicts } from "./off-screen.js";
import { Passage } from "./passage.js";
import { readPassage } from "./read/reader.js";
import { boxAround } from "../tree.js";
import { lineage } from "../ui/ancestry.js";
import { Veil } from "./veil/veil.js";
import { PageWatcher } from "./watch/changes.js";
import { HiddenText } from "./watch/hidden-text.js";
import { SlicedWorker } from "./watch/worker.js";

/** @import { Settings } from "../../shared/settings.js" */
/** @import { Edit } from "../../shared/types.js" */
/** @import { PageChecker } from "../check/checker.js" */
/** @import { Context } from "./find/context.js" */

export class Thread {
  /** @type {Map<Element, Passage>} */
  #passages = new Map();
  /** By text, so that a dismissal outlasts a re-render. */
  /** @type {Set<string>} */
  #dismissed = new Set();
  /** What is shown in place, also by text. */
  /** @type {Map<string, Edit[]>} */
  #rephrased = new Map();
  #nextId = 1;
  #mode;
  #checker;
  #onChange;
  #signal;
  #worker;
  #painter;
  /** @type {CheckQueue<Passage>} */
  #queue;
  #offScreen;
  #hiddenText;
  #folds;

  /**
   * @param {object} options
   * @param {Settings["mode"]} options.mode
   * @param {PageChecker} options.checker
   * @param {(passage?: Passage) => void} options.onChange
   * @param {AbortSignal} options.signal
   */
  constructor({ mode, checker, onChange, signal }) {
    this.#mode = mode;
    this.#checker = checker;
    this.#onChange = onChange;
    this.#signal = signal;
    this.#worker = new SlicedWorker(() => this.#queue.isScreenWaiting, signal);
    this.#painter = new Painter(signal);
    this.veil = new Veil(onChange, signal);
    this.veil.want(mode !== "highlight");
    this.#queue = new CheckQueue((batch, isOnScreen) => this.#check(batch, isOnScreen), () => this.#progressed(), signal);
    this.#offScreen = new OffScreenVerdicts((passage) => this.#settleIfPresent(passage), this.#worker, signal);
    this.#hiddenText = new HiddenText((/** @type {Passage} */ shown) => this.#read(shown), this.#worker, signal);
    // A toxic comment that is folded away, or left behind on a hidden route, leaves the count.
    this.#folds = new ResizeObserver(() => onChange());
    signal.addEventListener("abort", () => {
      this.#folds.disconnect();
      for (const passage of this.#passages.values()) passage.expire();
    });
  }

  watch() {
    new PageWatcher({
      worker: this.#worker,
      blanket: this.veil.blanket,
      onPassage: (context) => this.#found(context),
      onEdit: (element) => this.#edited(element),
      onScreenSearched: (elements) => this.#queue.sendWithin(elements),
      onRemoval: () => this.#forgetRemoved(),
      signal: this.#signal,
    });
  }

  /** Why comments are not being checked, or null when they are. */
  get problem() {
    return this.#queue.problem;
  }

  /** Part of the page has yet to be searched or checked. */
  get busy() {
    return this.#worker.busy || this.#queue.busy || this.#offScreen.busy;
  }

  /** Every comment in the page, also those that are folded away. */
  get contexts() {
    return [...this.#passages.values()].filter(({ isAside, element }) => !isAside && element.isConnected).map(({ context }) => context);
  }

  /** Every passage with words of its author's own. */
  get comments() {
    return [...this.#passages.values()].filter((passage) => passage.isComment);
  }

  /** The toxic comments that are on show. */
  get toxicComments() {
    return [...this.#passages.values()].filter((passage) => this.#isToxic(passage) && !passage.isHidden);
  }

  /** @param {Passage} passage */
  #isToxic({ analysis, map, isAside }) {
    return Boolean(analysis?.toxic) && !isAside && !this.#dismissed.has(map.text);
  }

  /**
   * The passages that an element is in, innermost first.
   * @param {Element | null} element
   */
  around(element) {
    return lineage(element).flatMap((above) => this.#passages.get(above) ?? []);
  }

  /**
   * Judge and mark everything again, after a change of settings.
   * @param {Settings["mode"]} mode
   */
  reconsider(mode) {
    const modeChanged = mode !== this.#mode;
    this.#mode = mode;
    this.veil.want(mode !== "highlight");
    this.#worker.add(
      this.#each((passage) => {
        if (modeChanged) passage.revealed = false;
        passage.analysis = null;
        if (modeChanged) this.#read(passage);
        else this.#settle(passage);
      }),
    );
    this.#queue.retryNow();
  }

  retryNow() {
    this.#queue.retryNow();
  }

  /** @param {Passage} passage */
  reveal(passage) {
    passage.revealed = true;
    this.#paint(passage);
  }

  /** @param {Passage} passage */
  dismiss(passage) {
    const { text } = passage.map;
    this.#dismissed.add(text);
    passage.expire();
    this.rephrase(text, []);
  }

  /**
   * @param {string} text
   * @param {Edit[]} replacements The stretches to show in other words; none brings the original back.
   */
  rephrase(text, replacements) {
    if (replacements.length > 0) this.#rephrased.set(text, replacements);
    else this.#rephrased.delete(text);
    for (const passage of this.#passages.values()) if (passage.map.text === text) this.#paint(passage);
  }

  /** @param {Context} context */
  #found(context) {
    const passage = this.#passages.get(context.owner) ?? new Passage(this.#nextId++, context);
    passage.context = context;
    this.#passages.set(context.owner, passage);
    this.#read(passage);
  }

  /**
   * The finder does not report a passage that has lost all its words.
   * @param {Element} element
   */
  #edited(element) {
    const [passage] = this.around(element);
    if (passage?.element.isConnected) this.#read(passage);
  }

  /** @param {Passage} passage */
  #read(passage) {
    const reading = readPassage(passage.context);
    passage.update(reading);
    this.#hiddenText.watch(passage, reading.hidden);
    this.veil.keepHidden(passage, reading.hidden);
    this.#settle(passage);
  }

  /**
   * Whether the server has yet to see a passage. Quotations and signatures matter only to modes that hide.
   * @param {Passage} passage
   */
  #isUnchecked({ map, analysis, isAside }) {
    return map.text !== "" && !analysis && !(isAside && this.#mode === "highlight");
  }

  /**
   * Mark a passage if its verdict is known, and queue it if not.
   * @param {Passage} passage
   */
  #settle(passage) {
    passage.analysis ??= this.#checker.recall(passage.map.text) ?? null;
    if (this.#isUnchecked(passage)) this.#queue.add(passage);
    else this.#queue.remove(passage);
    this.veil.update(passage, this.#isUnchecked(passage));
    this.#paint(passage);
  }

  /** @param {Passage} passage */
  #settleIfPresent(passage) {
    if (this.#passages.get(passage.element) === passage) this.#settle(passage);
  }

  #progressed() {
    if (!this.#queue.busy) {
      this.#offScreen.releaseAll();
      this.veil.resume();
    }
    this.#onChange();
  }

  /**
   * @param {Passage[]} batch
   * @param {boolean} isOnScreen
   */
  async #check(batch, isOnScreen) {
    const texts = batch.map(({ map }) => map.text);
    const analyses = await this.#checker.analyze(texts);
    if (this.#signal.aborted) return;
    for (const [index, passage] of batch.entries()) {
      if (passage.map.text === texts[index]) passage.analysis = analyses[index];
      if (isOnScreen || !passage.analysis) this.#settleIfPresent(passage);
      else this.#offScreen.hold(passage);
    }
  }

  /** @param {Passage} passage */
  #paint(passage) {
    const { map, analysis, isAside } = passage;
    const replacements = (passage.replacements = (!isAside && this.#rephrased.get(map.text)) || []);
    const mode = passage.revealed ? "highlight" : this.#mode;
    const plans = this.#dismissed.has(map.text) && !isAside ? [] : planMarks(analysis, { mode, isAside, replacements });
    this.#painter.erase(passage.marks);
    passage.marks = plans.flatMap(({ look, span, place = span }) =>
      map.ranges(place?.start, place?.end).map((range) => ({ look, span, range })),
    );
    this.#painter.paint(passage.marks);
    if (this.#isToxic(passage)) this.#folds.observe(boxAround(passage.element));
    this.#onChange(passage);
  }

  *#forgetRemoved() {
    const removed = [...this.#passages.values()].filter(({ element }) => !element.isConnected);
    for (const passage of removed) {
      yield;
      if (passage.element.isConnected) continue;
      this.#passages.delete(passage.element);
      this.#queue.remove(passage);
      this.#hiddenText.watch(passage, []);
      this.veil.keepHidden(passage, []);
      this.veil.update(passage, false);
      this.#painter.erase(passage.marks.splice(0));
      passage.replacements = [];
      passage.expire();
      this.#onChange(passage);
    }
  }

  /** @param {(passage: Passage) => void} action */
  *#each(action) {
    for (const passage of this.#passages.values()) yield action(passage);
  }
}
